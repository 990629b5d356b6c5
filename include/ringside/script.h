/** Lists a recording's samples one by one, in time order: as `perf script` does, or as JSON. */
#pragma once

#include <ringside/analysis.h>
#include <stdio.h>

RS_BEGIN_DECLS

enum rs_script_flags {
	RS_SCRIPT_JSON = 1 << 0, /**< One object a line, with every field that was recorded. */
	RS_SCRIPT_HEADER = 1 << 1,
	RS_SCRIPT_NO_RECORDS = 1 << 2,
	RS_SCRIPT_NANOSECONDS = 1 << 3,
	RS_SCRIPT_NO_CALL_CHAINS = 1 << 4,
	/* Records to show beside the samples. */
	RS_SCRIPT_TASKS = 1 << 5,
	RS_SCRIPT_MMAPS = 1 << 6,
	RS_SCRIPT_SWITCHES = 1 << 7,
	RS_SCRIPT_NAMESPACES = 1 << 8,
	RS_SCRIPT_CGROUPS = 1 << 9,
	RS_SCRIPT_LOSSES = 1 << 10,
	RS_SCRIPT_ROUNDS = 1 << 11,
	RS_SCRIPT_BPF = 1 << 12,
	RS_SCRIPT_TEXT_POKES = 1 << 13,
	/* At most one of these, which text alone takes. */
	RS_SCRIPT_TIME_SINCE_FIRST = 1 << 14,
	RS_SCRIPT_TIME_SINCE_LAST = 1 << 15,
};

struct rs_script_opts {
	size_t size;
	/** Its detail says only whether inlined frames are wanted; lines are read when shown. */
	const struct rs_analysis_opts *analysis;
	/** Values of perf's -F, such as "comm,ip", "+pid,-period" or "trace:time"; then NULL. */
	const char *const *fields;
	uint64_t flags; /**< rs_script_flags. */
};

/** `path` is as for rs_profile_load(). `out` is not flushed. */
RS_API RS_MUST_USE struct rs_error *rs_script(const char *path, const struct rs_script_opts *opts,
					      FILE *out);

RS_END_DECLS
