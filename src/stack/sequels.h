// Continues a cut stack from its sequel: the rest of it, read moments after the sample.
#pragma once

#include "stack/cut.h"

// How much of the sample's own copy a sequel should repeat.
constexpr int RS_SEQUEL_OVERLAP = RS_LARGE_FRAME;

// What a cut stack says of its thread's next samples.
struct rs_sequel_wish {
	bool is_wanted;     // Its callers were not of long standing.
	uint64_t stack_top; // 0 if that was not seen.
};

// How far each thread's sequels are trusted. A zeroed table is empty.
struct rs_sequels {
	struct rs_credit {
		uint64_t thread;
		int score, pause;
		// Of the thread's latest sample: where its sequel joined, or 0, and hashes of the
		// frames on either side.
		uint64_t join_sp, inner, outer;
	} credits[64];
};

enum rs_sequel_verdict {
	RS_SEQUEL_SURE,     // The outer frames are appended.
	RS_SEQUEL_UNPROVEN, // They are appended, but need other evidence.
	RS_SEQUEL_USELESS,
};

// Each of a thread's samples goes to one of these: a cut one, with or without a sequel, to the
// first, and a whole one to the second.
enum rs_sequel_verdict rs_sequels_continue(struct rs_sequels *sequels, const struct rs_cut *cut,
					   struct rs_trail *trail);
void rs_sequels_check(struct rs_sequels *sequels, uint64_t thread, const struct rs_trail *trail);
bool rs_sequels_trust(struct rs_sequels *sequels, uint64_t thread);
