// Where a live sample's own bytes ran out.
#pragma once

#include "stack/callers.h"
#include "stack/shallows.h"

// What the recorder knows of the time after a sample. A zeroed one knows nothing.
struct rs_aftermath {
	struct rs_memory sequel;
	// Of the thread's samples that are yet to be unwound. May be NULL.
	struct rs_reach (*reach_ahead)(void *context, int32_t tid);
	void *context;
	bool is_untimed; // The program chooses when it is sampled, so samples show only that place.
};

struct rs_cut {
	struct rs_occasion occasion; // Its time is CLOCK_MONOTONIC.
	int32_t pid, tid;
	size_t frames; // That the copy gave.
	const struct rs_frame *frame;
	const struct rs_memory *copy;
	const struct rs_aftermath *after;
};
