// Names for the code that one process made while it ran, from its jitdump or its perf map file.
#pragma once

#include "binary/binary.h"

// NULL without memory.
RS_MUST_USE struct rs_jit *rs_jit_new(struct rs_binaries *binaries, int32_t pid);
void rs_jit_free(struct rs_jit *jit);

// The process mapped its jitdump, which is then used in place of a map file.
RS_MUST_USE struct rs_error *rs_jit_announce(struct rs_jit *jit,
					     const struct rs_code_source *mapping);
// Never waits, and reads no contents.
void rs_jit_tick(struct rs_jit *jit, uint64_t now);

bool rs_jit_symbol(struct rs_binary *binary, uint64_t address, uint64_t time,
		   struct rs_symbol *ret);
// See rs_timeline_select().
RS_MUST_USE struct rs_error *rs_jit_select(struct rs_binary *binary, const struct rs_hit *hits,
					   size_t count, struct rs_timeline *into);
// Gives a forked process the code that its parent had at `time`, until it lists its own there.
void rs_jit_inherit(struct rs_binary *child, struct rs_binary *parent, uint64_t time);
