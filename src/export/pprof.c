// pprof's gzipped profile.proto.
#define ZLIB_CONST
#include <stdio.h>
#include <zlib.h>

#include "base/error.h"
#include "export/formats.h"
#include "export/pprof.pb-c.h"
#include "export/protobuf.h"
#include "export/writing.h"
#include "profile/sums/stacks.h"

enum {
	MOST_LABELS = 7,
	CONTAINER_ID_LENGTH = 64,
	GZIP_WINDOW_BITS = 15 + 16,
	DEFAULT_MEMORY_LEVEL = 8
};

// A location is a frame with those inlined into it, so it can cover several nodes of a stack.
struct step {
	uint32_t location; // 0 until it is known.
	uint32_t callers;
};

struct writer {
	const struct rs_profile *profile;
	FILE *out;
	uint64_t unix_start_ns;
	z_stream gzip;
	struct rs_buf packed;
	struct rs_strings strings;
	struct rs_intern functions, locations;
	struct step *steps; // By stack.
	uint32_t *columns;  // By event: where its count and period are among the values.
	RS_VEC(int64_t) values;
	RS_VEC(uint64_t) chain;
	rs_path path;
	RS_VEC(RsPprof__Line) lines;
	RS_VEC(RsPprof__Line *) line_pointers;
	const struct rs_profile_sum *labelled; // The sum that `labels` were made for.
	RsPprof__Label labels[MOST_LABELS], *label_pointers[MOST_LABELS];
	size_t label_count;
};

static void free_writer(struct writer *writer)
{
	deflateEnd(&writer->gzip);
	rs_buf_free(&writer->packed);
	rs_strings_free(&writer->strings);
	rs_intern_free(&writer->functions);
	rs_intern_free(&writer->locations);
	free(writer->steps);
	free(writer->columns);
	rs_vec_free(&writer->values);
	rs_vec_free(&writer->chain);
	rs_vec_free(&writer->path);
	rs_vec_free(&writer->lines);
	rs_vec_free(&writer->line_pointers);
}

#define EMIT(writer, field, element)                                                               \
	do {                                                                                       \
		RsPprof__Profile piece = RS_PPROF__PROFILE__INIT;                                  \
		RS_ONLY(piece, field, element);                                                    \
		rs_buf_protobuf(&(writer)->packed, &piece.base);                                   \
	} while (0)

static struct rs_error *compress_packed(struct writer *writer, int flush)
{
	RS_TRY(rs_buf_check(&writer->packed));
	z_stream *gzip = &writer->gzip;
	gzip->next_in = (const Bytef *)writer->packed.bytes;
	gzip->avail_in = (uInt)writer->packed.size;
	do {
		char room[32 * RS_KIB];
		gzip->next_out = (Bytef *)room;
		gzip->avail_out = sizeof(room);
		deflate(gzip, flush); // With a sound stream, it can only ask for more room.
		struct rs_buf piece = { .bytes = room, .size = sizeof(room) - gzip->avail_out };
		RS_TRY(rs_buf_flush(&piece, writer->out));
	} while (gzip->avail_out == 0);
	writer->packed.size = 0;
	return nullptr;
}

static int64_t string(struct writer *writer, const char *text)
{
	return rs_strings_add(&writer->strings, text);
}

// pprof keeps the file in the function, so code from an included file is a function of its own.
static uint32_t function_of(struct writer *writer, const struct rs_profile_frame *frame)
{
	const struct rs_profile_function *function = &writer->profile->functions[frame->function];
	int64_t key[] = { frame->function,
			  string(writer, *frame->file ? frame->file : function->file) };
	size_t known = writer->functions.keys.count;
	uint32_t id = rs_intern_add(&writer->functions, key, sizeof(key));
	writer->packed.failed |= id == RS_INTERN_NONE;
	if (id == known) {
		RsPprof__Function message = RS_PPROF__FUNCTION__INIT;
		message.id = id + 1;
		message.name = string(writer, function->name);
		message.filename = key[1];
		EMIT(writer, function, &message);
	}
	return id + 1;
}

