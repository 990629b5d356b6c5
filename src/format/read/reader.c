// The reader's handle: what it knows, decoding by event, and records one at a time.
#include <inttypes.h>

#include "base/error.h"
#include "format/read/state.h"

static void forget_pass(struct rs_reader *reader)
{
	rs_reader_release(reader, reader->pass.chunk);
	rs_map_free(&reader->pass.counters);
	rs_deferred_finish(&reader->pass.deferred, nullptr);
	reader->pass = (struct rs_pass){};
}

void rs_reader_close(struct rs_reader *reader)
{
	if (!reader)
		return;
	forget_pass(reader);
	rs_pool_free(reader);
	RS_VEC_EACH (stream, &reader->streams)
		rs_stream_close(stream);
	rs_vec_free(&reader->streams);
	rs_vec_free(&reader->events);
	rs_vec_free(&reader->build_ids);
	rs_map_free(&reader->event_by_id);
	rs_map_free(&reader->tracing.formats);
	rs_buf_free(&reader->pieces);
	rs_buf_free(&reader->scratch);
	rs_arena_free(&reader->arena);
	pthread_mutex_destroy(&reader->pool_lock);
	free(reader);
}

struct rs_error *rs_reader_rewind(struct rs_reader *reader)
{
	if (!reader->header.can_rewind)
		return rs_error_with_remedy(
			rs_error_unsupported("%s cannot be read twice", reader->header.name),
			"save it to a file first");
	forget_pass(reader);
	RS_VEC_EACH (stream, &reader->streams)
		rs_stream_rewind(stream);
	reader->pieces.size = 0;
	memset(reader->tally.records, 0, sizeof(reader->tally.records));
	reader->tally.unknown_records = reader->tally.aux_bytes = 0;
	return nullptr;
}

void rs_reader_note_damage(const struct rs_reader *reader, struct rs_error *what)
{
	if (__atomic_exchange_n((bool *)&reader->tally.damaged, true, __ATOMIC_RELAXED)) {
		rs_error_free(what);
		return;
	}
	what = rs_error_with_context(what, "%s is damaged", reader->header.name);
	rs_warn(reader->opts.listener,
		rs_error_with_remedy(what,
				     "every whole record is used; --strict refuses such files"));
}

const struct rs_file_header *rs_reader_header(const struct rs_reader *reader)
{
	return &reader->header;
}

const struct rs_file_build_id *rs_reader_build_ids(const struct rs_reader *reader, size_t *count)
{
	*count = reader->build_ids.count;
	return reader->build_ids.items;
}

const void *rs_reader_private(const struct rs_reader *reader, enum rs_private_tag tag, size_t *size)
{
	struct rs_blob part =
		tag < RS_PRIVATE_TAG_COUNT ? reader->private_parts[tag] : (struct rs_blob){};
	*size = part.size;
	return part.bytes;
}

const struct rs_file_account *rs_reader_account(const struct rs_reader *reader)
{
	return reader->private_parts[RS_PRIVATE_ACCOUNT].bytes ? &reader->account : nullptr;
}

const struct rs_file_snapshot *rs_reader_snapshot(const struct rs_reader *reader)
{
	return reader->private_parts[RS_PRIVATE_SNAPSHOT].bytes ? &reader->snapshot : nullptr;
}

// Records are used long after they were read, so this can come to light at any time.
void rs_reader_note_shrinking(const struct rs_reader *reader)
{
	RS_VEC_EACH (stream, &reader->streams)
		if (rs_guard_was_hit(stream->input.mapping.guard))
			rs_reader_note_damage(
				reader, rs_error_corrupt("it shrank while it was being read"));
}

const struct rs_file_tally *rs_reader_tally(const struct rs_reader *reader)
{
	rs_reader_note_shrinking(reader);
	return &reader->tally;
}

struct rs_error *rs_reader_check_whole(const struct rs_reader *reader)
{
	const char *name = reader->header.name;
	struct rs_error *error = nullptr;
	if (rs_reader_tally(reader)->damaged)
		error = rs_error_corrupt("%s is damaged", name);
	else if (reader->tally.lost)
		error = rs_error_corrupt("%s lost %" PRIu64 " samples", name, reader->tally.lost);
	else if (reader->account.lost_tracking)
		error = rs_error_corrupt("%s lost records of mappings or threads", name);
	return error ? rs_error_with_remedy(error, "leave out --strict to use what it has")
		     : nullptr;
}

[[gnu::cold]] static bool reject(const struct rs_reader *reader, const char *what)
{
	if (__atomic_load_n(&reader->tally.damaged, __ATOMIC_RELAXED))
		return false;
	rs_reader_note_shrinking(reader);
	rs_reader_note_damage(reader, rs_error_corrupt("it has %s", what));
	return false;
}

static inline size_t event_of(const struct rs_reader *reader,
			      const struct perf_event_header *record)
{
	return reader->events.count == 1
		       ? 0
		       : rs_event_of(reader, record->type, record, record->size, false);
}

bool rs_reader_decode_sample(const struct rs_reader *reader, const struct perf_event_header *record,
			     struct rs_sample *ret)
{
	size_t event = event_of(reader, record);
	if (event == RS_NO_EVENT)
		return reject(reader, "samples of an event that it does not list");
	if (!rs_sample_decode(reader->events.items[event].attr, record, ret))
		return reject(reader, "samples that are too short for their fields");
	ret->event = event;
	return true;
}

bool rs_reader_decode_record(const struct rs_reader *reader, const struct perf_event_header *record,
			     struct rs_record *ret)
{
	size_t event = event_of(reader, record);
	// A size of 0 is a page that a shrinking file took away.
	if (event == RS_NO_EVENT || !record->size ||
	    !rs_record_decode(reader->events.items[event].attr, record, ret))
		return reject(reader, "records that are too short for their fields");
	ret->trailer.event = event;
	return true;
}

bool rs_reader_member(const struct rs_reader *reader, const struct rs_sample *sample,
		      uint32_t index, struct rs_sample *ret)
{
	struct rs_sample_counter counter =
		rs_sample_counter(reader->events.items[sample->event].attr, sample, index);
	// Without ids, a group's members follow their leader.
	size_t event = counter.id ? rs_event_of_id(reader, counter.id) : sample->event + index;
	if (!counter.value || event >= reader->events.count)
		return false;
	*ret = *sample;
	ret->event = event;
	ret->id = counter.id;
	ret->period = counter.value;
	return true;
}

struct rs_error *rs_reader_next(struct rs_reader *reader, const struct perf_event_header **ret)
{
	struct rs_pass *pass = &reader->pass;
	while (!pass->chunk || !(pass->record = rs_chunk_next(pass->chunk, pass->record))) {
		rs_reader_release(reader, RS_MOVE(pass->chunk));
		RS_TRY(rs_reader_next_chunk(reader, &pass->chunk));
		if (!pass->chunk)
			break;
	}
	*ret = pass->record;
	return nullptr;
}

bool rs_reader_is_stable(const struct rs_reader *reader, const struct perf_event_header *record)
{
	RS_VEC_EACH (stream, &reader->streams)
		if (rs_mapping_holds(&stream->input.mapping, record))
			return true;
	return false;
}

const struct perf_event_header *rs_reader_keep(struct rs_reader *reader,
					       const struct perf_event_header *record)
{
	return rs_reader_is_stable(reader, record)
		       ? record
		       : rs_arena_copy(&reader->arena, record, record->size);
}
