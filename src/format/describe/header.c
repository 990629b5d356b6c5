// A recording's headers, in the lines and the order that `perf report --header-only` has.
#include <inttypes.h>
#include <ringside/describe.h>

#include "format/describe/attr.h"
#include "format/read/state.h"

static bool has(const struct rs_reader *reader, enum rs_feature feature)
{
	return rs_has_feature(reader->feature_bits, feature);
}

static void print_text(FILE *out, const char *before, const char *text, const char *after)
{
	fputs(before, out);
	rs_text_write(out, RS_SYNTAX_PLAIN, text);
	fputs(after, out);
}

static void print_string(FILE *out, struct rs_cursor text)
{
	char copy[256];
	snprintf(copy, sizeof(copy), "%.*s", (int)text.left, text.at);
	rs_text_write(out, RS_SYNTAX_PLAIN, copy);
}

static void print_place(const struct rs_reader *reader, FILE *out)
{
	char date[32] = "";
	time_t written = reader->header.written_ns / RS_NS_PER_S;
	struct rs_section data = reader->disk.data;
	fprintf(out, "# ========\n# captured on    : %s", ctime_r(&written, date) ? date : "\n");
	fprintf(out, "# header version : 1\n# data offset    : %" PRIu64 "\n", data.offset);
	fprintf(out, "# data size      : %" PRIu64 "\n# feat offset    : %" PRIu64 "\n", data.size,
		data.offset + data.size);
}

static void print_machine(const struct rs_reader *reader, FILE *out)
{
	const struct rs_file_header *header = &reader->header;
	if (has(reader, RS_FEATURE_HOSTNAME))
		print_text(out, "# hostname : ", header->hostname, "\n");
	if (has(reader, RS_FEATURE_OS_RELEASE))
		print_text(out, "# os release : ", header->os_release, "\n");
	if (has(reader, RS_FEATURE_VERSION))
		print_text(out, "# perf version : ", header->version, "\n");
	if (has(reader, RS_FEATURE_ARCH))
		print_text(out, "# arch : ", header->arch, "\n");
	if (has(reader, RS_FEATURE_CPU_COUNTS))
		fprintf(out, "# nrcpus online : %" PRIu32 "\n# nrcpus avail : %" PRIu32 "\n",
			header->cpus_online, header->cpus_available);
	if (has(reader, RS_FEATURE_CPU_DESCRIPTION))
		print_text(out, "# cpudesc : ", header->cpu_description, "\n");
	if (has(reader, RS_FEATURE_CPU_ID))
		print_text(out, "# cpuid : ", header->cpu_id, "\n");
	if (has(reader, RS_FEATURE_TOTAL_MEMORY))
		fprintf(out, "# total memory : %" PRIu64 " kB\n", header->memory_kib);
	if (!header->command_count)
		return;
	fputs("# cmdline : ", out);
	for (size_t i = 0; i < header->command_count; i++)
		print_text(out, "", header->command[i], " ");
	fputc('\n', out);
}

static void print_event(const struct rs_file_event *event, FILE *out)
{
	print_text(out, "# event : name = ", event->name, ", ");
	for (size_t i = 0; i < event->id_count; i++)
		fprintf(out, "%s %" PRIu64, i ? "," : ", id = {", event->ids[i]);
	if (event->id_count)
		fputs(" }", out);
	rs_describe_attr((const union rs_any_attr *)event->attr, out);
	fputc('\n', out);
}

static void print_pmus(const struct rs_reader *reader, FILE *out)
{
	struct rs_cursor in = rs_feature_body(reader, RS_FEATURE_PMU_MAPPINGS);
	uint32_t count = rs_cursor_u32(&in);
	for (uint32_t i = 0; i < count && in.left; i++) {
		uint32_t type = rs_cursor_u32(&in);
		fputs(i ? ", " : "# pmu mappings: ", out);
		print_string(out, rs_feature_string(&in));
		fprintf(out, " = %" PRIu32 "%s", type, i + 1 < count && in.left ? "" : "\n");
	}
}

