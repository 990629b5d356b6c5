// The half of a lane that owns its rings. It only copies, so nothing keeps it from them for long.
#pragma once

#include "record/backlog.h"
#include "record/chase.h"
#include "record/run.h"

struct rs_collector {
	struct rs_run *run;
	struct rs_backlog *backlog;
	RS_VEC(struct rs_ring *) rings;
	struct rs_poller *poller;
	int stop_fd;
	// The worker has needed a live stack, which is of use only while it is fresh.
	atomic_bool hurried;
	struct rs_chase chase;

	pthread_mutex_t lock; // Guards the rest, since the chaser and the tracker read rings too.
	struct rs_load *load;
	rs_errands errands; // For that load.
	uint64_t handovers;
	uint64_t drained_round;
	struct rs_buf tracking;
	uint64_t whole_since; // Before this, a backward ring overwrote records unread.
};

// The collector is to be freed even after an error.
RS_MUST_USE struct rs_error *rs_collector_init(struct rs_collector *collector, struct rs_run *run,
					       struct rs_backlog *backlog);
void rs_collector_free(struct rs_collector *collector);
RS_MUST_USE struct rs_error *rs_collector_add_ring(struct rs_collector *collector,
						   struct rs_ring *ring);
// Fills the backlog until `stop_fd` is readable, then empties the rings and closes the backlog.
void rs_collector_run(struct rs_collector *collector);
// The chaser's work, until rs_chase_end().
void rs_collector_chase(struct rs_collector *collector);
// For any thread: puts all that the rings hold, backward ones too, in the backlog. It raises
// *whole_since to the collector's.
RS_MUST_USE struct rs_error *rs_collector_hand_over_all(struct rs_collector *collector,
							uint64_t *whole_since);
// Where tracking shares the sample rings: reads them, and appends their tracking records.
RS_MUST_USE struct rs_error *rs_collector_take_tracking(struct rs_collector *collector,
							struct rs_buf *into);

// Appends a batch's records as they are.
void rs_copy_records(const struct rs_batch *batch, struct rs_buf *into);
