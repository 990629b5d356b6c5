// The inside of a table. A row's cells come in two halves, each numbered apart: its context, which
// a whole sample shares (thread, CPU and so on), and its place, which each frame has of its own.
#pragma once

#include "base/intern.h"
#include "profile/sums/keys.h"
#include "profile/sums/stacks.h"

// The frames of a sum's stack, from the outermost.
struct rs_trail {
	uint32_t start, length; // In `trail_frames`.
	struct rs_cost cost;
};

// Consecutive trails that count for a row in the same way.
struct rs_row_hit {
	uint32_t first, count;
	uint32_t depth; // Of the frame in each at which the row's trees start.
	uint32_t next;  // The row's previous hit, or RS_NONE.
	bool is_self;
};

struct rs_row_source {
	uint32_t context, place;
	uint32_t last_hit;
};

struct rs_table_state {
	struct rs_table table; // First, so that each can be cast to the other.
	struct rs_keys keys;
	struct rs_column columns[RS_MOST_COLUMNS];
	struct rs_intern cell_texts;
	RS_VEC(struct rs_cell) cells;
	// Arrays of a cell for each column, 0 where it is the other half's; then the event.
	struct rs_intern contexts, places;
	RS_VEC(struct rs_row) rows;
	RS_VEC(struct rs_row_source) sources; // By row id.
	// With RS_TABLE_TREES.
	RS_VEC(struct rs_row_hit) hits;
	RS_VEC(struct rs_trail) trails;
	rs_path trail_frames;
};

static inline const struct rs_table_state *rs_table_state(const struct rs_table *table)
{
	return (const struct rs_table_state *)table;
}

static inline void rs_cost_add(struct rs_cost *cost, struct rs_cost more)
{
	cost->count += more.count;
	cost->period += more.period;
}