static struct rs_error *emit_location(struct writer *writer, uint32_t id)
{
	const struct rs_profile *profile = writer->profile;
	const rs_path *path = &writer->path;
	RS_TRY_ALLOC(rs_vec_reserve(&writer->lines, path->count) &&
		     rs_vec_reserve(&writer->line_pointers, path->count));
	RsPprof__Location message = RS_PPROF__LOCATION__INIT;
	for (size_t i = 0; i < path->count; i++) {
		const struct rs_profile_frame *frame = &profile->frames[path->items[i]];
		RsPprof__Line *line = writer->line_pointers.items[i] = &writer->lines.items[i];
		*line = (RsPprof__Line)RS_PPROF__LINE__INIT;
		line->function_id = function_of(writer, frame);
		line->line = frame->line;
		message.mapping_id = profile->functions[frame->function].binary + 1;
		message.address = frame->address;
	}
	message.id = id;
	message.line = writer->line_pointers.items;
	message.n_line = path->count;
	EMIT(writer, location, &message);
	return nullptr;
}

static struct rs_error *learn_step(struct writer *writer, uint32_t stack)
{
	const struct rs_profile *profile = writer->profile;
	uint32_t callers = profile->stacks[rs_stack_out_of_line(profile, stack)].parent;
	RS_TRY_ALLOC(rs_path_trace(&writer->path, profile, stack, callers));
	size_t known = writer->locations.keys.count;
	uint32_t id = rs_intern_add(&writer->locations, writer->path.items,
				    writer->path.count * sizeof(*writer->path.items));
	RS_TRY_ALLOC(id != RS_INTERN_NONE);
	writer->steps[stack] = (struct step){ id + 1, callers };
	return id == known ? emit_location(writer, id + 1) : nullptr;
}

static void add_label(struct writer *writer, const char *key, const char *text)
{
	if (!*text)
		return;
	RsPprof__Label *label = &writer->labels[writer->label_count];
	*label = (RsPprof__Label)RS_PPROF__LABEL__INIT;
	label->key = string(writer, key);
	label->str = string(writer, text);
	writer->label_pointers[writer->label_count++] = label;
}

// Docker, containerd, CRI-O and Podman all put a container's id in the path of its cgroup.
static const char *find_container(const char *cgroup)
{
	const char *found = "";
	for (const char *at = cgroup; *at;) {
		size_t length = strspn(at, "0123456789abcdef");
		if (length == CONTAINER_ID_LENGTH)
			found = at;
		at += length ? length : 1;
	}
	return found;
}

static void make_labels(struct writer *writer, const struct rs_profile_sum *sum)
{
	const struct rs_profile *profile = writer->profile;
	const struct rs_profile_thread *thread = &profile->threads[sum->thread];
	const char *cgroup = sum->cgroup == RS_NONE ? "" : profile->cgroups[sum->cgroup];
	char text[CONTAINER_ID_LENGTH + 1];
	writer->labelled = sum;
	writer->label_count = 0;
	add_label(writer, "comm", thread->comm);
	snprintf(text, sizeof(text), "%d", thread->pid);
	add_label(writer, "pid", text);
	snprintf(text, sizeof(text), "%d", thread->tid);
	add_label(writer, "tid", text);
	add_label(writer, "host", profile->hostname);
	add_label(writer, "cgroup", cgroup);
	snprintf(text, sizeof(text), "%.*s", CONTAINER_ID_LENGTH, find_container(cgroup));
	add_label(writer, "container", text);
	add_label(writer, "state",
		  profile->events[sum->event].wall ? rs_state_name(sum->state) : "");
}

static struct rs_error *emit_sample(struct writer *writer, const struct rs_profile_sum *sum)
{
	writer->chain.count = 0;
	for (uint32_t at = sum->stack; at != RS_NONE; at = writer->steps[at].callers) {
		if (!writer->steps[at].location)
			RS_TRY(learn_step(writer, at));
		RS_TRY_ALLOC(rs_vec_push(&writer->chain, writer->steps[at].location));
	}
	const struct rs_profile_sum *last = writer->labelled;
	if (!last || last->event != sum->event || last->thread != sum->thread ||
	    last->cgroup != sum->cgroup || last->state != sum->state)
		make_labels(writer, sum);

	int64_t *pair = &writer->values.items[writer->columns[sum->event]];
	pair[0] = (int64_t)sum->count;
	pair[1] = (int64_t)sum->period;
	RsPprof__Sample message = RS_PPROF__SAMPLE__INIT;
	message.location_id = writer->chain.items;
	message.n_location_id = writer->chain.count;
	message.value = writer->values.items;
	message.n_value = writer->values.count;
	message.label = writer->label_pointers;
	message.n_label = writer->label_count;
	EMIT(writer, sample, &message);
	pair[0] = pair[1] = 0;
	return writer->packed.size < 256 * RS_KIB ? nullptr : compress_packed(writer, Z_NO_FLUSH);
}

