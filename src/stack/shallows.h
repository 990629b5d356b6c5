// How shallow each thread's stack has lately been. Frames below that have returned at times, and
// then lie there dead: a look at the process finds them, leading up into whatever is live.
#pragma once

#include <ringside/base.h>

// Of some of a thread's samples.
struct rs_reach {
	uint64_t highest_sp, samples;
};

// A zeroed table is empty.
struct rs_shallows {
	struct rs_shallow {
		uint64_t thread;
		uint64_t since, highest_sp; // Of this spell.
		struct rs_reach lately; // Of that and the one before. Its samples are all so far.
	} slots[64];
};

// Starts to follow a thread, if need be, and returns what was noted of it.
struct rs_reach rs_shallows_follow(struct rs_shallows *shallows, uint64_t thread, uint64_t time);
// Counts only for a thread that is followed.
void rs_shallows_note(struct rs_shallows *shallows, uint64_t thread, uint64_t sp);
