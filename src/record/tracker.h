// The one owner of the tracking rings and the one writer of the process model. It also ends rounds.
#pragma once

#include "record/lane.h"

struct rs_tracker {
	struct rs_run *run;
	struct rs_lane *lanes;
	size_t lane_count;
	RS_VEC(struct rs_ring *) rings;
	struct rs_poller *poller;
	struct rs_feed *feed;
	pthread_t thread;
	bool runs;
	atomic_bool stopping;

	struct rs_buf pending; // Records taken and not yet applied.
	uint64_t newest_time;  // Among all that were taken.
	struct rs_map alive;   // The processes whose records came by, as keys.
	uint64_t lost;         // What LOST records said.
	uint64_t exits;
	uint64_t round_time;  // No record may now be older, once this round is over.
	uint64_t round_began; // All that is older is stored by then.
	struct rs_overlap overlap;
	uint64_t next_repair_ns, next_tick_ns;
};

// The tracker starts zeroed, and is to be freed even after an error.
RS_MUST_USE struct rs_error *rs_tracker_init(struct rs_tracker *tracker, struct rs_run *run);
RS_MUST_USE struct rs_error *rs_tracker_add_ring(struct rs_tracker *tracker, struct rs_ring *ring);
// Reads from /proc what the target did before its tracking event was enabled.
RS_MUST_USE struct rs_error *rs_tracker_describe_target(struct rs_tracker *tracker);
// Once the sink has started.
RS_MUST_USE struct rs_error *rs_tracker_start(struct rs_tracker *tracker, struct rs_lane *lanes,
					      size_t lane_count);
// Makes a last pass, and waits for it. No lane may still be working.
void rs_tracker_stop(struct rs_tracker *tracker);
// While it is stopped: stores one more record.
RS_MUST_USE struct rs_error *rs_tracker_store(struct rs_tracker *tracker,
					      const struct rs_record *record);
void rs_tracker_free(struct rs_tracker *tracker);
