// Continues a cut stack from the memory of the running process.
#pragma once

#include <ringside/unwind.h>

#include "stack/neighbours.h"
#include "stack/sequels.h"
#include "stack/shallows.h"

constexpr int RS_LIVE_PAGE = 4096;
constexpr int RS_LIVE_WINDOW_PAGES = 8;

// One thread's state. A zeroed one is ready.
struct rs_live {
	uint16_t batch;
	uint64_t looked, cpu_time; // Of the latest look, and of the process then.
	uint64_t next_watch;       // Watching waits, so it gets only a share of the time.
	struct rs_neighbours neighbours;
	struct rs_sequels sequels;
	struct rs_shallows shallows;
	uint64_t sighted[RS_NEIGHBOUR_SLOTS]; // When a thread's sequel last gave a sighting.
	struct rs_sequel_wish wish;           // Of the latest cut.
	uint64_t words[RS_MAX_CHAIN], sps[RS_MAX_CHAIN];
	uint8_t window[RS_LIVE_WINDOW_PAGES * RS_LIVE_PAGE];
};

// False unless all of it was read.
bool rs_read_process(int32_t tid, uint64_t address, size_t size, void *into);

void rs_live_free(struct rs_live *live); // Accepts NULL.

// Appends the outer frames and returns true, if they are sure.
bool rs_live_continue(struct rs_live *live, struct rs_callers *callers, const struct rs_cut *cut,
		      struct rs_trail *trail);
