// Where a live sample's own bytes ran out.
#pragma once

#include "stack/callers.h"
#include "stack/shallows.h"

// What the recorder knows of the time after a sample. A zeroed one knows nothing.
struct rs_aftermath {
	struct rs_memory sequel;
	// Of the thread's samples in this batch, from its first cut one on. May be NULL.
	struct rs_reach (*reach_ahead)(void *context, int32_t tid);
	void *context;
};

struct rs_cut {
	struct rs_occasion occasion; // Its time is CLOCK_MONOTONIC.
	int32_t pid, tid;
	bool is_untimed; // See rs_samples_time().
	size_t frames;   // That the copy gave.
	const struct rs_frame *frame;
	const struct rs_memory *copy;
	const struct rs_aftermath *after;
};
