// Structs that start with the caller's sizeof, so that they can grow.
#pragma once

#include <ringside/base.h>

// Copies a caller's options (or NULL) into `ours`, a whole struct of this build.
#define rs_opts_import(ours, theirs) rs_sized_import(ours, sizeof(*(ours)), 1 ? (theirs) : (ours))
// Copies as much of `ours` as the caller's struct holds, and keeps its size field.
#define rs_opts_export(theirs, ours) rs_sized_export(theirs, 1 ? (ours) : (theirs), sizeof(*(ours)))

RS_MUST_USE struct rs_error *rs_sized_import(void *ours, size_t our_size, const void *theirs);
void rs_sized_export(void *theirs, const void *ours, size_t our_size);
