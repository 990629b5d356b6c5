// The records of one input as its writer left them, with compressed ones unpacked in their place.
#pragma once

#include <zstd.h>

#include "base/cursor.h"
#include "format/layout.h"
#include "format/read/input.h"

// The most that one feature section, payload or joined record may take.
constexpr uint64_t RS_MAX_SECTION = 512 * RS_MIB;

struct rs_stream {
	struct rs_input input;
	bool is_swapped;
	bool has_ended;
	struct rs_error *damage; // Why it ended early. The owner takes it.
	uint64_t next_time;      // In a directory: about when its next record is.
	uint64_t aux_left;       // Payload that lies before the next record.

	ZSTD_DCtx *zstd;
	ZSTD_inBuffer packed;
	bool is_unpacking; // The decoder may have more to give, without another record.
	struct rs_buf unpacked;
	size_t unpacked_used;
	uint64_t packed_total, unpacked_total, unpacked_records;
};

// Valid until the next call on its stream. Only `type` and `misc` are in native byte order.
struct rs_raw_record {
	uint32_t type;
	uint16_t misc;
	const uint8_t *bytes; // From the header on, not aligned; NULL at the end.
	size_t size;          // With the payload, for TRACING_DATA.
	size_t payload_size;  // At the end of `bytes` for TRACING_DATA; passed over for AUXTRACE.
	bool is_swapped;
};

static inline struct rs_cursor rs_raw_body(const struct rs_raw_record *raw)
{
	const size_t header = sizeof(struct perf_event_header);
	// NOLINTNEXTLINE(*.NullPointerArithm): only a record that was read has a type.
	return (struct rs_cursor){ raw->bytes + header, raw->size - header, false,
				   raw->is_swapped };
}

RS_MUST_USE struct rs_error *rs_stream_next(struct rs_stream *stream, struct rs_raw_record *ret);

// The bytes at hand, from the next record on, for a caller that walks plain records itself. They
// may be none, or end inside a record. It then says how far it came.
struct rs_cursor rs_stream_peek(const struct rs_stream *stream);
void rs_stream_advance(struct rs_stream *stream, size_t size, size_t records);

void rs_stream_rewind(struct rs_stream *stream);
void rs_stream_close(struct rs_stream *stream);
