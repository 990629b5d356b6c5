#include "base/arena.h"

#include <string.h>

#include "base/common.h"

struct rs_arena_block {
	struct rs_arena_block *older;
	uint8_t bytes[];
};

static bool add_block(struct rs_arena *arena, size_t needed)
{
	// Blocks grow with the arena, so that small arenas stay small and large ones rarely
	// allocate.
	size_t usual = RS_MIN(arena->bytes + 256, RS_MIB);
	size_t size = RS_MAX(needed, usual);
	struct rs_arena_block *block = malloc(sizeof(*block) + size);
	if (!block)
		return false;
	block->older = arena->newest;
	arena->newest = block;
	arena->next = block->bytes;
	arena->left = size;
	arena->bytes += size;
	return true;
}

void *rs_arena_alloc(struct rs_arena *arena, size_t size)
{
	if (size > PTRDIFF_MAX / 2)
		return nullptr;
	size = rs_align_up(size, 8);
	if ((size > arena->left || !arena->next) && !add_block(arena, size))
		return nullptr;
	void *piece = arena->next;
	arena->next += size;
	arena->left -= size;
	return piece;
}

void *rs_arena_copy(struct rs_arena *arena, const void *bytes, size_t size)
{
	char *copy = size < SIZE_MAX ? rs_arena_alloc(arena, size + 1) : nullptr;
	if (!copy)
		return nullptr;
	if (size)
		memcpy(copy, bytes, size);
	copy[size] = '\0';
	return copy;
}

char *rs_arena_strdup(struct rs_arena *arena, const char *text)
{
	return rs_arena_copy(arena, text, strlen(text));
}

void rs_arena_free(struct rs_arena *arena)
{
	for (struct rs_arena_block *block = arena->newest, *older; block; block = older) {
		older = block->older;
		free(block);
	}
	*arena = (struct rs_arena){};
}
