// Where a live sample's own bytes ran out.
#pragma once

#include "stack/callers.h"

struct rs_cut {
	struct rs_occasion occasion; // Its time is CLOCK_MONOTONIC.
	int32_t pid, tid;
	size_t frames; // That the copy gave.
	const struct rs_frame *frame;
	const struct rs_memory *copy;
	struct rs_memory sequel; // May be empty.
};
