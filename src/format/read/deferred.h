// Joins samples to the user call chains that the kernel sent separately, before or after them.
#pragma once

#include <ringside/sample.h>

#include "base/arena.h"
#include "base/buf.h"
#include "base/map.h"
#include "base/vec.h"

// What arrived during one stretch of the input. Two are kept, which bounds the wait and the memory.
struct rs_deferred_age {
	struct rs_arena arena;
	struct rs_map meetings; // By thread and cookie.
	RS_VEC(struct rs_waiter *) waiters;
	size_t first_waiting;
};

struct rs_deferred {
	struct rs_deferred_age young, old;
	uint64_t young_bytes;
};

// These append whole samples to `out` as they become complete.
RS_MUST_USE struct rs_error *rs_deferred_add_sample(struct rs_deferred *deferred,
						    const struct perf_event_header *record,
						    const struct rs_sample *sample,
						    struct rs_buf *out);
RS_MUST_USE struct rs_error *rs_deferred_add_chain(struct rs_deferred *deferred,
						   const struct perf_event_header *record,
						   int32_t tid, struct rs_buf *out);
// Counts input that has gone by, and gives up on samples that have waited too long.
void rs_deferred_pass(struct rs_deferred *deferred, uint64_t bytes, struct rs_buf *out);
// Gives up on all of them, and leaves `deferred` empty. `out` may be NULL.
void rs_deferred_finish(struct rs_deferred *deferred, struct rs_buf *out);
// The time of the oldest sample that still waits; UINT64_MAX if none does.
uint64_t rs_deferred_oldest(struct rs_deferred *deferred);

bool rs_sample_is_deferred(const struct rs_sample *sample);
