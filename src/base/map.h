// A hash map from any 64-bit key to a number or a pointer. A zeroed map is empty.
#pragma once

#include "base/hash.h"

struct rs_map_entry {
	uint64_t key;
	union {
		uint64_t value;
		void *pointer;
	};
};

// Key 0 marks a free slot, so its own entry lives in an extra slot after the table.
struct rs_map {
	struct rs_map_entry *slots;
	size_t mask;
	size_t count;
	bool has_zero;
};

// The slot that holds a nonzero `key`, or the free one where it belongs.
static inline struct rs_map_entry *rs_map_probe(const struct rs_map *map, uint64_t key)
{
	size_t at = rs_hash_word(key) & map->mask;
	while (map->slots[at].key != key && map->slots[at].key)
		at = (at + 1) & map->mask;
	return &map->slots[at];
}

// An entry stays where it is until the next insertion or removal.
static inline struct rs_map_entry *rs_map_find(const struct rs_map *map, uint64_t key)
{
	if (!map->count)
		return nullptr;
	if (!key)
		return map->has_zero ? &map->slots[map->mask + 1] : nullptr;
	struct rs_map_entry *entry = rs_map_probe(map, key);
	return entry->key ? entry : nullptr;
}

static inline void *rs_map_pointer(const struct rs_map *map, uint64_t key)
{
	struct rs_map_entry *entry = rs_map_find(map, key);
	return entry ? entry->pointer : nullptr;
}

// The key's entry, with value 0 if it is new; NULL without memory.
RS_MUST_USE struct rs_map_entry *rs_map_insert(struct rs_map *map, uint64_t key);
void rs_map_remove(struct rs_map *map, uint64_t key);
void rs_map_clear(struct rs_map *map);
void rs_map_free(struct rs_map *map);

// Visits entries in no useful order. The map must not gain or lose keys meanwhile.
#define RS_MAP_EACH(entry, map)                                                                    \
	for (struct rs_map_entry *entry = rs_map_next(map, nullptr); entry;                        \
	     (entry) = rs_map_next(map, entry))
struct rs_map_entry *rs_map_next(const struct rs_map *map, const struct rs_map_entry *previous);
