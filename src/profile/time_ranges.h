// The stretches of time that --time selects.
#pragma once

#include "base/vec.h"

struct rs_time_range {
	uint64_t first, last; // Both are inside.
};

struct rs_time_ranges {
	RS_VEC(struct rs_time_range) ranges;
};

// Whether `text` speaks in percentages, which need the recording's span.
bool rs_time_is_relative(const char *text);
// Replaces the ranges. `span` runs from the first sample to the last.
RS_MUST_USE struct rs_error *rs_time_ranges_parse(struct rs_time_ranges *times, const char *text,
						  struct rs_time_range span);

static inline bool rs_time_ranges_have(const struct rs_time_ranges *times, uint64_t time)
{
	RS_VEC_EACH (range, &times->ranges)
		if (range->first <= time && time <= range->last)
			return true;
	return false;
}
