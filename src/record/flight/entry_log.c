#include "record/flight/entry_log.h"

#include <string.h>

#include "base/error.h"
#include "base/vec.h"

// Weight is memory, counted in entries.
enum { HISTORY_WEIGHT = 16, LEAST_SWEPT_WEIGHT = 1 << 12, MOST_KEPT_WEIGHT = 1 << 18 };
constexpr uint64_t KEPT_NS = 2 * RS_NS_PER_S;

struct history {
	RS_VEC(struct rs_call_entry) entries; // Oldest first.
	uint64_t used_at;
	bool is_open;
};

static uint64_t key_of(int32_t tid, uint64_t place)
{
	return rs_hash_word((uint32_t)tid) ^ place;
}

static size_t count_up_to(const struct history *history, uint64_t time)
{
	size_t low = 0;
	for (size_t high = history->entries.count; low < high;) {
		size_t middle = low + (high - low) / 2;
		if (history->entries.items[middle].since <= time)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static void free_history(struct history *history)
{
	if (history)
		rs_vec_free(&history->entries);
	free(history);
}

static void trim(struct history *history, uint64_t before)
{
	size_t count = count_up_to(history, before);
	if (count < 2)
		return;
	struct rs_call_entry *items = history->entries.items;
	history->entries.count -= count - 1;
	memmove(items, items + count - 1, history->entries.count * sizeof(*items));
}

static struct rs_error *forget(struct rs_entry_log *log, uint64_t before)
{
	RS_AUTO_VEC RS_VEC(uint64_t) unused = {};
	log->weight = 0;
	RS_MAP_EACH (slot, &log->histories) {
		struct history *history = slot->pointer;
		if (history && (history->is_open || history->used_at >= before)) {
			trim(history, before);
			log->weight += HISTORY_WEIGHT + history->entries.count;
		} else {
			free_history(RS_MOVE(slot->pointer));
			RS_TRY_ALLOC(rs_vec_push(&unused, slot->key));
		}
	}
	RS_VEC_EACH (key, &unused)
		rs_map_remove(&log->histories, *key);
	return nullptr;
}

// The busier the functions are, the shorter the time that is kept.
static struct rs_error *sweep(struct rs_entry_log *log, uint64_t now)
{
	for (uint64_t kept_ns = KEPT_NS; kept_ns >= RS_NS_PER_MS; kept_ns /= 2) {
		RS_TRY(forget(log, now - RS_MIN(now, kept_ns)));
		log->swept_weight = log->weight;
		if (log->weight <= MOST_KEPT_WEIGHT)
			return nullptr;
	}
	rs_entry_log_clear(log); // What is left are calls that never returned.
	return nullptr;
}

static struct rs_error *add_to(struct rs_entry_log *log, uint64_t key, struct rs_call_entry entry,
			       bool is_open)
{
	struct rs_map_entry *slot = rs_map_insert(&log->histories, key);
	RS_TRY_ALLOC(slot);
	if (!slot->pointer) {
		RS_TRY_ALLOC(slot->pointer = calloc(1, sizeof(struct history)));
		log->weight += HISTORY_WEIGHT;
	}
	struct history *history = slot->pointer;
	history->used_at = entry.since;
	history->is_open = is_open;
	if (history->entries.count) {
		const struct rs_call_entry *last =
			&history->entries.items[history->entries.count - 1];
		if (last->function == entry.function && last->place == entry.place &&
		    last->caller == entry.caller)
			return nullptr;
	}
	RS_TRY_ALLOC(rs_vec_push(&history->entries, entry));
	log->weight++;
	return nullptr;
}

struct rs_error *rs_entry_log_add(struct rs_entry_log *log, int32_t tid, struct rs_call_entry entry,
				  bool will_return)
{
	if (log->weight > RS_MAX(log->swept_weight * 2, LEAST_SWEPT_WEIGHT))
		RS_TRY(sweep(log, entry.since));
	RS_TRY(add_to(log, key_of(tid, RS_ANY_PLACE), entry, false));
	if (!will_return)
		return nullptr;
	// After a tail call from a probed function, the return address is already swapped.
	const struct history *outer = rs_map_pointer(&log->histories, key_of(tid, entry.place));
	if (rs_may_be_trampoline(entry.caller) && outer && outer->is_open && outer->entries.count)
		entry.caller = outer->entries.items[outer->entries.count - 1].caller;
	return add_to(log, key_of(tid, entry.place), entry, true);
}

void rs_entry_log_return(struct rs_entry_log *log, int32_t tid, uint64_t place, uint64_t time)
{
	struct history *history = rs_map_pointer(&log->histories, key_of(tid, place));
	if (!history)
		return;
	history->used_at = time;
	history->is_open = false;
}

const struct rs_call_entry *rs_entry_log_at(const struct rs_entry_log *log, int32_t tid,
					    uint64_t place, uint64_t time)
{
	const struct history *history = rs_map_pointer(&log->histories, key_of(tid, place));
	size_t count = history ? count_up_to(history, time) : 0;
	return count ? &history->entries.items[count - 1] : nullptr;
}

const struct rs_call_entry *rs_entry_log_after(const struct rs_entry_log *log, int32_t tid,
					       uint64_t place, uint64_t time)
{
	const struct history *history = rs_map_pointer(&log->histories, key_of(tid, place));
	size_t count = history ? count_up_to(history, time) : 0;
	return history && count < history->entries.count ? &history->entries.items[count] : nullptr;
}

void rs_entry_log_clear(struct rs_entry_log *log)
{
	RS_MAP_EACH (slot, &log->histories)
		free_history(slot->pointer);
	rs_map_free(&log->histories);
	log->weight = log->swept_weight = 0;
}
