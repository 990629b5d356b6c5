// Numbers distinct byte strings 0, 1, 2... in the order first seen. A zeroed table is empty.
// With a parallel vector, it is the hash map for keys longer than a word.
#pragma once

#include "base/arena.h"
#include "base/vec.h"

constexpr uint32_t RS_INTERN_NONE = UINT32_MAX;

struct rs_interned {
	const void *bytes; // Aligned to 8 and followed by a NUL. It never moves.
	uint32_t size;
	uint32_t hash;
};

struct rs_intern {
	RS_VEC(struct rs_interned) keys; // Indexed by id.
	struct rs_intern_slot *slots;
	size_t mask;
	struct rs_arena arena;
};

// Returns the id, which equals the earlier keys.count if the key is new; RS_INTERN_NONE without
// memory. A struct used as a key must have no padding.
RS_MUST_USE uint32_t rs_intern_add(struct rs_intern *table, const void *bytes, size_t size);
RS_MUST_USE uint32_t rs_intern_add_text(struct rs_intern *table, const char *text);
// RS_INTERN_NONE if the key is absent.
uint32_t rs_intern_find(const struct rs_intern *table, const void *bytes, size_t size);
void rs_intern_free(struct rs_intern *table);

static inline const void *rs_intern_key(const struct rs_intern *table, uint32_t id)
{
	return table->keys.items[id].bytes;
}
