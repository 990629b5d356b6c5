// Memory that is handed out in pieces and freed at once. A zeroed arena is empty.
#pragma once

#include <ringside/base.h>

struct rs_arena {
	struct rs_arena_block *newest;
	uint8_t *next;
	size_t left;
	size_t bytes; // Taken from the heap so far.
};

// All return memory that is aligned to 8 bytes and never moves, or NULL without memory.
RS_MUST_USE void *rs_arena_alloc(struct rs_arena *arena, size_t size); // Not zeroed.
// A NUL follows the copy, so that text stays a C string.
RS_MUST_USE void *rs_arena_copy(struct rs_arena *arena, const void *bytes, size_t size);
RS_MUST_USE char *rs_arena_strdup(struct rs_arena *arena, const char *text);
void rs_arena_free(struct rs_arena *arena);
