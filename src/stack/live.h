// Continues a cut stack from the memory of the running process.
#pragma once

#include <ringside/unwind.h>

#include "stack/neighbours.h"

constexpr int RS_LIVE_PAGE = 4096;
constexpr int RS_LIVE_WINDOW_PAGES = 8;

// One thread's state. A zeroed one is ready.
struct rs_live {
	uint16_t batch;
	uint64_t looked, cpu_time; // Of the latest look, and of the process then.
	uint64_t next_watch;       // Watching waits, so it gets only a share of the time.
	struct rs_neighbours neighbours;
	uint64_t words[RS_MAX_CHAIN], sps[RS_MAX_CHAIN];
	uint8_t window[RS_LIVE_WINDOW_PAGES * RS_LIVE_PAGE];
};

// Where a sample's own bytes ran out.
struct rs_cut {
	struct rs_occasion occasion; // Its time is CLOCK_MONOTONIC.
	int32_t pid, tid;
	size_t frames; // That the copy gave.
	const struct rs_frame *frame;
	const struct rs_memory *copy;
};

void rs_live_free(struct rs_live *live); // Accepts NULL.

// Appends the outer frames and returns true, if they are sure.
bool rs_live_continue(struct rs_live *live, struct rs_callers *callers, const struct rs_cut *cut,
		      struct rs_trail *trail);
