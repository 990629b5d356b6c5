#include "binary/ranges.h"

constexpr int BUCKET_BITS = 8;
constexpr size_t BUCKETS = 1 << BUCKET_BITS;
constexpr size_t FEW = 32;

// While ranges are sorted, `back` holds their first order.
static uint64_t key_of(const struct rs_range *range, bool by_order)
{
	return by_order ? range->back : range->start;
}

static void sort_few(struct rs_range *ranges, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		struct rs_range moved = ranges[i], *at = &ranges[i];
		for (; at > ranges && (at[-1].start != moved.start ? at[-1].start > moved.start
								   : at[-1].back > moved.back);
		     at--)
			at[0] = at[-1];
		*at = moved;
	}
}

// A radix sort in place: a second copy of a large symbol table would be a fifth of an analysis's
// memory.
// NOLINTNEXTLINE(misc-no-recursion): each level uses up BUCKET_BITS of the key.
static void sort(struct rs_range *ranges, size_t count, bool by_order)
{
	if (count <= FEW) {
		sort_few(ranges, count);
		return;
	}
	uint64_t differing = 0;
	for (size_t i = 1; i < count; i++)
		differing |= key_of(&ranges[i], by_order) ^ key_of(ranges, by_order);
	if (!differing) {
		sort(ranges, count, true);
		return;
	}
	int shift = RS_MAX(64 - __builtin_clzll(differing) - BUCKET_BITS, 0);
	uint32_t next[BUCKETS], ends[BUCKETS] = {};
	for (size_t i = 0; i < count; i++)
		ends[(key_of(&ranges[i], by_order) >> shift) % BUCKETS]++;
	for (uint32_t bucket = 0, total = 0; bucket < BUCKETS; bucket++) {
		next[bucket] = total;
		ends[bucket] = total += ends[bucket];
	}
	for (uint32_t bucket = 0, first = 0; bucket < BUCKETS; first = ends[bucket++]) {
		// Swaps within one sweep do not wait for each other, as those along a cycle would.
		while (next[bucket] < ends[bucket]) {
			for (uint32_t i = next[bucket]; i < ends[bucket]; i++) {
				struct rs_range moved = ranges[i];
				uint32_t home =
					next[(key_of(&moved, by_order) >> shift) % BUCKETS]++;
				ranges[i] = ranges[home];
				ranges[home] = moved;
			}
		}
		sort(ranges + first, ends[bucket] - first, by_order);
	}
}

void rs_ranges_sort(rs_ranges *ranges)
{
	bool sorted = true;
	for (size_t i = 0; i < ranges->count; i++) {
		ranges->items[i].back = (uint32_t)i;
		sorted &= !i || ranges->items[i].start >= ranges->items[i - 1].start;
	}
	if (!sorted)
		sort(ranges->items, ranges->count, false);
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

void rs_ranges_finish(rs_ranges *ranges)
{
	rs_ranges_sort(ranges);
	rs_ranges_link(ranges);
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
