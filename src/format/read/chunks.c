// Cuts the input into chunks. This walk is the one serial step of every analysis, so it does all
// that must be done in order, and touches one cache line of a sample.
#include <stdckdint.h>

#include "base/error.h"
#include "format/fields.h"
#include "format/read/state.h"

constexpr size_t HEADER_SIZE = sizeof(struct perf_event_header);
constexpr int PREFETCH_AHEAD = 2048;
// In a directory: how long a chunk may span, so that a quiet ring does not hold the others up,
// and how far interrupts may put the records of one ring out of order.
constexpr uint64_t LONGEST_SPAN = 100 * RS_NS_PER_MS;
constexpr uint64_t RING_DISORDER = RS_NS_PER_MS;

struct cut {
	struct rs_reader *reader;
	struct rs_stream *stream;
	struct rs_pooled_chunk *pooled;
	const uint8_t *lent; // The first record, if they are lent from the mapping.
	size_t size;
	uint64_t deadline;
	uint64_t next_time; // Of the record that was past the deadline.
	bool is_done;
};

static bool is_for_callers(uint32_t type)
{
	switch (type) {
	case RS_RECORD_ATTR:
	case RS_RECORD_EVENT_TYPE:
	case RS_RECORD_TRACING_DATA:
	case RS_RECORD_BUILD_ID:
	case RS_RECORD_FEATURE:
	case RS_RECORD_COMPRESSED:
	case RS_RECORD_COMPRESSED2:
		return false;
	default:
		return rs_record_name(type) != nullptr;
	}
}

static bool is_plain(uint32_t type)
{
	return is_for_callers(type) && type != RS_RECORD_AUXTRACE &&
	       type != RS_RECORD_CALLCHAIN_DEFERRED;
}

static uint64_t time_of(const struct rs_reader *reader, const uint8_t *record,
			struct perf_event_header header)
{
	size_t event = rs_event_of(reader, header.type, record, header.size, false);
	if (event == RS_NO_EVENT)
		return 0;
	size_t offset = rs_time_offset(reader->events.items[event].attr, header.type, header.size);
	uint64_t time = 0;
	if (offset)
		memcpy(&time, record + offset, sizeof(time));
	return time == UINT64_MAX ? 0 : time;
}

// The hot loop: passes over samples whose time is in the usual place, up to about `stop`.
static const uint8_t *walk_samples(struct cut *cut, const uint8_t *at, const uint8_t *stop,
				   const uint8_t *end)
{
	struct rs_chunk *chunk = &cut->pooled->chunk;
	const size_t time_offset = cut->reader->sample_time_offset;
	const uint64_t deadline = cut->deadline;
	uint64_t newest = chunk->newest_time, time;
	size_t count = 0;
	for (struct perf_event_header header; at < stop; at += header.size, count++) {
		__builtin_prefetch(at + PREFETCH_AHEAD);
		memcpy(&header, at, sizeof(header));
		if (header.type != PERF_RECORD_SAMPLE || header.size % 8 ||
		    header.size <= time_offset || header.size > end - at)
			break;
		memcpy(&time, at + time_offset, sizeof(time));
		if (time > deadline)
			break;
		newest = RS_MAX(newest, time);
	}
	chunk->newest_time = newest;
	chunk->sample_count += count;
	return at;
}

static void note_marker(struct cut *cut)
{
	struct rs_pass *pass = &cut->reader->pass;
	if (cut->reader->streams.count > 1)
		return;
	pass->settled_time = pass->newest_at_marker;
	pass->newest_at_marker = RS_MAX(pass->newest_time, cut->pooled->chunk.newest_time);
	cut->is_done |= cut->stream->input.is_pipe; // The next round may be long in coming.
}

// Takes note of the record that will lie at `offset` in the chunk.
static struct rs_error *note(struct cut *cut, uint32_t type, uint64_t time, size_t offset)
{
	struct rs_chunk *chunk = &cut->pooled->chunk;
	chunk->newest_time = RS_MAX(chunk->newest_time, time);
	if (type == PERF_RECORD_SAMPLE) {
		chunk->sample_count++;
		return nullptr;
	}
	if (type == RS_RECORD_FINISHED_ROUND)
		note_marker(cut);
	RS_TRY_ALLOC(rs_vec_push(&cut->pooled->others, offset));
	return nullptr;
}

