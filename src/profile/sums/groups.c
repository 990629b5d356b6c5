#include "profile/sums/groups.h"

#include "base/error.h"

static uint32_t key_at(const void *keys, size_t stride, size_t index)
{
	return *(const uint32_t *)((const char *)keys + index * stride);
}

struct rs_error *rs_groups_make(struct rs_groups *groups, const void *keys, size_t stride,
				size_t item_count, size_t group_count)
{
	if (item_count >= UINT32_MAX)
		return rs_error_unsupported("%zu samples are too many to sort", item_count);
	RS_TRY_ALLOC(groups->starts = calloc(group_count + 2, sizeof(*groups->starts)));
	RS_TRY_ALLOC(groups->items = calloc(item_count + 1, sizeof(*groups->items)));
	// Each start is kept one slot late, and filling its group moves it on to the next one's.
	uint32_t *next = groups->starts + 1;
	for (size_t i = 0; i < item_count; i++)
		next[key_at(keys, stride, i) + 1]++;
	for (size_t group = 1; group < group_count; group++)
		next[group] += next[group - 1];
	for (uint32_t i = 0; i < item_count; i++)
		groups->items[next[key_at(keys, stride, i)]++] = i;
	return nullptr;
}

void rs_groups_free(struct rs_groups *groups)
{
	free(groups->starts);
	free(groups->items);
}
