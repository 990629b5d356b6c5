// The bodies of the feature sections that ringside writes.
#include <dirent.h>
#include <fcntl.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include "base/file.h"
#include "format/trace/data.h"
#include "format/write/state.h"

#define PMU_FOLDER "/sys/bus/event_source/devices"

static struct rs_buf *begin(struct rs_writer *writer, enum rs_feature feature)
{
	rs_set_feature(writer->feature_bits, feature);
	writer->features[feature].size = 0;
	return &writer->features[feature];
}

static void add_string(struct rs_buf *out, const char *text)
{
	size_t length = strlen(text), padded = rs_align_up(length + 1, 8);
	rs_buf_u32(out, padded);
	rs_buf_add(out, text, length);
	rs_buf_fill(out, 0, padded - length);
}

// Counts one more item in a body that starts with their number.
static struct rs_buf *next_item(struct rs_writer *writer, enum rs_feature feature)
{
	struct rs_buf *out = &writer->features[feature];
	if (!out->size)
		rs_buf_u32(begin(writer, feature), 0);
	if (!out->failed)
		++*(uint32_t *)out->bytes;
	return out;
}

void rs_features_of_command(struct rs_writer *writer, const char *const *command)
{
	for (; command && *command; command++)
		add_string(next_item(writer, RS_FEATURE_COMMAND), *command);
}

// Appends what follows "key<tabs>: " on a line of /proc/cpuinfo.
static bool add_cpu_fact(struct rs_buf *out, const char *cpuinfo, const char *key)
{
	const char *line = strstr(cpuinfo, key);
	const char *value = line ? strstr(line, ": ") : nullptr;
	if (value)
		rs_buf_add(out, value + 2, strcspn(value + 2, "\n"));
	return value;
}

static void describe_cpu(struct rs_writer *writer)
{
	// One short read: the kernel then visits only the first CPU.
	char cpuinfo[512] = "";
	RS_AUTO_CLOSE int fd = open("/proc/cpuinfo", O_RDONLY | O_CLOEXEC);
	if (fd < 0 || read(fd, cpuinfo, sizeof(cpuinfo) - 1) <= 0)
		return;
	RS_AUTO_BUF text = {};
	if (add_cpu_fact(&text, cpuinfo, "\nmodel name\t"))
		add_string(begin(writer, RS_FEATURE_CPU_DESCRIPTION), rs_buf_string(&text));
	static const char *const parts[] = { "\nvendor_id\t", "\ncpu family\t", "\nmodel\t",
					     "\nstepping\t" };
	text.size = 0;
	for (size_t i = 0; i < RS_COUNT_OF(parts); i++) {
		rs_buf_text(&text, i ? "," : "");
		if (!add_cpu_fact(&text, cpuinfo, parts[i]))
			return;
	}
	add_string(begin(writer, RS_FEATURE_CPU_ID), rs_buf_string(&text));
}

static void describe_pmus(struct rs_writer *writer)
{
	DIR *folder = opendir(PMU_FOLDER);
	if (!folder)
		return;
	for (struct dirent *entry; (entry = readdir(folder));) {
		int64_t type;
		if (entry->d_name[0] == '.' ||
		    !rs_read_number(&type, PMU_FOLDER "/%s/type", entry->d_name))
			continue;
		struct rs_buf *out = next_item(writer, RS_FEATURE_PMU_MAPPINGS);
		rs_buf_u32(out, type);
		add_string(out, entry->d_name);
	}
	closedir(folder);
}

void rs_features_of_machine(struct rs_writer *writer)
{
	struct utsname system = {};
	uname(&system);
	add_string(begin(writer, RS_FEATURE_HOSTNAME), system.nodename);
	add_string(begin(writer, RS_FEATURE_OS_RELEASE), system.release);
	add_string(begin(writer, RS_FEATURE_VERSION), "ringside " RS_VERSION);
	add_string(begin(writer, RS_FEATURE_ARCH), system.machine);
	struct rs_buf *counts = begin(writer, RS_FEATURE_CPU_COUNTS);
	rs_buf_u32(counts, get_nprocs_conf());
	rs_buf_u32(counts, get_nprocs());
	struct sysinfo memory;
	if (sysinfo(&memory) == 0)
		rs_buf_u64(begin(writer, RS_FEATURE_TOTAL_MEMORY),
			   (uint64_t)memory.totalram * memory.mem_unit / RS_KIB);
	describe_cpu(writer);
	describe_pmus(writer);
}

static void describe_clock(struct rs_writer *writer, clockid_t clock)
{
	struct timespec resolution;
	if (clock_getres(clock, &resolution) != 0)
		return;
	rs_buf_u64(begin(writer, RS_FEATURE_CLOCK_RESOLUTION), resolution.tv_nsec);
	struct rs_buf *out = begin(writer, RS_FEATURE_CLOCK_DATA);
	rs_buf_u32(out, 1);
	rs_buf_u32(out, clock);
	rs_buf_u64(out, rs_clock_ns(CLOCK_REALTIME));
	rs_buf_u64(out, rs_clock_ns(clock));
}

