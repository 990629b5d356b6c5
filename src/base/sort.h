// Sorting in linear time, for arrays whose order a number nearly settles.
#pragma once

#include "base/common.h"

typedef uint64_t rs_sort_key(const void *item);
typedef int rs_sort_order(const void *first, const void *second);

// Gives what qsort() would with `order`, which must put a smaller key first.
void rs_sort(void *items, size_t count, size_t size, rs_sort_key *key, rs_sort_order *order);

#define rs_vec_sort_by_key(vec, key, order)                                                        \
	rs_sort((vec)->items, (vec)->count, sizeof(*(vec)->items), key, order)
