// Makes plain records of those that are not: unaligned, byte-swapped, cumulative or incomplete.
#include "base/error.h"
#include "format/fields.h"
#include "format/read/state.h"
#include "format/read/swap.h"

// Copies the record, padded before its trailer, since that is found from the end.
static struct perf_event_header *copy_aligned(struct rs_reader *reader,
					      const struct perf_event_attr *attr,
					      const struct rs_raw_record *raw)
{
	struct rs_cursor body = rs_raw_body(raw);
	size_t trailer = RS_MIN(rs_trailer_size(attr, raw->type), body.left);
	struct perf_event_header header = { raw->type, raw->misc, rs_align_up(raw->size, 8) };
	struct rs_buf *copy = &reader->scratch;
	copy->size = 0;
	rs_buf_add(copy, &header, sizeof(header));
	rs_buf_add(copy, body.at, body.left - trailer);
	rs_buf_fill(copy, 0, header.size - raw->size);
	rs_buf_add(copy, body.at + body.left - trailer, trailer);
	return copy->failed ? nullptr : (struct perf_event_header *)copy->bytes;
}

static struct rs_error *make_deltas(struct rs_reader *reader, const struct perf_event_attr *attr,
				    const struct rs_sample *sample)
{
	for (uint32_t i = 0; i < sample->counter_count; i++) {
		struct rs_sample_counter now = rs_sample_counter(attr, sample, i);
		// An inherited event has one id for all threads, but counts for each.
		uint64_t key = (now.id ? now.id : sample->id + i) ^
			       (attr->inherit ? rs_hash_word((uint32_t)sample->tid) : 0);
		struct rs_map_entry *last = rs_map_insert(&reader->pass.counters, key);
		RS_TRY_ALLOC(last);
		// A value that fell belongs to a counter that was reset, or to a new thread.
		((uint64_t *)sample->reads)[rs_counter_word(attr, i)] =
			now.value >= last->value ? now.value - last->value : now.value;
		last->value = now.value;
	}
	return nullptr;
}

static struct rs_error *convert_sample(struct rs_reader *reader, const struct perf_event_attr *attr,
				       const struct perf_event_header *record, struct rs_buf *out)
{
	struct rs_sample sample;
	if ((reader->has_deltas || reader->has_deferred) &&
	    rs_sample_decode(attr, record, &sample)) {
		if (reader->has_deltas)
			RS_TRY(make_deltas(reader, attr, &sample));
		if (reader->has_deferred && rs_sample_is_deferred(&sample))
			return rs_deferred_add_sample(&reader->pass.deferred, record, &sample, out);
	}
	rs_buf_add(out, record, record->size);
	return nullptr;
}

struct rs_error *rs_convert(struct rs_reader *reader, const struct rs_raw_record *raw,
			    struct rs_buf *out)
{
	size_t event = rs_event_of(reader, raw->type, raw->bytes, raw->size, raw->is_swapped);
	if (event == RS_NO_EVENT || raw->size > RS_LARGEST_RECORD) {
		rs_reader_note_damage(reader, rs_error_corrupt("it has unreadable records"));
		return nullptr;
	}
	const struct perf_event_attr *attr = reader->events.items[event].attr;
	struct perf_event_header *record = copy_aligned(reader, attr, raw);
	RS_TRY_ALLOC(record);
	if (raw->is_swapped && !rs_swap_body(attr, record))
		return nullptr;
	if (reader->has_deferred)
		rs_deferred_pass(&reader->pass.deferred, record->size, out);
	struct rs_record decoded;
	if (record->type == PERF_RECORD_SAMPLE)
		RS_TRY(convert_sample(reader, attr, record, out));
	else if (record->type != RS_RECORD_CALLCHAIN_DEFERRED)
		rs_buf_add(out, record, record->size);
	else if (reader->has_deferred && rs_record_decode(attr, record, &decoded))
		RS_TRY(rs_deferred_add_chain(&reader->pass.deferred, record, decoded.trailer.tid,
					     out));
	return rs_buf_check(out);
}
