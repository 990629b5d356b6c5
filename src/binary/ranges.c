#include "binary/ranges.h"

#include "base/error.h"
#include "base/sort.h"

bool rs_ranges_sort(rs_ranges *ranges)
{
	bool sorted = true;
	for (size_t i = 1; i < ranges->count; i++)
		sorted &= ranges->items[i].start >= ranges->items[i - 1].start;
	if (sorted)
		return true;
	struct rs_range *spare = calloc(ranges->count, sizeof(*spare));
	if (!spare)
		return false;
	if (rs_radix_sort(ranges->items, spare, ranges->count, sizeof(*spare)) == spare) {
		struct rs_range *stale = ranges->items;
		ranges->items = spare;
		spare = stale;
	}
	ranges->capacity = ranges->count;
	free(spare);
	return true;
}

static const struct rs_range *step_back(const struct rs_range *range)
{
	return range->back ? range - range->back : nullptr;
}

static const struct rs_range *first_open(const struct rs_range *range, uint64_t address)
{
	while (range && range->end <= address)
		range = step_back(range);
	return range;
}

void rs_ranges_link(rs_ranges *ranges)
{
	RS_VEC_EACH (range, ranges) {
		const struct rs_range *open =
			range == ranges->items ? nullptr : first_open(range - 1, range->start);
		range->back = open ? (uint32_t)(range - open) : 0;
	}
}

struct rs_error *rs_ranges_finish(rs_ranges *ranges)
{
	if (!rs_ranges_sort(ranges)) {
		rs_vec_free(ranges);
		return rs_error_no_memory();
	}
	rs_ranges_link(ranges);
	return nullptr;
}

const struct rs_range *rs_ranges_floor(const rs_ranges *ranges, uint64_t address)
{
	const struct rs_range *range = ranges->items;
	if (!ranges->count || address < range->start)
		return nullptr;
	for (size_t left = ranges->count; left > 1; left -= left / 2)
		range += range[left / 2].start <= address ? left / 2 : 0;
	return range;
}

const struct rs_range *rs_ranges_find(const rs_ranges *ranges, uint64_t address)
{
	return first_open(rs_ranges_floor(ranges, address), address);
}

const struct rs_range *rs_ranges_next(const struct rs_range *range, uint64_t address)
{
	return first_open(step_back(range), address);
}
