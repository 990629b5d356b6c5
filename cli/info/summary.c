#include "info/summary.h"

#include <inttypes.h>
#include <ringside/text.h>

static const char *const layouts[] = { [RS_LAYOUT_FILE] = "file",
				       [RS_LAYOUT_PIPE] = "pipe",
				       [RS_LAYOUT_DIRECTORY] = "directory" };

static double seconds(uint64_t ns)
{
	return (double)ns / 1e9;
}

static void text_line(FILE *out, const char *label, const char *text)
{
	if (!*text)
		return;
	fprintf(out, "%-18s", label);
	rs_text_write(out, RS_SYNTAX_PLAIN, text);
	fputc('\n', out);
}

static void count_line(FILE *out, const char *label, uint64_t count, bool shows_zero)
{
	if (count || shows_zero)
		fprintf(out, "%-18s%" PRIu64 "\n", label, count);
}

static void write_origin(const struct rs_file_header *header, FILE *out)
{
	text_line(out, "recording", header->name);
	fprintf(out, "%-18s%s%s%s\n", "format", layouts[header->layout],
		header->is_compressed ? ", compressed" : "",
		header->is_swapped ? ", big-endian" : "");
	count_line(out, "bytes", header->size, false);
	text_line(out, "written by", header->version);
	text_line(out, "host", header->hostname);
	text_line(out, "kernel", header->os_release);
	text_line(out, "architecture", header->arch);
	text_line(out, "cpu", header->cpu_description);
	for (size_t i = 0; i < header->command_count; i++) {
		fprintf(out, "%-*s", i ? 1 : 18, i ? "" : "command");
		rs_text_write(out, RS_SYNTAX_PLAIN, header->command[i]);
	}
	fputs(header->command_count ? "\n\n" : "\n", out);
}

static void write_snapshot(const struct rs_file_snapshot *snapshot, FILE *out)
{
	text_line(out, "trigger", snapshot->trigger);
	fprintf(out, "%-18s%.6f s\n", "triggered at", seconds(snapshot->trigger_time));
	fprintf(out, "%-18s%.3f s of %.3f s asked\n", "covers",
		seconds(snapshot->end_time - snapshot->start_time), seconds(snapshot->asked_ns));
	text_line(out, "less because", snapshot->why_less);
}

void summary_write_text(const struct summary *summary, FILE *out)
{
	const struct rs_file_header *header = rs_reader_header(summary->reader);
	const struct rs_file_tally *tally = rs_reader_tally(summary->reader);
	const struct rs_file_totals *totals = &summary->totals;
	write_origin(header, out);
	count_line(out, "samples", totals->samples, true);
	count_line(out, "period", totals->period, true);
	fprintf(out, "%-18s%.3f s\n", "duration", seconds(totals->last_time - totals->first_time));
	count_line(out, "lost", tally->lost, true);
	count_line(out, "throttled", tally->records[PERF_RECORD_THROTTLE], false);
	count_line(out, "truncated stacks", totals->truncated_stacks, true);
	count_line(out, "AUX bytes", tally->aux_bytes, false);
	count_line(out, "unknown records", tally->unknown_records, false);
	count_line(out, "unknown features", tally->unknown_features, false);
	text_line(out, "damaged", tally->damaged ? "yes" : "no");
	if (rs_reader_snapshot(summary->reader))
		write_snapshot(rs_reader_snapshot(summary->reader), out);
	fprintf(out, "\n%12s %20s  event\n", "samples", "period");
	for (size_t i = 0; i < header->event_count; i++) {
		fprintf(out, "%12" PRIu64 " %20" PRIu64 "  ", totals->event_samples[i],
			totals->event_periods[i]);
		rs_text_write(out, RS_SYNTAX_PLAIN, header->events[i].name);
		fputc('\n', out);
	}
}

