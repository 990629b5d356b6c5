#include "base/intern.h"

#include <string.h>

#include "base/hash.h"

// The hash is repeated here so that a probe touches a key only when it almost surely matches.
struct rs_intern_slot {
	uint32_t hash;
	uint32_t id_plus_one; // 0 is a free slot, and minus one gives RS_INTERN_NONE.
};

static struct rs_intern_slot *probe(const struct rs_intern *table, const void *bytes, size_t size,
				    uint32_t hash)
{
	for (size_t at = hash & table->mask;; at = (at + 1) & table->mask) {
		struct rs_intern_slot *slot = &table->slots[at];
		if (!slot->id_plus_one)
			return slot;
		if (slot->hash != hash)
			continue;
		const struct rs_interned *key = &table->keys.items[slot->id_plus_one - 1];
		if (key->size == size && (!size || memcmp(key->bytes, bytes, size) == 0))
			return slot;
	}
}

static bool grow(struct rs_intern *table)
{
	size_t mask = table->slots ? table->mask * 2 + 1 : 15;
	struct rs_intern_slot *slots = calloc(mask + 1, sizeof(*slots));
	if (!slots)
		return false;
	for (uint32_t id = 0; id < table->keys.count; id++) {
		uint32_t hash = table->keys.items[id].hash;
		size_t at = hash & mask;
		while (slots[at].id_plus_one)
			at = (at + 1) & mask;
		slots[at] = (struct rs_intern_slot){ .hash = hash, .id_plus_one = id + 1 };
	}
	free(table->slots);
	table->slots = slots;
	table->mask = mask;
	return true;
}

uint32_t rs_intern_add(struct rs_intern *table, const void *bytes, size_t size)
{
	if (table->keys.count * 2 >= table->mask && !grow(table))
		return RS_INTERN_NONE;
	uint32_t hash = (uint32_t)rs_hash_bytes(bytes, size);
	struct rs_intern_slot *slot = probe(table, bytes, size, hash);
	if (!slot->id_plus_one) {
		if (size > UINT32_MAX || table->keys.count >= RS_INTERN_NONE)
			return RS_INTERN_NONE;
		struct rs_interned key = { rs_arena_copy(&table->arena, bytes, size),
					   (uint32_t)size, hash };
		if (!key.bytes || !rs_vec_push(&table->keys, key))
			return RS_INTERN_NONE;
		*slot = (struct rs_intern_slot){ hash, (uint32_t)table->keys.count };
	}
	return slot->id_plus_one - 1;
}

uint32_t rs_intern_add_text(struct rs_intern *table, const char *text)
{
	return rs_intern_add(table, text, strlen(text));
}

uint32_t rs_intern_find(const struct rs_intern *table, const void *bytes, size_t size)
{
	if (!table->slots)
		return RS_INTERN_NONE;
	return probe(table, bytes, size, (uint32_t)rs_hash_bytes(bytes, size))->id_plus_one - 1;
}

void rs_intern_free(struct rs_intern *table)
{
	rs_vec_free(&table->keys);
	free(table->slots);
	rs_arena_free(&table->arena);
	*table = (struct rs_intern){};
}
