#include "format/read/stream.h"

#include <inttypes.h>
#include <zstd_errors.h>

#include "base/error.h"

constexpr size_t HEADER_SIZE = sizeof(struct perf_event_header);
constexpr uint64_t UNPACK_STEP = 256 * RS_KIB;

// Real data stays far below these: samples that differ only in time, each with 64 KiB of stack,
// pack about 3,000 to 1.
constexpr uint64_t FREE_BYTES = 64 * RS_MIB;
constexpr int BYTES_PER_PACKED_BYTE = 8192;
constexpr uint64_t FREE_RECORDS = 4 * RS_MIB;
constexpr int RECORDS_PER_PACKED_BYTE = 16;

// `bytes` holds at least a header.
static struct rs_raw_record read_header(const struct rs_stream *stream, const uint8_t *bytes)
{
	struct rs_cursor in = { bytes, HEADER_SIZE, false, stream->is_swapped };
	struct rs_raw_record raw = { .bytes = bytes, .is_swapped = stream->is_swapped };
	raw.type = rs_cursor_u32(&in);
	raw.misc = rs_cursor_u16(&in);
	raw.size = rs_cursor_u16(&in);
	if (raw.type >= RS_SIMPLEPERF_FIRST && raw.type <= RS_SIMPLEPERF_LAST)
		raw.size |= (size_t)raw.misc << 16;
	return raw;
}

static struct rs_error *end_with(struct rs_stream *stream, struct rs_error *damage)
{
	stream->has_ended = true;
	rs_error_keep_first(&stream->damage, damage);
	return nullptr;
}

static struct rs_error *end_as_cut(struct rs_stream *stream)
{
	return end_with(stream, rs_error_corrupt("it ends in the middle of a record"));
}

static struct rs_error *end_as_impossible(struct rs_stream *stream)
{
	return end_with(stream, rs_error_corrupt("a record near byte %" PRIu64
						 " has an impossible size, so the rest is lost",
						 rs_input_offset(&stream->input)));
}

static bool is_possible(const struct rs_raw_record *raw)
{
	return raw->size >= HEADER_SIZE && raw->size <= RS_MAX_SECTION;
}

static struct rs_cursor unpacked_bytes(const struct rs_stream *stream)
{
	size_t left = stream->unpacked.size - stream->unpacked_used;
	return rs_cursor_over(left ? stream->unpacked.bytes + stream->unpacked_used : nullptr,
			      left);
}

// A record may be split over several compressed ones, with plain records in between.
static bool is_in_unpacked(const struct rs_stream *stream)
{
	struct rs_cursor bytes = unpacked_bytes(stream);
	return bytes.left >= HEADER_SIZE && read_header(stream, bytes.at).size <= bytes.left;
}

struct rs_cursor rs_stream_peek(const struct rs_stream *stream)
{
	if (is_in_unpacked(stream))
		return unpacked_bytes(stream);
	bool must_wait = stream->is_unpacking || stream->aux_left;
	return rs_cursor_over(stream->input.at, must_wait ? 0 : rs_input_left(&stream->input));
}

void rs_stream_advance(struct rs_stream *stream, size_t size, size_t records)
{
	if (is_in_unpacked(stream)) {
		stream->unpacked_used += size;
		stream->unpacked_records += records;
	} else {
		stream->input.at += size;
	}
}

static struct rs_error *refuse_bomb(const struct rs_stream *stream)
{
	if (stream->unpacked_total <= FREE_BYTES + stream->packed_total * BYTES_PER_PACKED_BYTE &&
	    stream->unpacked_records <=
		    FREE_RECORDS + stream->packed_total * RECORDS_PER_PACKED_BYTE &&
	    stream->unpacked.size <= FREE_BYTES)
		return nullptr;
	return rs_error_corrupt("%s looks like a decompression bomb: %" PRIu64
				" bytes of it unpack to %" PRIu64,
				stream->input.name, stream->packed_total, stream->unpacked_total);
}

static struct rs_error *unpack_more(struct rs_stream *stream)
{
	struct rs_cursor rest = unpacked_bytes(stream);
	if (rest.left && stream->unpacked_used)
		memmove(stream->unpacked.bytes, rest.at, rest.left);
	stream->unpacked.size = rest.left;
	stream->unpacked_used = 0;
	ZSTD_outBuffer out = { rs_buf_room(&stream->unpacked, UNPACK_STEP), UNPACK_STEP, 0 };
	RS_TRY_ALLOC(out.dst);
	size_t before = stream->packed.pos;
	size_t status = ZSTD_decompressStream(stream->zstd, &out, &stream->packed);
	RS_TRY_ALLOC(ZSTD_getErrorCode(status) != ZSTD_error_memory_allocation);
	if (ZSTD_isError(status))
		return end_with(stream, rs_error_corrupt("its compressed data is unreadable (%s)",
							 ZSTD_getErrorName(status)));
	stream->unpacked.size += out.pos;
	stream->unpacked_total += out.pos;
	stream->packed_total += stream->packed.pos - before;
	stream->is_unpacking = stream->packed.pos < stream->packed.size || out.pos == out.size;
	return refuse_bomb(stream);
}

