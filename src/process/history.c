#include <string.h>

#include "base/error.h"
#include "process/model.h"

static size_t epochs_begun(const struct rs_history *history, uint64_t time)
{
	size_t low = 0, high = history->epochs.count;
	if (high && history->epochs.items[high - 1].time <= time)
		return high;
	while (low < high) {
		size_t middle = low + (high - low) / 2;
		if (history->epochs.items[middle].time <= time)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

struct rs_epoch rs_history_at(const struct rs_history *history, uint64_t time, struct rs_span *span)
{
	if (!history)
		return (struct rs_epoch){};
	size_t begun = epochs_begun(history, time);
	struct rs_epoch epoch = begun ? history->epochs.items[begun - 1] : (struct rs_epoch){};
	if (span) {
		span->first = RS_MAX(span->first, epoch.time);
		if (begun < history->epochs.count)
			span->last = RS_MIN(span->last, history->epochs.items[begun].time - 1);
	}
	return epoch;
}

struct rs_history *rs_history_get(struct rs_map *map, int32_t id)
{
	struct rs_history *known = rs_history_find(map, id);
	if (known)
		return known;
	RS_AUTO_FREE struct rs_history *history = calloc(1, sizeof(*history));
	struct rs_map_entry *entry = history ? rs_map_insert(map, (uint32_t)id) : nullptr;
	if (!entry)
		return nullptr;
	entry->pointer = RS_MOVE(history);
	return entry->pointer;
}

struct rs_error *rs_history_add(struct rs_history *history, struct rs_epoch epoch)
{
	RS_TRY_ALLOC(rs_vec_push(&history->epochs, epoch));
	if (epoch.space)
		epoch.space->references++;
	rs_change_ref(epoch.name);
	return nullptr;
}

static void drop_oldest(struct rs_history *history, size_t count)
{
	if (!count)
		return;
	struct rs_epoch *epochs = history->epochs.items;
	for (size_t i = 0; i < count; i++) {
		rs_space_unref(epochs[i].space);
		rs_change_unref(epochs[i].name);
	}
	history->epochs.count -= count;
	memmove(epochs, epochs + count, history->epochs.count * sizeof(*epochs));
}

void rs_history_trim(struct rs_history *history, uint64_t time)
{
	size_t begun = epochs_begun(history, time);
	drop_oldest(history, begun ? begun - 1 : 0);
}

void rs_history_clear(struct rs_history *history)
{
	drop_oldest(history, history->epochs.count);
	rs_vec_free(&history->epochs);
}
