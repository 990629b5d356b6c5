#include "base/map.h"

#include <stdlib.h>
#include <string.h>

static bool grow(struct rs_map *map)
{
	struct rs_map grown = *map;
	grown.mask = map->slots ? map->mask * 2 + 1 : 7;
	grown.slots = calloc(grown.mask + 2, sizeof(*grown.slots));
	if (!grown.slots)
		return false;
	if (map->slots) {
		for (size_t at = 0; at <= map->mask; at++)
			if (map->slots[at].key)
				*rs_map_probe(&grown, map->slots[at].key) = map->slots[at];
		grown.slots[grown.mask + 1] = map->slots[map->mask + 1];
	}
	free(map->slots);
	*map = grown;
	return true;
}

struct rs_map_entry *rs_map_insert(struct rs_map *map, uint64_t key)
{
	struct rs_map_entry *entry = rs_map_find(map, key);
	if (entry)
		return entry;
	if ((!map->slots || map->count * 3 >= map->mask * 2) && !grow(map))
		return nullptr;
	entry = key ? rs_map_probe(map, key) : &map->slots[map->mask + 1];
	*entry = (struct rs_map_entry){ .key = key };
	map->has_zero |= !key;
	map->count++;
	return entry;
}

void rs_map_remove(struct rs_map *map, uint64_t key)
{
	struct rs_map_entry *entry = rs_map_find(map, key);
	if (!entry)
		return;
	map->count--;
	if (!key) {
		map->has_zero = false;
		return;
	}
	// Later entries move back into the hole when their probe passed through it.
	size_t hole = (size_t)(entry - map->slots);
	for (size_t at = (hole + 1) & map->mask; map->slots[at].key; at = (at + 1) & map->mask) {
		size_t probed = (at - rs_hash_word(map->slots[at].key)) & map->mask;
		if (probed >= ((at - hole) & map->mask)) {
			map->slots[hole] = map->slots[at];
			hole = at;
		}
	}
	map->slots[hole].key = 0;
}

struct rs_map_entry *rs_map_next(const struct rs_map *map, const struct rs_map_entry *previous)
{
	if (!map->count)
		return nullptr;
	size_t at = previous ? (size_t)(previous - map->slots) + 1 : 0;
	for (; at <= map->mask; at++)
		if (map->slots[at].key)
			return &map->slots[at];
	return at == map->mask + 1 && map->has_zero ? &map->slots[at] : nullptr;
}

void rs_map_clear(struct rs_map *map)
{
	if (map->count)
		memset(map->slots, 0, (map->mask + 1) * sizeof(*map->slots));
	map->count = 0;
	map->has_zero = false;
}

void rs_map_free(struct rs_map *map)
{
	free(map->slots);
	*map = (struct rs_map){};
}
