// Gathers the items of an array by a small key, in linear time and keeping their order.
#pragma once

#include "base/common.h"

// Group g is items[starts[g]] up to items[starts[g + 1]].
struct rs_groups {
	uint32_t *starts;
	uint32_t *items;
};

// Item i has the key at `keys` + i * `stride` bytes, which is below `group_count`.
RS_MUST_USE struct rs_error *rs_groups_make(struct rs_groups *groups, const void *keys,
					    size_t stride, size_t item_count, size_t group_count);
void rs_groups_free(struct rs_groups *groups);
