// The call chains of raw stacks, which a packed recording keeps since unwinding needs the binaries.
// They are stored as a list, with numbers in LEB128. A chain is spelled out where it is first used:
//
//	{ sample's key (8 bytes), chain's number, [ flags, count, word... ] }...
#pragma once

#include <ringside/unwind.h>

#include "base/buf.h"
#include "base/intern.h"
#include "base/map.h"

// A zeroed one is empty.
struct rs_chains {
	struct rs_intern distinct; // Each is its words, and then one of flags.
	struct rs_map by_sample;
};

// `time` is the sample's, or its position where it has none.
uint64_t rs_chains_key(const struct rs_sample *sample, uint64_t time);
bool rs_chains_find(const struct rs_chains *chains, uint64_t key, struct rs_chain *ret);
RS_MUST_USE struct rs_error *rs_chains_add(struct rs_chains *chains, uint64_t key,
					   const struct rs_chain *chain);
RS_MUST_USE struct rs_error *rs_chains_merge(struct rs_chains *into, const struct rs_chains *from);
RS_MUST_USE struct rs_error *rs_chains_encode(const struct rs_chains *chains, struct rs_buf *out);
// Leaves `chains` empty after an error.
RS_MUST_USE struct rs_error *rs_chains_decode(struct rs_chains *chains, const void *bytes,
					      size_t size);
void rs_chains_free(struct rs_chains *chains);
