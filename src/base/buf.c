#include "base/buf.h"

#include <errno.h>
#include <stdarg.h>

#include "base/vec.h"

void rs_buf_free(struct rs_buf *buf)
{
	free(buf->bytes);
	*buf = (struct rs_buf){};
}

bool rs_buf_grow(struct rs_buf *buf, size_t extra)
{
	// One byte more, for the NUL of rs_buf_string() and vsnprintf().
	bool grown = extra < SIZE_MAX &&
		     rs_vec_grow(&buf->bytes, &buf->capacity, buf->size, RS_MAX(extra + 1, 64), 1);
	buf->failed |= !grown;
	return grown;
}

void rs_buf_varint(struct rs_buf *buf, uint64_t value)
{
	for (; value >= 0x80; value >>= 7)
		rs_buf_char(buf, (char)(value | 0x80));
	rs_buf_char(buf, (char)value);
}

// Inlined so that the division is by a constant.
static inline void add_number(struct rs_buf *buf, uint64_t value, unsigned base, unsigned width,
			      char padding)
{
	enum { USUAL_WIDTH = 16 };
	unsigned count = 1;
	for (uint64_t rest = value; rest >= base; rest /= base)
		count++;
	size_t size = RS_MAX(count, width);
	char *room = rs_buf_room(buf, size + USUAL_WIDTH);
	if (!room)
		return;
	// Of a constant size, this is one store and no call.
	memset(room, padding, USUAL_WIDTH);
	if (size > USUAL_WIDTH)
		memset(room, padding, size);
	for (char *at = room + size; count--; value /= base)
		*--at = "0123456789abcdef"[value % base];
	buf->size += size;
}

void rs_buf_decimal(struct rs_buf *buf, uint64_t value, unsigned width, char padding)
{
	add_number(buf, value, 10, width, padding);
}

void rs_buf_hex(struct rs_buf *buf, uint64_t value, unsigned width, char padding)
{
	add_number(buf, value, 16, width, padding);
}

void rs_buf_printf(struct rs_buf *buf, const char *format, ...)
{
	size_t needed = 0;
	for (char *room; (room = rs_buf_room(buf, needed));) {
		va_list arguments;
		va_start(arguments, format);
		int length = vsnprintf(room, buf->capacity - buf->size, format, arguments);
		va_end(arguments);
		if (length < 0)
			break;
		needed = (size_t)length;
		if (needed < buf->capacity - buf->size) {
			buf->size += needed;
			return;
		}
	}
	buf->failed = true;
}

const char *rs_buf_string(struct rs_buf *buf)
{
	char *end = rs_buf_room(buf, 0);
	if (!end)
		return "";
	*end = '\0';
	return buf->bytes;
}

struct rs_error *rs_buf_check(const struct rs_buf *buf)
{
	return buf->failed ? rs_error_no_memory() : nullptr;
}

struct rs_error *rs_buf_flush(struct rs_buf *buf, FILE *out)
{
	RS_TRY(rs_buf_check(buf));
	if (buf->size && fwrite(buf->bytes, 1, buf->size, out) != buf->size)
		return rs_error_os(errno, "cannot write the output");
	buf->size = 0;
	return nullptr;
}
