// One seat's way from its rings to the sink: a collector and a worker, on a thread each, and
// a chaser once deep stacks call for one.
#pragma once

#include "record/collector.h"
#include "record/worker.h"

struct rs_lane {
	struct rs_backlog backlog;
	struct rs_collector collector;
	struct rs_worker worker;
	const struct rs_cpus *affinity; // NULL: anywhere.
	pthread_t collector_thread, worker_thread, chaser_thread;
	bool collects, works, chases;
};

// The lane must not move, and is to be freed even after an error.
RS_MUST_USE struct rs_error *rs_lane_init(struct rs_lane *lane, struct rs_run *run,
					  const struct rs_cpus *affinity);
RS_MUST_USE struct rs_error *rs_lane_start_collecting(struct rs_lane *lane);
// Once the sink and the tracker have started. `sibling` is a lane that works already, or NULL.
RS_MUST_USE struct rs_error *rs_lane_start_working(struct rs_lane *lane,
						   const struct rs_lane *sibling);
void rs_lane_stop(struct rs_lane *lane);
// After a stop: waits until all that was in the rings is stored.
void rs_lane_join(struct rs_lane *lane);
void rs_lane_free(struct rs_lane *lane);
