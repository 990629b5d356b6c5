// One run of `stat`: from opening the events to their last reading.
#pragma once

#include <ringside/child.h>

#include "counting/tally.h"

struct run_plan {
	char **command; // Its first word is NULL if there is none.
	const char *pids, *tids, *cpus, *cgroup;
	bool all_cpus, no_inherit;
	uint32_t delay_ms, timeout_ms, interval_ms, interval_count;
};

struct run_result {
	struct rs_child_end child;
	size_t unsure_threads; // Born while attaching, and so perhaps not counted.
	bool interrupted;
};

bool plan_counts_whole_cpus(const struct run_plan *plan);

// Adds a run to the tally; or, with an interval, prints each one. Leaves the list closed.
RS_MUST_USE struct rs_error *run_once(const struct run_plan *plan, struct rs_event_list *list,
				      struct tally *tally, struct layout *layout,
				      struct run_result *result);
