/** What every way of analysing recordings shares: where names come from, and the filters. */
#pragma once

#include <ringside/base.h>

RS_BEGIN_DECLS

/**
 * Which samples count, in perf's spellings. A sample must pass every filter that is not NULL.
 * Lists are separated by commas; in those of names, `file://PATH` stands for that file's lines.
 */
struct rs_filter_opts {
	size_t size;
	const char *time;    /**< "START,STOP" in seconds, "10%/2" or "0%-10%"; or several. */
	const char *pids;    /**< "12,34" */
	const char *tids;    /**< "12,34" */
	const char *cpus;    /**< "0,2-3" */
	const char *comms;   /**< Thread names. */
	const char *dsos;    /**< The sampled address's binary, by name or path. */
	const char *symbols; /**< The sampled address's function. */
	const char *events;  /**< Event names or globs; modifiers may be left out. */
	const char *with;    /**< An extended regular expression that some frame must match. */
	const char *without; /**< One that no frame may match. */
};

enum rs_analysis_flags {
	RS_ANALYSIS_STRICT = 1 << 0,        /**< Damage or loss is an error, and not a warning. */
	RS_ANALYSIS_GUARD_SIGBUS = 1 << 1,  /**< See `guard_sigbus` in <ringside/reader.h>. */
	RS_ANALYSIS_FULL_NAMES = 1 << 2,    /**< C++ and Rust names keep their parameters. */
	RS_ANALYSIS_MANGLED_NAMES = 1 << 3, /**< They stay as their symbols spell them. */
};

/** How closely addresses are named. Each level costs more than the one before. */
enum rs_detail {
	RS_DETAIL_FUNCTIONS, /**< From symbol tables alone. */
	RS_DETAIL_INLINES,   /**< Inlined functions are frames too. */
	RS_DETAIL_ADDRESSES, /**< A frame for each address, with its line, but no inlined ones. */
	RS_DETAIL_LINES,     /**< A frame for each address and inlined function, with its line. */
};

struct rs_analysis_opts {
	size_t size;
	const struct rs_listener *listener;
	const struct rs_filter_opts *filter;
	const char *symfs, *kallsyms, *vmlinux; /**< As in rs_binaries_opts. */
	uint32_t threads;   /**< Default: one per CPU. Results never depend on it. */
	uint32_t flags;     /**< rs_analysis_flags. */
	uint32_t detail;    /**< An rs_detail. */
	uint32_t max_stack; /**< Keeps only this many addresses, from the leaf. Default: all. */
};

RS_END_DECLS
