#include "base/vec.h"

#include <stdckdint.h>
#include <string.h>

bool rs_vec_grow(void *items_variable, size_t *capacity, size_t count, size_t extra,
		 size_t item_size)
{
	size_t needed;
	if (ckd_add(&needed, count, extra))
		return false;
	size_t grown = RS_MAX(needed, *capacity + *capacity / 2 + 4);
	void *items;
	memcpy(&items, items_variable, sizeof(items));
	items = reallocarray(items, grown, item_size);
	if (!items)
		return false;
	memcpy(items_variable, &items, sizeof(items));
	*capacity = grown;
	return true;
}
