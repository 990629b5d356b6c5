// Sorting in linear time, for arrays whose order a number nearly settles.
#pragma once

#include <string.h>

#include "base/common.h"

typedef uint64_t rs_sort_key(const void *item);
typedef int rs_sort_order(const void *first, const void *second);

// Gives what qsort() would with `order`, which must put a smaller key first.
void rs_sort(void *items, size_t count, size_t size, rs_sort_key *key, rs_sort_order *order);

#define rs_vec_sort_by_key(vec, key, order)                                                        \
	rs_sort((vec)->items, (vec)->count, sizeof(*(vec)->items), key, order)

enum { RS_RADIX_BITS = 11, RS_RADIX = 1 << RS_RADIX_BITS };

static inline uint64_t rs_leading_key(const char *item)
{
	return *(const uint64_t *)item;
}

// A stable sort of items that begin with a 64-bit key, over only the bits that differ. `spare` has
// room for as many, and the result is whichever array holds them. Inlined for its constant `size`.
static inline void *rs_radix_sort(void *items, void *spare, size_t count, size_t size)
{
	uint64_t differing = 0;
	for (size_t i = 1; i < count; i++)
		differing |= rs_leading_key((char *)items + i * size) ^ rs_leading_key(items);
	while (differing) {
		unsigned shift = __builtin_ctzll(differing);
		differing &= ~((uint64_t)(RS_RADIX - 1) << shift);
		char *from = items, *end = from + count * size;
		size_t places[RS_RADIX] = {};
		for (const char *item = from; item < end; item += size)
			places[(rs_leading_key(item) >> shift) % RS_RADIX] += size;
		for (size_t digit = 0, total = 0; digit < RS_RADIX; digit++) {
			total += places[digit];
			places[digit] = total - places[digit];
		}
		for (const char *item = from; item < end; item += size) {
			size_t *place = &places[(rs_leading_key(item) >> shift) % RS_RADIX];
			memcpy((char *)spare + *place, item, size);
			*place += size;
		}
		items = spare;
		spare = from;
	}
	return items;
}
