#include "base/sort.h"

#include <string.h>

enum { FEWEST_FOR_RADIX = 256, RADIX_BITS = 11, RADIX = 1 << RADIX_BITS };

struct ticket {
	uint64_t key;
	size_t index;
};

// A stable sort over only the bits that differ. The result is whichever array holds the tickets.
static struct ticket *radix_sort(struct ticket *tickets, struct ticket *spare, size_t count)
{
	uint64_t differing = 0;
	for (size_t i = 1; i < count; i++)
		differing |= tickets[i].key ^ tickets->key;
	while (differing) {
		unsigned shift = __builtin_ctzll(differing);
		differing &= ~((uint64_t)(RADIX - 1) << shift);
		struct ticket *from = tickets;
		size_t places[RADIX] = {};
		for (size_t i = 0; i < count; i++)
			places[(from[i].key >> shift) % RADIX]++;
		for (size_t digit = 0, total = 0; digit < RADIX; digit++) {
			total += places[digit];
			places[digit] = total - places[digit];
		}
		for (size_t i = 0; i < count; i++)
			spare[places[(from[i].key >> shift) % RADIX]++] = from[i];
		tickets = spare;
		spare = from;
	}
	return tickets;
}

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
	const struct ticket *sorted = radix_sort(tickets, tickets + count, count);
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
