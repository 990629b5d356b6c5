// Address ranges that may nest or overlap, and the search for all that hold an address.
#pragma once

#include "base/vec.h"

struct rs_range {
	uint64_t start, end;
	uint32_t value;
	uint32_t back; // How far back the nearest range is that is open at `start`; 0 if none is.
};

typedef RS_VEC(struct rs_range) rs_ranges;

RS_MUST_USE static inline bool rs_ranges_add(rs_ranges *ranges, uint64_t start, uint64_t end,
					     size_t value)
{
	return ranges->count < UINT32_MAX && value <= UINT32_MAX &&
	       rs_vec_push(ranges, (struct rs_range){ start, end, (uint32_t)value, 0 });
}

// Sorts by start; ranges that start together keep their order.
void rs_ranges_sort(rs_ranges *ranges);
// Makes sorted ranges searchable.
void rs_ranges_link(rs_ranges *ranges);
// Both of these.
void rs_ranges_finish(rs_ranges *ranges);

// The last of the sorted ranges to start at or before `address`, wherever it ends; or NULL.
const struct rs_range *rs_ranges_floor(const rs_ranges *ranges, uint64_t address);

// Of the ranges that hold `address`, the one that sorts last; or NULL.
const struct rs_range *rs_ranges_find(const rs_ranges *ranges, uint64_t address);
// The one before `range` that holds it too; or NULL.
const struct rs_range *rs_ranges_next(const struct rs_range *range, uint64_t address);