static void print_group(const struct rs_file_event *leader, FILE *out)
{
	print_text(out, "# group: ", leader->group_name ? leader->group_name : "", "{");
	for (uint32_t i = 0; i < leader->group_size; i++)
		print_text(out, i ? "," : "", leader[i].name, "");
	fputs("}\n", out);
}

static void print_times(const struct rs_reader *reader, FILE *out)
{
	const struct rs_file_header *header = &reader->header;
	if (!has(reader, RS_FEATURE_SAMPLE_TIME))
		return;
	const uint64_t times[] = { header->first_time, header->last_time };
	for (size_t i = 0; i < RS_COUNT_OF(times); i++)
		fprintf(out, "# time of %s sample : %" PRIu64 ".%06" PRIu64 "\n",
			i ? "last" : "first", times[i] / RS_NS_PER_S,
			times[i] % RS_NS_PER_S / RS_NS_PER_US);
	fprintf(out, "# sample duration : %10.3f ms\n",
		(double)(times[1] - times[0]) / RS_NS_PER_MS);
}

static void print_compression(const struct rs_reader *reader, FILE *out)
{
	struct rs_cursor in = rs_feature_body(reader, RS_FEATURE_COMPRESSED);
	rs_cursor_u64(&in); // The version and the method.
	uint32_t level = rs_cursor_u32(&in), ratio = rs_cursor_u32(&in);
	if (!in.overrun)
		fprintf(out, "# compressed : Zstd, level = %" PRIu32 ", ratio = %" PRIu32 "\n",
			level, ratio);
}

static void print_capabilities(struct rs_cursor pmu, struct rs_cursor in, FILE *out)
{
	uint32_t count = rs_cursor_u32(&in);
	if (!count)
		return;
	fputs("# ", out);
	print_string(out, pmu);
	for (uint32_t i = 0; i < count && in.left; i++) {
		fputs(i ? ", " : " pmu capabilities: ", out);
		print_string(out, rs_feature_string(&in));
		fputc('=', out);
		print_string(out, rs_feature_string(&in));
	}
	fputc('\n', out);
}

static void print_all_capabilities(const struct rs_reader *reader, FILE *out)
{
	print_capabilities(rs_cursor_over("cpu", 3),
			   rs_feature_body(reader, RS_FEATURE_CPU_PMU_CAPS), out);
	struct rs_cursor in = rs_feature_body(reader, RS_FEATURE_PMU_CAPS);
	for (uint32_t pmus = rs_cursor_u32(&in); pmus && in.left; pmus--) {
		struct rs_cursor pairs = in; // The PMU's name follows them.
		for (uint64_t left = rs_cursor_u32(&in) * UINT64_C(2); left && in.left; left--)
			rs_feature_string(&in);
		print_capabilities(rs_feature_string(&in), pairs, out);
	}
}

static void print_clock(const struct rs_file_header *header, FILE *out)
{
	if (header->wall_clock_ns)
		fprintf(out,
			"# reference time: %.6f (TOD) = %" PRIu64 ".%09" PRIu64 " (clockid %d)\n",
			(double)header->wall_clock_ns / RS_NS_PER_S,
			header->sample_clock_ns / RS_NS_PER_S,
			header->sample_clock_ns % RS_NS_PER_S, header->clock_id);
}

void rs_describe_header(const struct rs_reader *reader, FILE *out)
{
	print_place(reader, out);
	print_machine(reader, out);
	RS_VEC_EACH (event, &reader->events)
		print_event(event, out);
	if (has(reader, RS_FEATURE_BRANCH_STACK))
		fputs("# contains samples with branch stack\n", out);
	print_pmus(reader, out);
	RS_VEC_EACH (event, &reader->events)
		if (event->group_size > 1)
			print_group(event, out);
	if (has(reader, RS_FEATURE_AUXTRACE))
		fputs("# contains AUX area data (e.g. instruction trace)\n", out);
	if (has(reader, RS_FEATURE_STAT))
		fputs("# contains stat data\n", out);
	print_times(reader, out);
	print_compression(reader, out);
	print_all_capabilities(reader, out);
	print_clock(&reader->header, out);
	fputs("# ========\n#\n", out);
}
