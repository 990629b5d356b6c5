// Bytes or text being built. A zeroed buffer is empty. Running out of memory sticks, so a writer
// lists its fields and checks once.
#pragma once

#include <ringside/text.h>
#include <string.h>

#include "base/common.h"

struct rs_buf {
	char *bytes;
	size_t size, capacity;
	bool failed;
};

// `RS_AUTO_BUF buf = {};` is freed when the scope ends.
#define RS_AUTO_BUF [[gnu::cleanup(rs_buf_free)]] struct rs_buf

void rs_buf_free(struct rs_buf *buf);
bool rs_buf_grow(struct rs_buf *buf, size_t extra);

// Room for `size` more bytes, not yet counted in buf->size; NULL without memory.
static inline char *rs_buf_room(struct rs_buf *buf, size_t size)
{
	if (RS_UNLIKELY(size >= buf->capacity - buf->size) && !rs_buf_grow(buf, size))
		return nullptr;
	return buf->bytes + buf->size;
}

static inline void rs_buf_add(struct rs_buf *buf, const void *bytes, size_t size)
{
	char *room = rs_buf_room(buf, size);
	if (RS_LIKELY(room && size)) {
		memcpy(room, bytes, size);
		buf->size += size;
	}
}

static inline void rs_buf_fill(struct rs_buf *buf, char byte, size_t count)
{
	char *room = rs_buf_room(buf, count);
	if (RS_LIKELY(room)) {
		memset(room, byte, count);
		buf->size += count;
	}
}

static inline void rs_buf_char(struct rs_buf *buf, char byte)
{
	rs_buf_add(buf, &byte, 1);
}

// Trusted text, without its NUL. Names go through rs_buf_escaped().
static inline void rs_buf_text(struct rs_buf *buf, const char *text)
{
	rs_buf_add(buf, text, strlen(text));
}

// Integers in this machine's byte order.
#define RS_BUF_INTEGER(bits)                                                                       \
	static inline void rs_buf_u##bits(struct rs_buf *buf, uint##bits##_t value)                \
	{                                                                                          \
		rs_buf_add(buf, &value, sizeof(value));                                            \
	}
RS_BUF_INTEGER(16)
RS_BUF_INTEGER(32)
RS_BUF_INTEGER(64)
void rs_buf_varint(struct rs_buf *buf, uint64_t value);

// Numbers as text, many times faster than printf, right-aligned in at least `width` columns.
void rs_buf_decimal(struct rs_buf *buf, uint64_t value, unsigned width, char padding);
void rs_buf_hex(struct rs_buf *buf, uint64_t value, unsigned width, char padding);
void rs_buf_printf(struct rs_buf *buf, const char *format, ...) RS_PRINTF(2);
void rs_buf_escaped(struct rs_buf *buf, enum rs_syntax syntax, const char *text);

// The contents as a C string that lasts until the next change; "" without memory.
const char *rs_buf_string(struct rs_buf *buf);
// The out-of-memory error if anything was dropped.
RS_MUST_USE struct rs_error *rs_buf_check(const struct rs_buf *buf);
// Checks the buffer, writes it to `out` and empties it.
RS_MUST_USE struct rs_error *rs_buf_flush(struct rs_buf *buf, FILE *out);