static struct rs_error *begin_unpacking(struct rs_stream *stream, const struct rs_raw_record *raw)
{
	RS_TRY_ALLOC(stream->zstd || (stream->zstd = ZSTD_createDCtx()));
	struct rs_cursor body = rs_raw_body(raw);
	if (raw->type == RS_RECORD_COMPRESSED2)
		body = rs_cursor_split(&body, rs_cursor_u64(&body));
	if (body.overrun)
		return end_as_impossible(stream);
	stream->packed = (ZSTD_inBuffer){ body.at, body.left, 0 };
	stream->is_unpacking = body.left > 0;
	return nullptr;
}

// `perf record -o - 2>&1` leaves its closing words after the last record.
static bool is_at_status_text(const struct rs_input *input)
{
	return memcmp(input->at, "[ perf r", HEADER_SIZE) == 0;
}

// Brings the next record of the input to hand, and leaves raw->bytes NULL if there is none.
static struct rs_error *fetch_plain(struct rs_stream *stream, struct rs_raw_record *raw)
{
	struct rs_input *input = &stream->input;
	RS_TRY(rs_input_want(input, HEADER_SIZE));
	if (rs_input_left(input) < HEADER_SIZE)
		return rs_input_left(input) || unpacked_bytes(stream).left
			       ? end_as_cut(stream)
			       : end_with(stream, nullptr);
	if (is_at_status_text(input))
		return end_with(stream, nullptr);
	struct rs_raw_record next = read_header(stream, input->at);
	if (!is_possible(&next))
		return end_as_impossible(stream);
	RS_TRY(rs_input_want(input, next.size));
	next.bytes = input->at;
	// Old versions of simpleperf keep the payload inside a longer record.
	if (next.type == RS_RECORD_TRACING_DATA && next.size <= RS_MIN(16, rs_input_left(input))) {
		struct rs_cursor body = rs_raw_body(&next);
		next.payload_size = rs_cursor_u32(&body);
		next.size += next.payload_size;
		if (!is_possible(&next))
			return end_as_impossible(stream);
		RS_TRY(rs_input_want(input, next.size));
		next.bytes = input->at;
	}
	if (rs_input_left(input) < next.size)
		return end_as_cut(stream);
	input->at += next.size;
	*raw = next;
	return nullptr;
}

static struct rs_error *next_plain(struct rs_stream *stream, struct rs_raw_record *raw)
{
	uint64_t unskipped = stream->aux_left;
	stream->aux_left = 0;
	RS_TRY(rs_input_skip(&stream->input, &unskipped));
	if (unskipped)
		return end_as_cut(stream);
	RS_TRY(fetch_plain(stream, raw));
	if (raw->type == RS_RECORD_AUXTRACE) {
		struct rs_cursor body = rs_raw_body(raw);
		stream->aux_left = raw->payload_size = rs_cursor_u64(&body);
	}
	bool is_packed = raw->type == RS_RECORD_COMPRESSED || raw->type == RS_RECORD_COMPRESSED2;
	return is_packed ? begin_unpacking(stream, raw) : nullptr;
}

struct rs_error *rs_stream_next(struct rs_stream *stream, struct rs_raw_record *ret)
{
	*ret = (struct rs_raw_record){};
	while (!stream->has_ended && stream->is_unpacking && !is_in_unpacked(stream))
		RS_TRY(unpack_more(stream));
	if (stream->has_ended)
		return nullptr;
	if (!is_in_unpacked(stream))
		return next_plain(stream, ret);
	struct rs_raw_record raw = read_header(stream, unpacked_bytes(stream).at);
	if (!is_possible(&raw))
		return end_as_impossible(stream);
	rs_stream_advance(stream, raw.size, 1);
	*ret = raw;
	return nullptr;
}

static void forget_progress(struct rs_stream *stream)
{
	ZSTD_freeDCtx(stream->zstd);
	rs_buf_free(&stream->unpacked);
	rs_error_free(stream->damage);
	*stream = (struct rs_stream){ .input = stream->input, .is_swapped = stream->is_swapped };
}

void rs_stream_rewind(struct rs_stream *stream)
{
	forget_progress(stream);
	rs_input_rewind(&stream->input);
}

void rs_stream_close(struct rs_stream *stream)
{
	forget_progress(stream);
	rs_input_close(&stream->input);
}
