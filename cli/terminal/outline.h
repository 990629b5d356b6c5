// The lines that the browser lists: a table's rows, and under the open ones their call trees.
#pragma once

#include <ringside/table.h>

#include "terminal/screen.h"

struct outline_line {
	uint64_t key; // Stands for the same names in a later profile, too.
	const struct rs_row *row;
	struct rs_cost self, total;
	uint32_t frame;
	uint32_t depth; // 0 for the row itself.
	bool has_children, is_open;
};

struct outline {
	// What to list.
	char search[SEARCH_SIZE];
	uint32_t event;
	bool callers;
	uint64_t *open_keys;
	size_t open_count;

	// Set by outline_build().
	struct outline_line *lines;
	size_t count, capacity;
	struct rs_cost whole; // Of the event's rows, whatever the search.
};

// The lines borrow from `table`.
RS_MUST_USE struct rs_error *outline_build(struct outline *outline, const struct rs_table *table);
// Takes effect at the next build.
RS_MUST_USE struct rs_error *outline_toggle(struct outline *outline, uint64_t key);
void outline_free(struct outline *outline);