static void json_text(FILE *out, const char *key, const char *text)
{
	fprintf(out, ",\n  \"%s\": ", key);
	rs_text_write(out, RS_SYNTAX_JSON, text);
}

static void json_count(FILE *out, const char *key, uint64_t count)
{
	fprintf(out, ",\n  \"%s\": %" PRIu64, key, count);
}

static void json_flag(FILE *out, const char *key, bool flag)
{
	fprintf(out, ",\n  \"%s\": %s", key, flag ? "true" : "false");
}

static void json_lists(const struct summary *summary, FILE *out)
{
	const struct rs_file_header *header = rs_reader_header(summary->reader);
	const struct rs_file_tally *tally = rs_reader_tally(summary->reader);
	fputs(",\n  \"command\": [", out);
	for (size_t i = 0; i < header->command_count; i++) {
		fputs(i ? ", " : "", out);
		rs_text_write(out, RS_SYNTAX_JSON, header->command[i]);
	}
	fputs("],\n  \"events\": [", out);
	for (size_t i = 0; i < header->event_count; i++) {
		fputs(i ? ",\n    {\"name\": " : "\n    {\"name\": ", out);
		rs_text_write(out, RS_SYNTAX_JSON, header->events[i].name);
		fprintf(out, ", \"samples\": %" PRIu64 ", \"period\": %" PRIu64 "}",
			summary->totals.event_samples[i], summary->totals.event_periods[i]);
	}
	fputs("\n  ],\n  \"records\": {", out);
	for (uint32_t type = 0, written = 0; type < RS_RECORD_TYPE_COUNT; type++)
		if (tally->records[type])
			fprintf(out, "%s\"%s\": %" PRIu64, written++ ? ", " : "",
				rs_record_name(type), tally->records[type]);
	fputc('}', out);
}

static void json_snapshot(const struct rs_file_snapshot *snapshot, FILE *out)
{
	fputs(",\n  \"snapshot\": {\"trigger\": ", out);
	rs_text_write(out, RS_SYNTAX_JSON, snapshot->trigger);
	fprintf(out,
		", \"trigger_time_s\": %.9f, \"asked_s\": %.9f, \"covered_s\": %.9f, "
		"\"why_less\": ",
		seconds(snapshot->trigger_time), seconds(snapshot->asked_ns),
		seconds(snapshot->end_time - snapshot->start_time));
	rs_text_write(out, RS_SYNTAX_JSON, snapshot->why_less);
	fputc('}', out);
}

void summary_write_json(const struct summary *summary, FILE *out)
{
	const struct rs_file_header *header = rs_reader_header(summary->reader);
	const struct rs_file_tally *tally = rs_reader_tally(summary->reader);
	const struct rs_file_totals *totals = &summary->totals;
	fprintf(out, "{\n  \"samples\": %" PRIu64, totals->samples);
	json_count(out, "period", totals->period);
	json_count(out, "lost", tally->lost);
	json_count(out, "truncated_stacks", totals->truncated_stacks);
	fprintf(out, ",\n  \"duration_s\": %.9f", seconds(totals->last_time - totals->first_time));
	json_flag(out, "damaged", tally->damaged);
	json_count(out, "throttled", tally->records[PERF_RECORD_THROTTLE]);
	json_count(out, "aux_bytes", tally->aux_bytes);
	json_count(out, "unknown_records", tally->unknown_records);
	json_count(out, "unknown_features", tally->unknown_features);
	json_text(out, "format", layouts[header->layout]);
	json_flag(out, "compressed", header->is_compressed);
	json_flag(out, "big_endian", header->is_swapped);
	json_text(out, "version", header->version);
	json_text(out, "hostname", header->hostname);
	json_text(out, "os_release", header->os_release);
	json_text(out, "arch", header->arch);
	json_lists(summary, out);
	if (rs_reader_snapshot(summary->reader))
		json_snapshot(rs_reader_snapshot(summary->reader), out);
	fputs("\n}\n", out);
}
