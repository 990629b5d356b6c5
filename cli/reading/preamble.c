#include "reading/preamble.h"

#include <ringside/describe.h>

#include "reading/streams.h"

struct rs_error *describe_files(const struct reading *reading, bool headers, bool counts)
{
	if (reading_has_filters(reading))
		return rs_error_with_remedy(
			usage_error(
				"filters do not apply to a file's header or its counts of records"),
			"`ringside info` counts the samples that pass them");
	for (size_t i = 0; i < reading->path_count; i++) {
		RS_AUTO(rs_reader) *reader = nullptr;
		RS_TRY(reading_open(reading, i, false, &reader));
		if (headers)
			rs_describe_header(reader, stdout);
		struct rs_file_totals totals;
		if (counts || reading->strict)
			RS_TRY(rs_reader_total(reader, &totals));
		if (counts)
			rs_describe_records(reader, &totals, stdout);
		if (reading->strict)
			RS_TRY(rs_reader_check_whole(reader));
	}
	return nullptr;
}

struct rs_error *write_leading_headers(struct reading *reading)
{
	RS_TRY(streams_keep(reading));
	for (size_t i = 0; i < reading->path_count; i++) {
		RS_AUTO(rs_reader) *reader = nullptr;
		RS_TRY(reading_open(reading, i, true, &reader));
		rs_describe_header(reader, stdout);
	}
	return nullptr;
}

struct recorded_kinds find_recorded_kinds(const struct reading *reading)
{
	if (is_stream(*reading->paths))
		return (struct recorded_kinds){};
	RS_AUTO(rs_reader) *reader = nullptr;
	RS_AUTO(rs_error) *error = reading_open(reading, 0, true, &reader);
	// Loading the samples will meet the same error, and explain it.
	if (error || rs_reader_header(reader)->layout == RS_LAYOUT_PIPE)
		return (struct recorded_kinds){};
	const struct rs_file_header *header = rs_reader_header(reader);
	struct recorded_kinds kinds = { .has_only_tracepoints = true, .lacks_stacks = true };
	for (size_t i = 0; i < header->event_count; i++) {
		const struct perf_event_attr *attr = header->events[i].attr;
		kinds.has_only_tracepoints &= attr->type == PERF_TYPE_TRACEPOINT;
		kinds.lacks_stacks &=
			!(attr->sample_type & (PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_STACK_USER |
					       PERF_SAMPLE_BRANCH_STACK));
		kinds.has_branches |= (attr->sample_type & PERF_SAMPLE_BRANCH_STACK) &&
				      !(attr->branch_sample_type & PERF_SAMPLE_BRANCH_CALL_STACK);
	}
	return kinds;
}
