// The writer's handle: its events and their ids, and the records that bypass batches.
#include <zstd.h>

#include "base/error.h"
#include "base/opts.h"
#include "format/write/state.h"

static struct rs_error *create(const struct rs_writer_opts *theirs, struct rs_writer **ret)
{
	struct rs_writer_opts opts;
	RS_TRY(rs_opts_import(&opts, theirs));
	if (opts.zstd_level < 0 || opts.zstd_level > ZSTD_maxCLevel())
		return rs_error_invalid("the compression level must be from 1 to %d",
					ZSTD_maxCLevel());
	struct rs_writer *writer = calloc(1, sizeof(*writer));
	RS_TRY_ALLOC(writer);
	writer->output.fd = -1;
	writer->zstd_level = opts.zstd_level;
	pthread_mutex_init(&writer->output.lock, nullptr);
	pthread_rwlock_init(&writer->lock, nullptr);
	rs_features_of_command(writer, opts.command);
	*ret = writer;
	return nullptr;
}

struct rs_error *rs_writer_open(const char *path, const struct rs_writer_opts *opts,
				struct rs_writer **ret)
{
	RS_AUTO(rs_writer) *writer = nullptr;
	RS_TRY(create(opts, &writer));
	RS_TRY(rs_output_open(&writer->output, path));
	*ret = RS_MOVE(writer);
	return nullptr;
}

struct rs_error *rs_writer_open_fd(int fd, const char *name, const struct rs_writer_opts *opts,
				   struct rs_writer **ret)
{
	RS_AUTO(rs_writer) *writer = nullptr;
	RS_TRY(create(opts, &writer));
	RS_TRY(rs_output_adopt(&writer->output, fd, name));
	*ret = RS_MOVE(writer);
	return nullptr;
}

void rs_writer_close(struct rs_writer *writer)
{
	if (!writer)
		return;
	for (size_t i = 0; i < writer->event_count; i++) {
		free(writer->events[i].name);
		rs_vec_free(&writer->events[i].ids);
	}
	for (unsigned feature = 0; feature < RS_FEATURE_COUNT; feature++)
		rs_buf_free(&writer->features[feature]);
	free(writer->events);
	rs_map_free(&writer->aliases);
	rs_vec_free(&writer->aux_index);
	rs_output_close(&writer->output);
	pthread_rwlock_destroy(&writer->lock);
	free(writer);
}

static bool add_id(struct rs_writer *writer, struct rs_written_event *event, uint64_t id)
{
	if (!rs_vec_push(&event->ids, id))
		return false;
	bool is_listed = !writer->data_offset && event->ids.count <= RS_IDS_IN_PREAMBLE;
	if (is_listed || writer->event_count == 1) // With one event, readers ignore ids.
		return true;
	struct rs_map_entry *alias = rs_map_insert(&writer->aliases, id);
	if (!alias)
		return false;
	alias->value = event->ids.items[0];
	writer->has_aliases = true;
	return true;
}

struct rs_error *rs_writer_add_ids(struct rs_writer *writer, size_t event, const uint64_t *ids,
				   size_t count)
{
	if (event >= writer->event_count)
		return rs_error_invalid("the recording has no event %zu", event);
	bool added = true;
	pthread_rwlock_wrlock(&writer->lock);
	for (size_t i = 0; added && i < count; i++)
		added = add_id(writer, &writer->events[event], ids[i]);
	pthread_rwlock_unlock(&writer->lock);
	return added ? nullptr : rs_error_no_memory();
}

static struct rs_error *check_event(const struct rs_file_event *event, size_t count)
{
	const struct perf_event_attr *attr = event->attr;
	if (!event->name)
		return rs_error_invalid("an event needs a name");
	if (attr->type == PERF_TYPE_TRACEPOINT && !event->trace_format)
		return rs_error_invalid("the tracepoint %s needs its format text", event->name);
	if (count > 1 && !(attr->sample_id_all && attr->sample_type & PERF_SAMPLE_IDENTIFIER))
		return rs_error_invalid("%s is one of several events, so it needs "
					"PERF_SAMPLE_IDENTIFIER and sample_id_all",
					event->name);
	return nullptr;
}

