// Each thread's latest deep stack. A recursion can move faster than the process can be read, but
// one sample's copy still overlaps the next.
#pragma once

#include "stack/callers.h"

constexpr int RS_NEIGHBOUR_SLOTS = 32;

struct rs_neighbour_frame {
	uint64_t word, sp;
};

struct rs_neighbour {
	uint64_t thread, time;
	uint64_t doubted_until;
	RS_VEC(struct rs_neighbour_frame) frames; // Outermost first.
};

// A zeroed table is empty.
struct rs_neighbours {
	struct rs_neighbour slots[RS_NEIGHBOUR_SLOTS];
};

void rs_neighbours_free(struct rs_neighbours *neighbours);

// Notes a sample whose own copy reached its thread's first frame.
void rs_neighbours_note(struct rs_neighbours *neighbours, struct rs_occasion occasion,
			const struct rs_trail *trail);
// Notes one that is whole by other means.
void rs_neighbours_keep(struct rs_neighbours *neighbours, struct rs_occasion occasion,
			const struct rs_trail *trail);
// If a cut trail ends in frames that its neighbour has too, appends the neighbour's as far out as
// the trail's own call sites recur, and returns true. The trail then is the next one's neighbour.
bool rs_neighbours_extend(struct rs_neighbours *neighbours, struct rs_occasion occasion,
			  struct rs_trail *trail);
// After a loan: whether a trail that was continued from it has the neighbour's outer frames too.
bool rs_neighbours_agree(struct rs_neighbours *neighbours, struct rs_occasion occasion,
			 const struct rs_trail *trail);
// The thread builds the same frames under different callers, so an overlap proves nothing.
void rs_neighbours_doubt(struct rs_neighbours *neighbours, struct rs_occasion occasion);
