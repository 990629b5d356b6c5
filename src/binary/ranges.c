#include "binary/ranges.h"

#include <string.h>

#include "base/error.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

static void sort_by_digit(const struct rs_range *from, struct rs_range *to, size_t count,
			  unsigned shift)
{
	uint32_t places[DIGITS] = { 0 };
	for (size_t i = 0; i < count; i++)
		places[(from[i].start >> shift) % DIGITS]++;
	for (uint32_t digit = 0, total = 0; digit < DIGITS; digit++) {
		total += places[digit];
		places[digit] = total - places[digit];
	}
	for (size_t i = 0; i < count; i++)
		to[places[(from[i].start >> shift) % DIGITS]++] = from[i];
}

// A radix sort over the bits that differ: three or four passes for any real binary.
bool rs_ranges_sort(rs_ranges *ranges)
{
	uint64_t differing = 0;
	bool sorted = true;
	for (size_t i = 1; i < ranges->count; i++) {
		differing |= ranges->items[i].start ^ ranges->items[0].start;
		sorted &= ranges->items[i].start >= ranges->items[i - 1].start;
	}
	if (sorted)
		return true;
	struct rs_range *spare = calloc(ranges->count, sizeof(*spare));
	if (!spare)
		return false;
	for (unsigned shift = 0; shift < 64; shift += DIGIT_BITS) {
		if (!((differing >> shift) % DIGITS))
			continue;
		struct rs_range *from = ranges->items;
		sort_by_digit(from, spare, ranges->count, shift);
		ranges->items = spare;
		spare = from;
	}
	ranges->capacity = ranges->count;
	free(spare);
	return true;
}

static const struct rs_range *step_back(const struct rs_range *range)
{
	return range->back ? range - range->back : NULL;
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
			range == ranges->items ? NULL : first_open(range - 1, range->start);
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
	return NULL;
}

const struct rs_range *rs_ranges_floor(const rs_ranges *ranges, uint64_t address)
{
	const struct rs_range *range = ranges->items;
	if (!ranges->count || address < range->start)
		return NULL;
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
