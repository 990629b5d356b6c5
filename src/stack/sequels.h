// Continues a cut stack from its sequel: the rest of it, read moments after the sample.
#pragma once

#include "stack/cut.h"

// How much of the sample's own copy a sequel should repeat.
constexpr int RS_SEQUEL_OVERLAP = 16 * RS_KIB;

// What a cut stack says of its thread's next samples.
struct rs_sequel_wish {
	bool is_wanted;     // Its callers were not of long standing.
	uint64_t stack_top; // 0 if that was not seen.
};

// One thread's memory of the sequels that it has followed. A zeroed one is ready.
struct rs_sequels {
	struct rs_credit {
		uint64_t thread;
		uint32_t agreed, doubts;
	} credits[64];
	struct rs_join {
		uint32_t inner, outer; // Hashes.
	} joins[4096];
};

enum rs_sequel_verdict {
	RS_SEQUEL_SURE,     // The outer frames are appended.
	RS_SEQUEL_UNPROVEN, // They are appended, but need other evidence.
	RS_SEQUEL_USELESS,
};

enum rs_sequel_verdict rs_sequels_continue(struct rs_sequels *sequels, const struct rs_cut *cut,
					   struct rs_trail *trail);
