// The general step: a table's whole row, with every register and expression.
#pragma once

#include "unwind/frame.h"

constexpr int RS_ROW_SLOTS = 512;

// The rows that one thread used lately. A zeroed cache is empty.
struct rs_row_cache {
	struct rs_row *slots[RS_ROW_SLOTS];
};

void rs_row_cache_free(struct rs_row_cache *cache);

// NULL if no table covers the site. The row lasts until the next call.
const struct rs_row *rs_row_get(struct rs_row_cache *cache, const struct rs_arch *arch,
				struct rs_site site);
enum rs_step rs_row_step(const struct rs_row *row, const struct rs_arch *arch,
			 struct rs_frame *frame, struct rs_memory *memory);