// Walks the leading records of `bytes` that need no change, and sets *size to their size.
static struct rs_error *walk_plain(struct cut *cut, struct rs_cursor bytes, size_t *size)
{
	const uint8_t *at = bytes.at, *end = at + bytes.left;
	size_t room = cut->reader->opts.chunk_bytes - cut->size;
	const uint8_t *stop = at + RS_MIN(room, bytes.left - HEADER_SIZE + 1);
	for (struct perf_event_header header; !cut->is_done; at += header.size) {
		if (cut->reader->sample_time_offset)
			at = walk_samples(cut, at, stop, end);
		if (at >= stop)
			break;
		memcpy(&header, at, sizeof(header));
		if (!header.size || header.size % 8 || header.size > end - at ||
		    !is_plain(header.type))
			break;
		uint64_t time = time_of(cut->reader, at, header);
		if (time > cut->deadline) {
			cut->next_time = time;
			cut->is_done = true;
			break;
		}
		RS_TRY(note(cut, header.type, time, cut->size + (at - bytes.at)));
		cut->reader->tally.records[header.type] += header.type != PERF_RECORD_SAMPLE;
	}
	*size = at - bytes.at;
	return nullptr;
}

static size_t record_count(const struct cut *cut)
{
	return cut->pooled->chunk.sample_count + cut->pooled->others.count;
}

// Adds a run of plain records, lent or else copied. *size is 0 if the next record is not plain.
static struct rs_error *add_run(struct cut *cut, size_t *size)
{
	struct rs_stream *stream = cut->stream;
	struct rs_cursor bytes = rs_stream_peek(stream);
	*size = 0;
	if (bytes.left < HEADER_SIZE)
		return nullptr;
	bool can_lend = !stream->zstd && (uintptr_t)bytes.at % 8 == 0 &&
			rs_mapping_holds(&stream->input.mapping, bytes.at);
	if (can_lend && cut->size) {
		cut->is_done = true;
		return nullptr;
	}
	size_t before = record_count(cut);
	RS_TRY(walk_plain(cut, bytes, size));
	if (!*size)
		return nullptr;
	if (can_lend) {
		cut->lent = bytes.at;
		cut->is_done = true;
	} else {
		rs_buf_add(&cut->pooled->copy, bytes.at, *size);
	}
	cut->size += *size;
	rs_stream_advance(stream, *size, record_count(cut) - before);
	return rs_buf_check(&cut->pooled->copy);
}

// Takes note of the records that were appended to the chunk's copy.
static struct rs_error *note_appended(struct cut *cut)
{
	const struct rs_buf *copy = &cut->pooled->copy;
	RS_TRY(rs_buf_check(copy));
	while (cut->size < copy->size) {
		const struct perf_event_header *record = (const void *)(copy->bytes + cut->size);
		uint64_t time = time_of(cut->reader, (const uint8_t *)record, *record);
		RS_TRY(note(cut, record->type, time, cut->size));
		cut->size += record->size;
		cut->is_done |= time > cut->deadline;
	}
	return nullptr;
}

static struct rs_error *take_own(struct cut *cut, const struct rs_raw_record *raw)
{
	uint64_t kind;
	RS_TRY(rs_read_closing_record(cut->reader, raw, &kind));
	if (kind == RS_NOTE_BEGIN || kind == RS_NOTE_END)
		cut->reader->pass.is_unfinished = kind == RS_NOTE_BEGIN;
	cut->stream->has_ended |= kind == RS_NOTE_END;
	return nullptr;
}

static struct rs_error *add_one(struct cut *cut)
{
	struct rs_file_tally *tally = &cut->reader->tally;
	struct rs_raw_record raw;
	RS_TRY(rs_stream_next(cut->stream, &raw));
	if (!raw.bytes)
		return nullptr;
	if (!rs_record_name(raw.type)) {
		tally->unknown_records++;
		return nullptr;
	}
	tally->records[raw.type] += raw.type != PERF_RECORD_SAMPLE;
	if (raw.type == RS_RECORD_AUXTRACE)
		tally->aux_bytes += raw.payload_size;
	if (!is_for_callers(raw.type))
		return take_own(cut, &raw);
	RS_TRY(rs_convert(cut->reader, &raw, &cut->pooled->copy));
	return note_appended(cut);
}

// The unfinished stream that is furthest behind in time, or NULL.
static struct rs_stream *earliest_stream(struct rs_reader *reader)
{
	struct rs_stream *earliest = nullptr;
	RS_VEC_EACH (stream, &reader->streams)
		if (!stream->has_ended && (!earliest || stream->next_time < earliest->next_time))
			earliest = stream;
	return earliest;
}

static struct rs_error *fill(struct cut *cut)
{
	struct rs_reader *reader = cut->reader;
	struct rs_stream *stream = cut->stream;
	bool converts_all = stream->is_swapped || reader->has_deferred || reader->has_deltas;
	cut->is_done = false;
	if (reader->streams.count == 1 || ckd_add(&cut->deadline, stream->next_time, LONGEST_SPAN))
		cut->deadline = UINT64_MAX;
	cut->deadline = RS_MIN(cut->deadline, UINT64_MAX - 1); // All ones is no time at all.
	while (!cut->is_done && !stream->has_ended && cut->size < reader->opts.chunk_bytes) {
		size_t size = 0;
		if (!converts_all)
			RS_TRY(add_run(cut, &size));
		if (!size && !cut->is_done)
			RS_TRY(add_one(cut));
		if (!cut->lent)
			rs_mapping_pass(&stream->input.mapping, stream->input.at);
	}
	uint64_t reached = RS_MAX(cut->next_time, cut->pooled->chunk.newest_time);
	stream->next_time = RS_MAX(stream->next_time, reached);
	return nullptr;
}

