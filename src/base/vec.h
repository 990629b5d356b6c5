// Growable arrays. A zeroed one is empty. Calls that allocate return false without memory.
#pragma once

#include "base/common.h"

#define RS_VEC(type)                                                                               \
	struct {                                                                                   \
		type *items;                                                                       \
		size_t count, capacity;                                                            \
	}

// On a vector variable: frees its items when the scope ends.
#define RS_AUTO_VEC RS_AUTO_FREE

// Makes room for `extra` more items.
#define rs_vec_reserve(vec, extra)                                                                 \
	((extra) <= (vec)->capacity - (vec)->count ||                                              \
	 rs_vec_grow(&(vec)->items, &(vec)->capacity, (vec)->count, extra, sizeof(*(vec)->items)))

#define rs_vec_push(vec, ...)                                                                      \
	(rs_vec_reserve(vec, 1) && ((vec)->items[(vec)->count] = (__VA_ARGS__), ++(vec)->count))

#define rs_vec_sort(vec, compare)                                                                  \
	((vec)->count > 1 ? qsort((vec)->items, (vec)->count, sizeof(*(vec)->items), compare)      \
			  : (void)0)

#define rs_vec_free(vec)                                                                           \
	(free((vec)->items), (vec)->items = nullptr, (void)((vec)->count = (vec)->capacity = 0))

// `item` points at each element in turn.
#define RS_VEC_EACH(item, vec)                                                                     \
	for (typeof(*(vec)->items) *item = (vec)->items;                                           \
	     (item) && (item) < (vec)->items + (vec)->count; (item)++)

RS_MUST_USE bool rs_vec_grow(void *items_variable, size_t *capacity, size_t count, size_t extra,
			     size_t item_size);