void rs_features_of_events(struct rs_writer *writer, const struct rs_file_event *events)
{
	for (size_t i = 0; i < writer->event_count; i++) {
		if (events[i].attr->sample_type & PERF_SAMPLE_BRANCH_STACK)
			begin(writer, RS_FEATURE_BRANCH_STACK);
		if (events[i].trace_format)
			begin(writer, RS_FEATURE_TRACING_DATA);
		if (events[i].group_size < 2)
			continue;
		struct rs_buf *out = next_item(writer, RS_FEATURE_GROUPS);
		add_string(out, events[i].group_name ? events[i].group_name : "{anon_group}");
		rs_buf_u32(out, i);
		rs_buf_u32(out, events[i].group_size);
	}
	rs_tracing_data_encode(&writer->features[RS_FEATURE_TRACING_DATA], events,
			       writer->event_count);
	if (events->attr->use_clockid)
		describe_clock(writer, events->attr->clockid);
	if (writer->zstd_level)
		rs_features_of_compression(writer);
}

void rs_features_of_compression(struct rs_writer *writer)
{
	// Version, method, level, ratio (not measured), and the largest unpacked frame.
	uint32_t body[] = { 0, 1, rs_writer_level(writer), 0, RS_FRAME_INPUT_MAX };
	rs_buf_add(begin(writer, RS_FEATURE_COMPRESSED), body, sizeof(body));
}

void rs_features_of_names(struct rs_writer *writer, bool all_ids)
{
	struct rs_buf *out = begin(writer, RS_FEATURE_EVENT_NAMES);
	rs_buf_u32(out, writer->event_count);
	rs_buf_u32(out, writer->attr_size);
	for (size_t i = 0; i < writer->event_count; i++) {
		const struct rs_written_event *event = &writer->events[i];
		size_t id_count = all_ids ? event->ids.count : 1;
		rs_buf_add(out, &event->any, writer->attr_size);
		rs_buf_u32(out, id_count);
		add_string(out, event->name);
		rs_buf_add(out, event->ids.items, id_count * sizeof(uint64_t));
	}
}

static void add_build_id(struct rs_buf *out, const struct rs_file_build_id *id)
{
	uint16_t mode = id->is_kernel ? PERF_RECORD_MISC_KERNEL : PERF_RECORD_MISC_USER;
	uint8_t size = RS_MIN(id->size, RS_BUILD_ID_MAX);
	size_t start = rs_begin_record(out, RS_RECORD_BUILD_ID, mode | RS_MISC_BUILD_ID_SIZE);
	rs_buf_u32(out, -1); // The host, not a guest.
	rs_buf_add(out, id->bytes, size);
	rs_buf_fill(out, 0, RS_BUILD_ID_MAX - size);
	rs_buf_add(out, (uint8_t[4]){ size }, 4);
	rs_buf_add(out, id->path, strlen(id->path) + 1);
	rs_end_record(out, start);
}

void rs_add_private_header(struct rs_buf *out)
{
	rs_buf_text(out, RS_PRIVATE_MAGIC);
	rs_buf_u64(out, RS_PRIVATE_VERSION);
}

void rs_add_private_part(struct rs_buf *out, enum rs_private_tag tag, const void *bytes,
			 size_t size)
{
	if (!bytes)
		return;
	rs_buf_u64(out, tag);
	rs_buf_u64(out, size);
	rs_buf_add(out, bytes, size);
	rs_buf_fill(out, 0, -size % 8);
}

void rs_features_of_ending(struct rs_writer *writer, const struct rs_writer_ending *ending)
{
	struct rs_buf *out = begin(writer, RS_FEATURE_BUILD_ID);
	for (size_t i = 0; i < ending->build_id_count; i++)
		add_build_id(out, &ending->build_ids[i]);
	if (ending->account && ending->account->last_time) {
		out = begin(writer, RS_FEATURE_SAMPLE_TIME);
		rs_buf_u64(out, ending->account->first_time);
		rs_buf_u64(out, ending->account->last_time);
	}
	if (writer->aux_index.count) {
		out = begin(writer, RS_FEATURE_AUXTRACE);
		rs_buf_u64(out, writer->aux_index.count);
		rs_buf_add(out, writer->aux_index.items,
			   writer->aux_index.count * sizeof(struct rs_section));
	}
	out = begin(writer, RS_FEATURE_PRIVATE);
	rs_add_private_header(out);
	rs_add_private_part(out, RS_PRIVATE_ACCOUNT, ending->account, sizeof(*ending->account));
	rs_add_private_part(out, RS_PRIVATE_SNAPSHOT, ending->snapshot, sizeof(*ending->snapshot));
	rs_add_private_part(out, RS_PRIVATE_NAMES, ending->names, ending->names_size);
}

struct rs_error *rs_features_check(const struct rs_writer *writer)
{
	for (unsigned feature = 0; feature < RS_FEATURE_COUNT; feature++)
		RS_TRY(rs_buf_check(&writer->features[feature]));
	return nullptr;
}
