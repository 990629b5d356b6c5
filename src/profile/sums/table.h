// The inside of a table. A row's cells come in two halves, each numbered apart: its context, which
// a whole sample shares (thread, CPU and so on), and its place, which each frame has of its own.
#pragma once

#include "base/intern.h"
#include "profile/sums/keys.h"

// A sum that counts for a row.
struct rs_hit {
	uint32_t sum;
	uint32_t stack; // The row's outermost node on the sum's stack.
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
	RS_VEC(struct rs_hit) hits;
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

static inline struct rs_cost rs_table_weigh(const struct rs_table *table,
					    const struct rs_profile_sum *sum)
{
	if (!(table->flags & RS_TABLE_ACCESS_WEIGHTS) || sum->access == RS_NONE)
		return (struct rs_cost){ sum->count, sum->period };
	// Stores often have no latency, and would otherwise vanish.
	uint64_t weight = RS_MAX(table->profile->accesses[sum->access].weight, 1);
	return (struct rs_cost){ sum->count, sum->count * weight };
}