static struct rs_error *copy_event(struct rs_writer *writer, size_t index,
				   const struct rs_file_event *event)
{
	RS_TRY(check_event(event, writer->event_count));
	struct rs_written_event *copy = &writer->events[index];
	size_t size = RS_MAX(event->attr->size, sizeof(*event->attr));
	memcpy(&copy->any, event->attr, RS_MIN(size, sizeof(copy->any)));
	// perf 6.1 refuses a larger attr than it knows, even if the rest is zero.
	for (size_t word = writer->attr_size / 8; word < RS_COUNT_OF(copy->any.words); word++)
		if (copy->any.words[word])
			writer->attr_size = (word + 1) * 8;
	RS_TRY_ALLOC(copy->name = strdup(event->name));
	// Names are matched to events by id, so each needs one.
	uint64_t made_up = (UINT64_C(1) << 62) + index;
	return event->id_count ? rs_writer_add_ids(writer, index, event->ids, event->id_count)
			       : rs_writer_add_ids(writer, index, &made_up, 1);
}

struct rs_error *rs_writer_start(struct rs_writer *writer, const struct rs_file_event *events,
				 size_t count)
{
	if (writer->events || !count || count > RS_MAX_EVENTS)
		return rs_error_invalid("a recording starts once, with 1 to %d events",
					RS_MAX_EVENTS);
	RS_TRY_ALLOC(writer->events = calloc(count, sizeof(*writer->events)));
	writer->event_count = count;
	writer->attr_size = PERF_ATTR_SIZE_VER7;
	for (size_t i = 0; i < count; i++)
		RS_TRY(copy_event(writer, i, &events[i]));
	for (size_t i = 0; i < count; i++)
		writer->events[i].any.attr.size = writer->attr_size;
	rs_features_of_machine(writer);
	rs_features_of_events(writer, events);
	rs_features_of_names(writer, false);
	RS_TRY(rs_features_check(writer));
	return rs_write_preamble(writer);
}

struct rs_error *rs_writer_append(struct rs_writer *writer, const void *records, size_t size)
{
	return rs_output_records(&writer->output, records, size);
}

struct rs_error *rs_writer_end_round(struct rs_writer *writer)
{
	struct perf_event_header marker = { RS_RECORD_FINISHED_ROUND, 0, sizeof(marker) };
	return rs_writer_append(writer, &marker, sizeof(marker));
}

struct rs_error *rs_writer_append_aux(struct rs_writer *writer, const struct rs_aux_data *data)
{
	size_t size = data->sizes[0] + data->sizes[1];
	uint64_t zeros = 0;
	struct {
		struct perf_event_header header;
		uint64_t size, offset, reference;
		uint32_t ring_index, tid, cpu, padding;
	} record = {
		.header = { RS_RECORD_AUXTRACE, 0, sizeof(record) },
		.size = rs_align_up(size, 8),
		.offset = data->offset,
		.reference = data->reference,
		.ring_index = data->ring_index,
		.tid = data->tid,
		.cpu = data->cpu,
	};
	struct iovec pieces[] = { { &record, sizeof(record) },
				  { (void *)data->pieces[0], data->sizes[0] },
				  { (void *)data->pieces[1], data->sizes[1] },
				  { &zeros, record.size - size } };
	struct rs_section entry = { .size = sizeof(record) };
	RS_TRY(rs_output_whole(&writer->output, pieces, RS_COUNT_OF(pieces), &entry.offset));
	pthread_rwlock_wrlock(&writer->lock);
	bool listed = rs_vec_push(&writer->aux_index, entry);
	pthread_rwlock_unlock(&writer->lock);
	return listed ? nullptr : rs_error_no_memory();
}

uint64_t rs_writer_size(const struct rs_writer *writer)
{
	return writer->output.size;
}
