// Reads a runtime's list of code in two steps, as if it grew meanwhile, and looks it all up.
#pragma once

#include "binary/jit/log.h"
#include "fuzz.h"

typedef struct rs_error *log_reader(struct rs_jit_log *log, int fd, uint64_t size);

static inline void fuzz_jit_log(log_reader *read_log, const uint8_t *bytes, size_t size)
{
	struct rs_jit_log log = {};
	struct rs_symbol symbol;
	if (fuzz_ok(read_log(&log, fuzz_file(bytes, size / 2).fd, size / 2))) {
		rs_ranges_finish(&log.functions.ranges);
		fuzz_ok(read_log(&log, fuzz_file(bytes, size).fd, size));
	}
	rs_ranges_finish(&log.functions.ranges);
	RS_VEC_EACH (range, &log.functions.ranges)
		if (rs_timeline_at(&log.functions, range->end - 1, size, true, &symbol))
			fuzz_touch(symbol.name);
	rs_timeline_free(&log.functions);
	rs_arena_free(&log.names);
	rs_map_free(&log.by_index);
}
