// The running kernel's own symbols, kept in the user's cache folder until the next boot, so that
// only the first run waits for the kernel to list them. It holds distances, and no address.
#pragma once

#include <ringside/binary.h>

#include "base/buf.h"

struct rs_symbol_cache;

// NULL if there is none for this boot that only this user could have written.
struct rs_symbol_cache *rs_symbol_cache_open(void);
void rs_symbol_cache_close(struct rs_symbol_cache *cache);
RS_DEFINE_AUTO(rs_symbol_cache, rs_symbol_cache_close)

// False if the cache cannot answer: from its last symbol on, for one.
bool rs_symbol_cache_at(struct rs_symbol_cache *cache, uint64_t distance, struct rs_symbol *ret);

struct rs_symbol_cache_draft {
	struct rs_buf entries, names;
};

// In rising order.
void rs_symbol_cache_add(struct rs_symbol_cache_draft *draft, uint32_t distance, const char *name);
// Frees the draft. Failing costs the next run some time, and is not reported.
void rs_symbol_cache_save(struct rs_symbol_cache_draft *draft);
