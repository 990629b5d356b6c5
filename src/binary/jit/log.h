// The two files in which runtimes list their code. Both grow while they are being read.
#pragma once

#include "base/arena.h"
#include "base/map.h"
#include "binary/timeline.h"

// A map file's bytes from `offset` on were written after `time`.
struct rs_jit_mark {
	uint64_t offset, time;
};

// A zeroed one has read nothing.
struct rs_jit_log {
	struct rs_timeline functions;
	struct rs_arena names;
	uint64_t offset; // Of the first entry that has not been read.

	RS_VEC(struct rs_jit_mark) marks;
	uint64_t tail_hash; // Of the bytes before `offset`, to notice a map file written anew.

	bool swapped;
	struct rs_map by_index; // A jitdump's number for a function to ours.
};

// Both add the whole entries that are new, and leave the timeline's ranges to be finished.
// `complete` says that the writer is done, so that a last line needs no newline.
RS_MUST_USE struct rs_error *rs_perf_map_read(struct rs_jit_log *log, int fd, uint64_t size,
					      bool complete);
RS_MUST_USE struct rs_error *rs_jitdump_read(struct rs_jit_log *log, int fd, uint64_t size);