static RsPprof__ValueType emit_type(struct writer *writer, const char *name, enum rs_unit unit)
{
	RsPprof__ValueType type = RS_PPROF__VALUE_TYPE__INIT;
	type.type = string(writer, name);
	type.unit = string(writer, unit == RS_UNIT_NANOSECONDS ? "nanoseconds" : "count");
	EMIT(writer, sample_type, &type);
	return type;
}

// The first event gets the names that back ends know from Go's profiles.
static struct rs_error *emit_event(struct writer *writer, uint32_t index, bool is_first)
{
	const struct rs_profile_event *event = &writer->profile->events[index];
	writer->columns[index] = (uint32_t)writer->values.count;
	RS_TRY_ALLOC(rs_vec_push(&writer->values, 0) && rs_vec_push(&writer->values, 0));
	if (!is_first) {
		RS_AUTO_BUF name = {};
		rs_buf_printf(&name, "%s_samples", event->name);
		emit_type(writer, rs_buf_string(&name), RS_UNIT_COUNT);
		emit_type(writer, event->name, event->unit);
		return rs_buf_check(&name);
	}
	bool is_cpu = event->unit == RS_UNIT_NANOSECONDS && strstr(event->name, "-clock");
	emit_type(writer, "samples", RS_UNIT_COUNT);
	RsPprof__ValueType type = emit_type(writer,
					    event->wall ? "wall"
					    : is_cpu    ? "cpu"
							: event->name,
					    event->unit);
	RsPprof__Profile piece = RS_PPROF__PROFILE__INIT;
	piece.period_type = &type;
	piece.period = event->count ? (int64_t)(event->period / event->count) : 0;
	piece.default_sample_type = type.type;
	piece.time_nanos = (int64_t)writer->unix_start_ns;
	piece.duration_nanos = (int64_t)(writer->profile->end_ns - writer->profile->start_ns);
	rs_buf_protobuf(&writer->packed, &piece.base);
	return nullptr;
}

// Addresses are file offsets, so each mapping starts at 0. It claims all symbolic information, or
// pprof would replace ours with that of whatever file now has the path.
static void emit_mapping(struct writer *writer, uint32_t index)
{
	const struct rs_profile_binary *binary = &writer->profile->binaries[index];
	RsPprof__Mapping message = RS_PPROF__MAPPING__INIT;
	message.id = index + 1;
	message.memory_limit = UINT64_MAX;
	message.filename = string(writer, *binary->path ? binary->path : binary->name);
	message.build_id = string(writer, binary->build_id);
	message.has_functions = message.has_filenames = true;
	message.has_line_numbers = message.has_inline_frames = true;
	EMIT(writer, mapping, &message);
}

// Readers take the first mapping for the program, so libraries and the kernel come later.
static void emit_mappings(struct writer *writer)
{
	for (int programs = 1; programs >= 0; programs--) {
		for (uint32_t i = 0; i < writer->profile->binary_count; i++) {
			const char *name = writer->profile->binaries[i].name;
			if ((name[0] != '[' && !strstr(name, ".so")) == programs)
				emit_mapping(writer, i);
		}
	}
}

struct rs_error *rs_export_pprof(const struct rs_export_job *job)
{
	const struct rs_profile *profile = job->profile;
	[[gnu::cleanup(free_writer)]] struct writer writer = {
		.profile = profile, .out = job->out, .unix_start_ns = job->opts->unix_start_ns
	};
	RS_TRY_ALLOC(deflateInit2(&writer.gzip, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW_BITS,
				  DEFAULT_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK);
	RS_TRY_ALLOC(writer.steps = calloc(profile->stack_count + 1, sizeof(*writer.steps)));
	RS_TRY_ALLOC(writer.columns = calloc(profile->event_count + 1, sizeof(*writer.columns)));
	string(&writer, ""); // The format wants it first.
	if (job->opts->title)
		EMIT(&writer, comment, string(&writer, job->opts->title));

	for (uint32_t i = 0; i < profile->event_count; i++)
		if (i == job->event || profile->events[i].count)
			RS_TRY(emit_event(&writer, i, i == job->event));
	emit_mappings(&writer);
	for (size_t i = 0; i < profile->sum_count; i++)
		RS_TRY(emit_sample(&writer, &profile->sums[i]));
	RS_TRY(rs_buf_check(&writer.strings.scratch));
	RS_VEC_EACH (text, &writer.strings.table.keys)
		EMIT(&writer, string_table, (char *)text->bytes);
	return compress_packed(&writer, Z_FINISH);
}
