// Records that describe the recording: all of pipe format's headers, and some of simpleperf's.
#include "base/error.h"
#include "format/read/state.h"

// A pipe is held in memory while it is searched for these.
constexpr uint64_t MAX_PREAMBLE = 128 * RS_MIB;

static struct rs_error *keep_feature(struct rs_reader *reader, uint64_t feature,
				     struct rs_cursor body)
{
	// perf ends its features with an empty one, just past the last that it knows.
	if (feature >= RS_FEATURE_COUNT || (!body.left && feature > RS_FEATURE_STAT))
		return nullptr;
	rs_set_feature(reader->feature_bits, feature);
	if (reader->features[feature].bytes || !body.left)
		return nullptr;
	reader->features[feature].bytes = rs_arena_copy(&reader->arena, body.at, body.left);
	RS_TRY_ALLOC(reader->features[feature].bytes);
	reader->features[feature].size = body.left;
	return nullptr;
}

static struct rs_error *take_attr(struct rs_reader *reader, struct rs_cursor body)
{
	struct rs_cursor ahead = body;
	rs_cursor_u32(&ahead);
	uint32_t size = rs_cursor_u32(&ahead);
	struct rs_cursor attr = rs_cursor_split(&body, size ? size : PERF_ATTR_SIZE_VER0);
	return attr.left >= PERF_ATTR_SIZE_VER0 ? rs_events_add(reader, attr, body) : nullptr;
}

static struct rs_error *take_name(struct rs_reader *reader, struct rs_cursor body)
{
	uint64_t kind = rs_cursor_u64(&body);
	size_t event = rs_event_of_id(reader, rs_cursor_u64(&body));
	const char *name = rs_cursor_text(&body);
	if (kind == RS_EVENT_UPDATE_NAME && event < reader->events.count && *name)
		RS_TRY_ALLOC(reader->events.items[event].name =
				     rs_arena_strdup(&reader->arena, name));
	return nullptr;
}

static struct rs_error *take_event_ids(struct rs_reader *reader, struct rs_cursor body)
{
	for (uint64_t left = rs_cursor_u64(&body); left; left--) {
		uint64_t event = rs_cursor_u64(&body), id = rs_cursor_u64(&body);
		if (body.overrun || event >= reader->events.count)
			break;
		RS_TRY(rs_events_add_id(reader, event, id));
	}
	return nullptr;
}

static struct rs_error *take_whole(struct rs_reader *reader, const struct rs_raw_record *raw)
{
	struct rs_cursor body = rs_raw_body(raw);
	switch (raw->type) {
	case RS_RECORD_ATTR:
		return reader->takes_attrs ? take_attr(reader, body) : nullptr;
	case RS_RECORD_FEATURE: {
		uint64_t feature = rs_cursor_u64(&body);
		return keep_feature(reader, feature, body);
	}
	case RS_RECORD_TRACING_DATA:
	case RS_SIMPLEPERF_TRACING_DATA:
		rs_cursor_take(&body, raw->payload_size ? body.left - raw->payload_size : 4);
		return keep_feature(reader, RS_FEATURE_TRACING_DATA, body);
	case RS_RECORD_EVENT_UPDATE:
		return take_name(reader, body);
	case RS_SIMPLEPERF_EVENT_IDS:
		return take_event_ids(reader, body);
	case RS_RECORD_COMPRESSED:
	case RS_RECORD_COMPRESSED2:
		reader->header.is_compressed = true;
		return nullptr;
	default:
		return nullptr;
	}
}

static struct rs_error *add_piece(struct rs_reader *reader, struct rs_buf *pieces,
				  struct rs_cursor piece)
{
	if (pieces->size > RS_MAX_SECTION)
		return rs_error_corrupt("%s has a header of over 512 MiB", reader->header.name);
	rs_buf_add(pieces, piece.at, piece.left);
	return rs_buf_check(pieces);
}

// simpleperf splits a large record into pieces.
static struct rs_error *take(struct rs_reader *reader, const struct rs_raw_record *raw,
			     struct rs_buf *pieces)
{
	if (raw->type == RS_SIMPLEPERF_PIECE)
		return add_piece(reader, pieces, rs_raw_body(raw));
	if (raw->type != RS_SIMPLEPERF_LAST_PIECE)
		return take_whole(reader, raw);
	struct rs_cursor all = rs_cursor_over(pieces->bytes, pieces->size);
	struct rs_raw_record joined = { .bytes = all.at, .size = all.left };
	joined.type = rs_cursor_u32(&all);
	pieces->size = 0;
	return joined.size >= sizeof(struct perf_event_header) ? take_whole(reader, &joined)
							       : nullptr;
}

static bool ends_preamble(uint32_t type)
{
	return type == PERF_RECORD_SAMPLE || type == RS_RECORD_FINISHED_ROUND ||
	       type == RS_RECORD_FINISHED_INIT || type == RS_RECORD_AUXTRACE;
}

struct rs_error *rs_read_preamble(struct rs_reader *reader)
{
	struct rs_stream *stream = &reader->streams.items[0];
	// simpleperf lists the ids of descriptors that it opens later among the samples.
	bool reads_all = rs_has_feature(reader->feature_bits, RS_FEATURE_SIMPLEPERF_META) &&
			 reader->events.count > 1;
	RS_AUTO_BUF pieces = {};
	for (struct rs_raw_record raw;;) {
		RS_TRY(rs_stream_next(stream, &raw));
		if (!raw.bytes || (!reads_all && ends_preamble(raw.type)) ||
		    stream->input.buffer.size > MAX_PREAMBLE)
			break;
		RS_TRY(take(reader, &raw, &pieces));
		rs_mapping_pass(&stream->input.mapping, stream->input.at);
	}
	if (!reader->events.count)
		return rs_error_with_remedy(
			rs_error_corrupt("%s is damaged: %s", reader->header.name,
					 stream->has_ended ? "it ends before it lists any event"
							   : "it lists no event"),
			"no record can be read without that; copy or record it again");
	rs_stream_rewind(stream);
	stream->input.keeps_all = false;
	return nullptr;
}

static struct rs_error *take_private_pieces(struct rs_reader *reader)
{
	struct rs_blob section = { .size = reader->pieces.size };
	reader->has_ending = true;
	if (!section.size)
		return nullptr;
	RS_TRY_ALLOC(section.bytes =
			     rs_arena_copy(&reader->arena, reader->pieces.bytes, section.size));
	rs_buf_free(&reader->pieces);
	rs_parse_private(reader, section);
	return nullptr;
}

struct rs_error *rs_read_closing_record(struct rs_reader *reader, const struct rs_raw_record *raw,
					uint64_t *kind)
{
	struct rs_cursor body = rs_raw_body(raw);
	*kind = 0;
	if (raw->type == RS_RECORD_BUILD_ID)
		return reader->has_ending ? nullptr : rs_parse_build_id(reader, raw->misc, body);
	const void *magic = rs_cursor_take(&body, 8);
	if (raw->type != RS_RECORD_EVENT_TYPE || !magic || memcmp(magic, RS_PRIVATE_MAGIC, 8) != 0)
		return nullptr;
	*kind = rs_cursor_u64(&body);
	rs_cursor_u64(&body);
	if (reader->has_ending)
		return nullptr;
	if (*kind == RS_NOTE_PIECE)
		return add_piece(reader, &reader->pieces, body);
	return *kind == RS_NOTE_END ? take_private_pieces(reader) : nullptr;
}
