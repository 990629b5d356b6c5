// The functions of a unit, and the calls that were inlined into them.
#pragma once

#include "binary/dwarf/lines.h"

// A zeroed one is empty.
struct rs_scopes {
	struct rs_unit *unit;
	RS_VEC(struct rs_scope) scopes;
	rs_ranges ranges; // Each value indexes `scopes`.
};

// `unit` is open. Only the code of `program` counts.
RS_MUST_USE struct rs_error *rs_scopes_load(struct rs_scopes *scopes, struct rs_unit *unit,
					    const struct rs_elf *program);
void rs_scopes_free(struct rs_scopes *scopes);

// As rs_binary_source().
size_t rs_scopes_frames(const struct rs_scopes *scopes, const struct rs_lines *lines,
			uint64_t linked, struct rs_source_frame *frames);
