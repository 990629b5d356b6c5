/** Writes a profile in the formats that people and other tools read. */
#pragma once

#include <ringside/profile.h>
#include <stdio.h>

RS_BEGIN_DECLS

enum rs_export_format {
	RS_EXPORT_FOLDED,     /**< `comm;outermost;...;leaf WEIGHT` lines. */
	RS_EXPORT_SVG,        /**< A flame graph. */
	RS_EXPORT_HTML,       /**< The viewer, as one page. */
	RS_EXPORT_PPROF,      /**< gzipped profile.proto. */
	RS_EXPORT_FIREFOX,    /**< The Firefox Profiler's JSON. */
	RS_EXPORT_SPEEDSCOPE, /**< speedscope's JSON. */
	RS_EXPORT_PERFETTO,   /**< A Perfetto trace. */
};

/** A format, and how to load a profile for it. */
struct rs_export_info {
	const char *name;
	uint64_t profile_flags; /**< The rs_profile_flags that it needs. */
	uint32_t detail;        /**< The most rs_detail that it can show. */
	bool is_binary;
	bool holds_all_events; /**< Otherwise it holds the first event that has samples. */
};

/** NULL past the last rs_export_format. */
RS_API const struct rs_export_info *rs_export_describe(uint32_t format);

enum rs_export_flags {
	RS_EXPORT_SOURCE = 1 << 0, /**< HTML: put source text in the page. */
};

struct rs_export_opts {
	size_t size;
	uint32_t format; /**< An rs_export_format. */
	uint32_t flags;  /**< rs_export_flags. */
	const char *title;
	/** SVG: the older profile, which makes the flame graph a differential one. */
	const struct rs_profile *baseline;
	/** Told which event is shown, when the format holds only one of several. */
	const struct rs_listener *listener;
	uint64_t unix_start_ns; /**< pprof: the time of day at which the profile starts. */
};

/** Writes `profile` to `out`, which is not flushed. */
RS_API RS_MUST_USE struct rs_error *rs_export(const struct rs_profile *profile,
					      const struct rs_export_opts *opts, FILE *out);

RS_END_DECLS
