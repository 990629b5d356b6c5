#include "terminal/outline.h"

#include <stdlib.h>
#include <string.h>

// FNV-1a, with the NUL, so that "ab" then "c" differs from "a" then "bc".
static uint64_t extend_key(uint64_t key, const char *name)
{
	do
		key = (key ^ (uint8_t)*name) * UINT64_C(0x100000001b3);
	while (*name++);
	return key;
}

static size_t find_open(const struct outline *outline, uint64_t key)
{
	size_t at = 0;
	while (at < outline->open_count && outline->open_keys[at] != key)
		at++;
	return at;
}

struct rs_error *outline_toggle(struct outline *outline, uint64_t key)
{
	size_t at = find_open(outline, key);
	if (at < outline->open_count) {
		outline->open_keys[at] = outline->open_keys[--outline->open_count];
		return nullptr;
	}
	uint64_t *keys = reallocarray(outline->open_keys, at + 1, sizeof(*keys));
	if (!keys)
		return rs_error_no_memory();
	keys[outline->open_count++] = key;
	outline->open_keys = keys;
	return nullptr;
}

static struct rs_error *add_line(struct outline *outline, struct outline_line *line)
{
	if (outline->count == outline->capacity) {
		size_t capacity = outline->capacity * 2 + 64;
		struct outline_line *lines = reallocarray(outline->lines, capacity, sizeof(*lines));
		if (!lines)
			return rs_error_no_memory();
		outline->lines = lines;
		outline->capacity = capacity;
	}
	line->is_open = line->has_children && find_open(outline, line->key) < outline->open_count;
	outline->lines[outline->count++] = *line;
	return nullptr;
}

// It recurses only as deep as the user has opened.
static struct rs_error *add_children(struct outline *outline, const struct rs_profile *profile,
				     const struct rs_tree *tree, uint32_t parent,
				     const struct outline_line *above)
{
	for (uint32_t at = tree->nodes[parent].first_child; at != RS_NONE;
	     at = tree->nodes[at].next_sibling) {
		const struct rs_tree_node *node = &tree->nodes[at];
		const struct rs_profile_frame *frame = &profile->frames[node->frame];
		struct outline_line line = {
			.key = extend_key(above->key + frame->inlined,
					  profile->functions[frame->function].name),
			.row = above->row,
			.self = outline->callers ? (struct rs_cost){} : node->self,
			.total = node->total,
			.frame = node->frame,
			.depth = above->depth + 1,
			.has_children = node->first_child != RS_NONE,
		};
		RS_TRY(add_line(outline, &line));
		if (line.is_open)
			RS_TRY(add_children(outline, profile, tree, at, &line));
	}
	return nullptr;
}

static struct rs_error *add_tree(struct outline *outline, const struct rs_table *table,
				 const struct outline_line *line)
{
	struct rs_tree_opts opts = {
		.size = sizeof(opts),
		.flags = RS_TREE_FROM_ROW | (outline->callers ? RS_TREE_CALLEE_FIRST : 0),
	};
	RS_AUTO(rs_tree) *tree = nullptr;
	RS_TRY(rs_tree_make(table, line->row, &opts, &tree));
	// A row for one function is the root's only child, and is not listed again.
	uint32_t first = tree->nodes[0].first_child;
	bool is_one_function = first != RS_NONE && tree->nodes[first].next_sibling == RS_NONE;
	return add_children(outline, table->profile, tree, is_one_function ? first : 0, line);
}

static struct rs_error *add_row(struct outline *outline, const struct rs_table *table,
				const struct rs_row *row)
{
	struct outline_line line = {
		.row = row,
		.self = row->self,
		.total = row->total,
		.frame = row->frame,
		.has_children = table->profile->events[row->event].has_call_chains &&
				(outline->callers || row->total.count > row->self.count),
	};
	bool matches = false;
	for (size_t column = 0; column < table->column_count; column++) {
		if (table->columns[column].kind != RS_COLUMN_KEY)
			continue;
		const struct rs_cell *cell = rs_table_cell(table, row, column);
		line.key = extend_key(line.key + cell->marks, cell->text);
		matches |= strcasestr(cell->text, outline->search) != nullptr;
	}
	if (!matches)
		return nullptr;
	RS_TRY(add_line(outline, &line));
	return line.is_open ? add_tree(outline, table, &line) : nullptr;
}

struct rs_error *outline_build(struct outline *outline, const struct rs_table *table)
{
	outline->count = 0;
	outline->whole = (struct rs_cost){};
	for (size_t i = 0; i < table->row_count; i++) {
		const struct rs_row *row = &table->rows[i];
		if (row->event != outline->event)
			continue;
		outline->whole.count += row->self.count;
		outline->whole.period += row->self.period;
		RS_TRY(add_row(outline, table, row));
	}
	return nullptr;
}

void outline_free(struct outline *outline)
{
	free(outline->lines);
	free(outline->open_keys);
}
