// How far up each thread's stack the rest of a load's samples reach. It is worked out once a load,
// and only if a cut stack asks.
#pragma once

#include "record/plan.h"
#include "stack/shallows.h"

// A zeroed one is ready.
struct rs_outlook {
	const struct rs_plan *plan;
	const char *rest, *end; // The load's records, from the one in hand on.
	bool is_known, failed;
	struct rs_map highest_sps, counts; // By thread.
};

void rs_outlook_begin(struct rs_outlook *outlook, const struct rs_plan *plan, const char *end);
// For struct rs_aftermath. `context` is the outlook.
struct rs_reach rs_outlook_reach(void *context, int32_t tid);
void rs_outlook_free(struct rs_outlook *outlook);
