// What each thread's latest entries into probed functions looked like, by time. Samples are unwound
// a while after they were taken, when a busy function has long been called again.
#pragma once

#include <ringside/base.h>

#include "base/map.h"

struct rs_call_entry {
	uint64_t since; // Entries just like it may have followed.
	uint64_t function;
	uint64_t place;  // The stack pointer, and so where the return address is.
	uint64_t caller; // That address.
};

// For a `place`: wherever the thread's stack pointer was.
enum { RS_ANY_PLACE = 0 };

// A zeroed one is empty.
struct rs_entry_log {
	struct rs_map histories; // By thread and place.
	size_t weight, swept_weight;
};

// Entries come in time order. One that `will_return` is kept until then, however long that takes.
RS_MUST_USE struct rs_error *rs_entry_log_add(struct rs_entry_log *log, int32_t tid,
					      struct rs_call_entry entry, bool will_return);
void rs_entry_log_return(struct rs_entry_log *log, int32_t tid, uint64_t place, uint64_t time);
// The latest entry up to `time`, and the first one after it; or NULL.
const struct rs_call_entry *rs_entry_log_at(const struct rs_entry_log *log, int32_t tid,
					    uint64_t place, uint64_t time);
const struct rs_call_entry *rs_entry_log_after(const struct rs_entry_log *log, int32_t tid,
					       uint64_t place, uint64_t time);
void rs_entry_log_clear(struct rs_entry_log *log);

// The return probes' trampoline begins a page, as few true return addresses do.
static inline bool rs_may_be_trampoline(uint64_t address)
{
	return address && address % 4096 == 0;
}
