// Keeps a process alive when a mapped file shrinks: the library's one process-wide state.
#pragma once

#include <ringside/base.h>

struct rs_guard;

// From now on, pages of this mapping that the file no longer has read as zeros.
RS_MUST_USE struct rs_error *rs_guard_add(const void *start, size_t size, struct rs_guard **ret);
// Both accept NULL.
bool rs_guard_was_hit(const struct rs_guard *guard);
void rs_guard_remove(struct rs_guard *guard);
