// Where the entries of an unwind table start and end. libdw tells that only of their rows.
#pragma once

#include "binary/elf/file.h"
#include "binary/ranges.h"

struct rs_bounds {
	const uint8_t *ident; // The file's first bytes.
	bool is_eh;
	struct rs_section *table;
	struct rs_cursor index; // .eh_frame_hdr, or empty.
	uint64_t index_address;

	struct rs_once listed; // Only without a usable index.
	rs_ranges entries;
};

bool rs_bounds_has_index(const struct rs_bounds *bounds);
bool rs_bounds_at(struct rs_bounds *bounds, uint64_t linked, uint64_t *start, uint64_t *end);
// A function without code starts where the next one does, and lld's index keeps only the first of
// their entries. This points it at the other. `index` is the bytes of bounds->index.
RS_MUST_USE struct rs_error *rs_bounds_mend_index(const struct rs_bounds *bounds, uint8_t *index);
