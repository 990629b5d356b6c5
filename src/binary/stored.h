// The names that a recording carries. Numbers are LEB128, and a text is its index in the table of
// texts plus 1, or 0 for none:
//
//	version, count, { text, NUL }...
//	count, { key, flags, clock, contents size, contents (of the vdso),
//		 count, { start, size, since, name }...
//		 count, { address, depth, { function, file, line, column }... }... }...
//
// Starts and addresses are differences from the one before, modulo 2^64.
#pragma once

#include "base/map.h"
#include "binary/timeline.h"

constexpr int RS_STORED_VERSION = 1;
constexpr int RS_STORED_OVERWRITTEN = 1; // A flag.

struct rs_stored_binary {
	bool overwritten;
	const void *contents;
	size_t contents_size;
	struct rs_timeline functions;
	struct rs_map sources; // An address to the index of its first frame << 16 | their number.
	RS_VEC(struct rs_source_frame) frames;
};

struct rs_stored;

RS_MUST_USE struct rs_error *rs_stored_parse(const void *bytes, size_t size,
					     struct rs_stored **ret);
// `stored` may be NULL.
const struct rs_stored_binary *rs_stored_find(const struct rs_stored *stored, const char *key);
// Returns how many frames there are.
size_t rs_stored_source(const struct rs_stored_binary *binary, uint64_t address,
			struct rs_source_frame *frames);
void rs_stored_free(struct rs_stored *stored);
