#include "base/sort.h"

enum { FEWEST_FOR_RADIX = 256 };

struct ticket {
	uint64_t key;
	size_t index;
};

// False without memory.
static bool sort_by_key(char *items, size_t count, size_t size, rs_sort_key *key,
			rs_sort_order *order)
{
	RS_AUTO_FREE struct ticket *tickets = reallocarray(nullptr, count, 2 * sizeof(*tickets));
	RS_AUTO_FREE char *unsorted = reallocarray(nullptr, count, size);
	if (!tickets || !unsorted)
		return false;
	for (size_t i = 0; i < count; i++)
		tickets[i] = (struct ticket){ key(items + i * size), i };
	const struct ticket *sorted =
		rs_radix_sort(tickets, tickets + count, count, sizeof(*tickets));
	memcpy(unsorted, items, count * size);
	for (size_t first = 0, end = 0; first < count; first = end) {
		for (; end < count && sorted[end].key == sorted[first].key; end++)
			memcpy(items + end * size, unsorted + sorted[end].index * size, size);
		if (end - first > 1)
			qsort(items + first * size, end - first, size, order);
	}
	return true;
}

static bool is_sorted(const char *items, size_t count, size_t size, rs_sort_order *order)
{
	for (size_t i = 1; i < count; i++)
		if (order(items + (i - 1) * size, items + i * size) > 0)
			return false;
	return true;
}

void rs_sort(void *items, size_t count, size_t size, rs_sort_key *key, rs_sort_order *order)
{
	if (is_sorted(items, count, size, order))
		return;
	if (count < FEWEST_FOR_RADIX || !sort_by_key(items, count, size, key, order))
		qsort(items, count, size, order);
}
