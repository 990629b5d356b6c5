// Where fields lie in records, and the writing counterpart of a cursor.
#pragma once

#include <string.h>

#include "base/cursor.h"
#include "format/layout.h"

constexpr uint64_t RS_BEFORE_TIME = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID;
constexpr uint64_t RS_TRAILER_FIELDS = PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID |
				       PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU |
				       PERF_SAMPLE_IDENTIFIER;

// The bytes that one word for each bit of `mask` takes. Without a popcount instruction, which
// x86-64's baseline lacks, this beats the library call on the few bits that these masks have.
static inline size_t rs_words_size(uint64_t mask)
{
	size_t size = 0;
	for (; mask; mask &= mask - 1)
		size += 8;
	return size;
}

static inline size_t rs_trailer_size(const struct perf_event_attr *attr, uint32_t type)
{
	bool has_one = attr->sample_id_all && type < RS_RECORD_ATTR && type != PERF_RECORD_SAMPLE;
	return has_one ? rs_words_size(attr->sample_type & RS_TRAILER_FIELDS) : 0;
}

static inline struct rs_cursor rs_record_body(const struct perf_event_header *record)
{
	return rs_cursor_over(record + 1, RS_MAX(record->size, sizeof(*record)) - sizeof(*record));
}

// Offsets from the start of a record of this type and size; 0 if the field is absent.
size_t rs_id_offset(const struct perf_event_attr *attr, uint32_t type, size_t size);
size_t rs_time_offset(const struct perf_event_attr *attr, uint32_t type, size_t size);
// Where the counter's value lies in sample->reads, in words.
size_t rs_counter_word(const struct perf_event_attr *attr, uint32_t index);

// Writes a record into fixed room. An overflow sticks, so an encoder checks once.
struct rs_pen {
	uint8_t *start;
	size_t used, capacity;
};

static inline void rs_pen_put(struct rs_pen *pen, const void *bytes, size_t size)
{
	if (size && pen->used + size <= pen->capacity)
		memcpy(pen->start + pen->used, bytes, size);
	pen->used += size;
}

static inline void rs_pen_u64(struct rs_pen *pen, uint64_t value)
{
	rs_pen_put(pen, &value, sizeof(value));
}

static inline void rs_pen_pair(struct rs_pen *pen, uint32_t first, uint32_t second)
{
	rs_pen_put(pen, (uint32_t[]){ first, second }, 8);
}

static inline void rs_pen_align(struct rs_pen *pen)
{
	rs_pen_put(pen, &(uint64_t){}, -pen->used % 8);
}

static inline struct rs_pen rs_pen_begin(void *out, size_t capacity)
{
	return (struct rs_pen){ out, sizeof(struct perf_event_header),
				RS_MIN(capacity, RS_LARGEST_RECORD) };
}

// Fills in the header, and returns the size; 0 on overflow.
static inline size_t rs_pen_finish(struct rs_pen *pen, uint32_t type, uint16_t misc)
{
	if (pen->used > pen->capacity)
		return 0;
	struct perf_event_header header = { type, misc, pen->used };
	memcpy(pen->start, &header, sizeof(header));
	return pen->used;
}