// perf repeats its LOST records at the end, as one untimed total for each event.
static void count_loss(struct rs_reader *reader, const struct perf_event_header *header)
{
	struct rs_record record;
	if (!rs_reader_decode_record(reader, header, &record))
		return;
	if (record.type == PERF_RECORD_LOST)
		reader->pass.lost += record.lost.count;
	else if (record.misc & RS_MISC_LOST_TO_FILTER)
		return;
	else if (record.trailer.time)
		reader->pass.lost_by_hardware += record.lost.count;
	else
		reader->pass.lost_as_totals += record.lost.count;
}

static void publish_records(struct cut *cut)
{
	struct rs_pooled_chunk *pooled = cut->pooled;
	struct rs_chunk *chunk = &pooled->chunk;
	const uint8_t *first = cut->lent ? cut->lent : (const uint8_t *)pooled->copy.bytes;
	chunk->first = (const void *)first;
	chunk->end = first + cut->size;
	RS_VEC_EACH (other, &pooled->others) {
		*other += (uintptr_t)first;
		const struct perf_event_header *record = (const void *)*other;
		if (record->type == PERF_RECORD_LOST || record->type == PERF_RECORD_LOST_SAMPLES)
			count_loss(cut->reader, record);
	}
	chunk->others = (const void *)pooled->others.items;
	chunk->other_count = pooled->others.count;
	cut->reader->tally.records[PERF_RECORD_SAMPLE] += chunk->sample_count;
	if (!cut->lent)
		return;
	chunk->is_mapped = true;
	pooled->mapping = &cut->stream->input.mapping;
	rs_mapping_pin(pooled->mapping, chunk->first, chunk->end);
	rs_mapping_pass(&cut->stream->input.mapping, chunk->end);
}

static void publish_progress(struct rs_reader *reader, struct rs_chunk *chunk)
{
	struct rs_pass *pass = &reader->pass;
	struct rs_stream *earliest = earliest_stream(reader);
	if (reader->streams.count > 1 && earliest && earliest->next_time > RING_DISORDER)
		pass->settled_time = earliest->next_time - RING_DISORDER;
	pass->newest_time = RS_MAX(pass->newest_time, chunk->newest_time);
	uint64_t oldest_waiting = rs_deferred_oldest(&pass->deferred);
	pass->promised_time =
		RS_MAX(pass->promised_time, RS_MIN(pass->settled_time, oldest_waiting));
	chunk->settled_time = pass->promised_time;
	RS_VEC_EACH (stream, &reader->streams)
		chunk->position += rs_input_offset(&stream->input);
}

static void end_pass(struct rs_reader *reader)
{
	struct rs_pass *pass = &reader->pass;
	rs_reader_note_shrinking(reader);
	RS_VEC_EACH (stream, &reader->streams)
		if (stream->damage)
			rs_reader_note_damage(reader, RS_MOVE(stream->damage));
	if (pass->is_unfinished)
		rs_reader_note_damage(reader, rs_error_corrupt("its recorder did not finish it"));
	reader->has_ending = true;
	reader->tally.lost = rs_reader_account(reader) ? reader->account.lost
						       : RS_MAX(pass->lost, pass->lost_as_totals) +
								 pass->lost_by_hardware;
}

static struct rs_error *cut_chunk(struct cut *cut)
{
	while (!cut->size && (cut->stream = earliest_stream(cut->reader)))
		RS_TRY(fill(cut));
	if (cut->size)
		return nullptr;
	rs_deferred_finish(&cut->reader->pass.deferred, &cut->pooled->copy);
	return note_appended(cut);
}

struct rs_error *rs_reader_next_chunk(struct rs_reader *reader, const struct rs_chunk **ret)
{
	struct cut cut = { .reader = reader, .pooled = rs_pool_take(reader) };
	RS_TRY_ALLOC(cut.pooled);
	struct rs_chunk *chunk = &cut.pooled->chunk;
	struct rs_error *error = cut_chunk(&cut);
	if (error || !cut.size) {
		rs_reader_release(reader, RS_MOVE(chunk));
		RS_TRY(error);
		end_pass(reader);
	} else {
		publish_records(&cut);
		publish_progress(reader, chunk);
	}
	*ret = chunk;
	return nullptr;
}
