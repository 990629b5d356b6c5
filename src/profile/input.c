#include "profile/input.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/opts.h"

// Past this the one thread that reads cannot feed the others, and each still costs memory.
enum { MOST_DEFAULT_THREADS = 32, MOST_THREADS = 256 };

struct rs_error *rs_analysis_import(const struct rs_analysis_opts *given,
				    struct rs_analysis_opts *ret)
{
	RS_TRY(rs_opts_import(ret, given));
	if (ret->detail > RS_DETAIL_LINES)
		return rs_error_invalid("there is no level of detail %u", ret->detail);
	if (ret->threads > MOST_THREADS)
		return rs_error_invalid("%u threads are too many: the most is %d", ret->threads,
					MOST_THREADS);
	if (!ret->threads)
		ret->threads = RS_MIN(rs_usable_cpus(), MOST_DEFAULT_THREADS);
	return nullptr;
}

static void inspect_times(struct rs_recording *input)
{
	const uint64_t before_time = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID;
	const uint64_t after_time = PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU;
	const struct rs_file_event *events = input->header->events;
	input->is_uniform = true;
	for (size_t i = 0; i < input->header->event_count; i++) {
		const struct perf_event_attr *attr = events[i].attr;
		input->has_summaries |= attr->type == PERF_TYPE_SOFTWARE &&
					attr->config == PERF_COUNT_SW_BPF_OUTPUT;
		input->is_untimed |=
			!(attr->sample_type & PERF_SAMPLE_TIME) || !attr->sample_id_all;
		if ((attr->sample_type ^ events[0].attr->sample_type) & (before_time | after_time))
			input->is_uniform = false;
	}
}

static struct rs_error *load_stored_names(struct rs_recording *input)
{
	size_t count;
	const struct rs_file_build_id *ids = rs_reader_build_ids(input->reader, &count);
	for (size_t i = 0; i < count; i++)
		RS_TRY(rs_binaries_expect(input->binaries, ids[i].path, ids[i].bytes, ids[i].size));
	size_t size;
	const void *names = rs_reader_private(input->reader, RS_PRIVATE_NAMES, &size);
	struct rs_error *error = names ? rs_names_load(input->binaries, names, size) : nullptr;
	const void *chains = rs_reader_private(input->reader, RS_PRIVATE_STACKS, &size);
	if (chains && !error)
		error = rs_chains_decode(&input->packed_chains, chains, size);
	if (!error || rs_error_kind(error) == RS_ERROR_NO_MEMORY ||
	    (input->opts->flags & RS_ANALYSIS_STRICT))
		return error;
	rs_warn(input->opts->listener, rs_error_with_context(error, "%s", input->header->name));
	return nullptr;
}

static const char *or_null(const char *text)
{
	return *text ? text : nullptr;
}

static struct rs_error *open_binaries(struct rs_recording *input, const char *path,
				      struct rs_binaries *earlier)
{
	const struct rs_analysis_opts *opts = input->opts;
	const struct rs_file_header *header = input->header;
	struct rs_binaries_opts where = {
		.size = sizeof(where),
		.listener = opts->listener,
		.symfs = opts->symfs,
		.kallsyms = opts->kallsyms ? opts->kallsyms : or_null(header->kallsyms),
		.vmlinux = opts->vmlinux,
		.earlier = earlier,
	};
	RS_TRY(rs_binaries_new(&where, &input->binaries));

	const struct perf_event_attr *attr = header->events[0].attr;
	struct rs_origin origin = {
		.size = sizeof(origin),
		.hostname = or_null(header->hostname),
		.os_release = or_null(header->os_release),
		.monotonic = attr->use_clockid && attr->clockid == CLOCK_MONOTONIC,
	};
	struct stat status;
	if ((strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0 &&
	    (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
		origin.written_ns = rs_timespec_ns(status.st_mtim);
	RS_TRY(rs_binaries_set_origin(input->binaries, &origin));
	return header->can_rewind ? load_stored_names(input) : nullptr;
}

struct rs_error *rs_recording_open(const char *path, const struct rs_analysis_opts *opts,
				   struct rs_filter *filter, struct rs_binaries *earlier,
				   struct rs_recording **ret)
{
	RS_AUTO(rs_recording) *input = malloc(sizeof(*input));
	RS_TRY_ALLOC(input);
	*input = (struct rs_recording){ opts, filter, .lock = PTHREAD_MUTEX_INITIALIZER };
	struct rs_reader_opts reading = {
		.size = sizeof(reading),
		.listener = opts->listener,
		.counter_deltas = true,
		.guard_sigbus = opts->flags & RS_ANALYSIS_GUARD_SIGBUS,
	};
	RS_TRY(rs_reader_open(path, &reading, &input->reader));
	input->header = rs_reader_header(input->reader);
	inspect_times(input);
	RS_TRY(rs_filter_aim(filter, input->reader));
	RS_TRY(open_binaries(input, path, earlier));
	RS_TRY(rs_processes_new(input->binaries, &input->processes));
	*ret = RS_MOVE(input);
	return nullptr;
}

struct rs_error *rs_recording_finish(struct rs_recording *input)
{
	if (!input->header->can_rewind)
		RS_TRY(load_stored_names(input));
	if (input->opts->flags & RS_ANALYSIS_STRICT)
		return rs_reader_check_whole(input->reader);
	uint64_t lost = rs_reader_tally(input->reader)->lost;
	if (lost)
		rs_warn(input->opts->listener,
			rs_error_with_remedy(
				rs_error_corrupt("%s lacks %" PRIu64
						 " samples, which the kernel dropped",
						 input->header->name, lost),
				"record with larger rings (-m) or at a lower rate (-F)"));
	return nullptr;
}

void rs_recording_close(struct rs_recording *input)
{
	if (!input)
		return;
	rs_processes_free(input->processes);
	rs_binaries_free(input->binaries);
	rs_reader_close(input->reader);
	rs_chains_free(&input->packed_chains);
	rs_vec_free(&input->losses);
	rs_map_free(&input->cgroups);
	rs_arena_free(&input->arena);
	free(input);
}

uint64_t rs_recording_time(const struct rs_recording *input, const struct perf_event_header *record)
{
	if (input->is_uniform)
		return rs_record_time(input->header->events[0].attr, record);
	if (record->type == PERF_RECORD_SAMPLE) {
		struct rs_sample sample;
		return rs_reader_decode_sample(input->reader, record, &sample) ? sample.time : 0;
	}
	struct rs_record other;
	return rs_reader_decode_record(input->reader, record, &other) ? other.trailer.time : 0;
}

struct rs_error *rs_recording_add_cgroup(struct rs_recording *input,
					 const struct rs_cgroup_record *cgroup)
{
	RS_LOCKED(&input->lock);
	struct rs_map_entry *entry = rs_map_insert(&input->cgroups, cgroup->id);
	if (entry && !entry->pointer)
		entry->pointer = rs_arena_strdup(&input->arena, cgroup->path);
	RS_TRY_ALLOC(entry && entry->pointer);
	return nullptr;
}

const char *rs_recording_cgroup(struct rs_recording *input, uint64_t id)
{
	RS_LOCKED(&input->lock);
	return rs_map_pointer(&input->cgroups, id);
}
