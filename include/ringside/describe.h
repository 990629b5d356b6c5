/** A recording's headers, record counts and tracepoints as text, in perf's layouts. */
#pragma once

#include <ringside/reader.h>
#include <stdio.h>

RS_BEGIN_DECLS

/** Writes the headers as `perf report --header-only` does. A failure shows in ferror(). */
RS_API void rs_describe_header(const struct rs_reader *reader, FILE *out);

/** The sums of a whole recording. */
struct rs_file_totals {
	uint64_t samples, period;
	uint64_t first_time, last_time;
	uint64_t truncated_stacks; /**< Call chains that carry RS_FRAME_TRUNCATED. */
	uint64_t raw_stacks;       /**< Samples that hold stack bytes, yet to be unwound. */
	/** By event; valid until the reader closes. */
	const uint64_t *event_samples, *event_periods;
};

/** Reads every record of a reader that is at its start. */
RS_API RS_MUST_USE struct rs_error *rs_reader_total(struct rs_reader *reader,
						    struct rs_file_totals *ret);
/** Writes record counts as `perf report --stats` does, after rs_reader_total(). */
RS_API void rs_describe_records(const struct rs_reader *reader, const struct rs_file_totals *totals,
				FILE *out);

/** Turns tracepoint payloads into text. Each thread opens its own. */
struct rs_trace_printer;

/** Names a kernel address for %ps and %pS, and sets *start; NULL if it is unknown. */
typedef const char *rs_kernel_namer(void *context, uint64_t address, uint64_t *start);

/** `namer` may be NULL. The printer must be closed before the reader. */
RS_API RS_MUST_USE struct rs_error *rs_trace_printer_open(const struct rs_reader *reader,
							  rs_kernel_namer *namer, void *context,
							  struct rs_trace_printer **ret);
RS_API void rs_trace_printer_close(struct rs_trace_printer *printer);
RS_DEFINE_AUTO(rs_trace_printer, rs_trace_printer_close)

/**
 * The payload as `perf script` shows it, such as "fd: 0x00000003", valid until the next call; ""
 * if the sample is not a tracepoint's. It may hold untrusted bytes: escape it before showing it.
 */
RS_API RS_MUST_USE struct rs_error *rs_trace_print(struct rs_trace_printer *printer,
						   const struct rs_sample *sample,
						   const char **ret);

RS_END_DECLS
