// The one way to read untrusted bytes. An overrun sticks and yields zeros, so a parser lists its
// fields and checks once.
#pragma once

#include <byteswap.h>
#include <stdckdint.h>
#include <string.h>

#include "base/common.h"

struct rs_cursor {
	const uint8_t *at;
	size_t left;
	bool overrun;
	bool swapped; // Integers are in the other byte order.
};

static inline struct rs_cursor rs_cursor_over(const void *bytes, size_t size)
{
	return (struct rs_cursor){ .at = bytes, .left = size };
}

static inline void rs_cursor_fail(struct rs_cursor *cursor)
{
	cursor->overrun = true;
	cursor->left = 0;
}

// Borrows the next `size` bytes, which need not be aligned; NULL on overrun.
static inline const void *rs_cursor_take(struct rs_cursor *cursor, uint64_t size)
{
	if (RS_UNLIKELY(size > cursor->left)) {
		rs_cursor_fail(cursor);
		return nullptr;
	}
	const uint8_t *taken = cursor->at;
	if (size)
		cursor->at += size;
	cursor->left -= size;
	return taken;
}

static inline const void *rs_cursor_take_array(struct rs_cursor *cursor, uint64_t count,
					       size_t item_size)
{
	uint64_t size;
	return rs_cursor_take(cursor, ckd_mul(&size, count, item_size) ? UINT64_MAX : size);
}

// A cursor over the next `size` bytes alone.
static inline struct rs_cursor rs_cursor_split(struct rs_cursor *cursor, uint64_t size)
{
	const uint8_t *at = rs_cursor_take(cursor, size);
	return (struct rs_cursor){ at, at ? size : 0, cursor->overrun, cursor->swapped };
}

static inline void rs_cursor_read(struct rs_cursor *cursor, void *out, size_t size)
{
	const void *bytes = rs_cursor_take(cursor, size);
	if (bytes)
		memcpy(out, bytes, size);
	else
		memset(out, 0, size);
}

static inline uint8_t rs_cursor_u8(struct rs_cursor *cursor)
{
	const uint8_t *byte = rs_cursor_take(cursor, 1);
	return byte ? *byte : 0;
}

#define RS_CURSOR_INTEGER(bits)                                                                    \
	static inline uint##bits##_t rs_cursor_u##bits(struct rs_cursor *cursor)                   \
	{                                                                                          \
		uint##bits##_t value;                                                              \
		rs_cursor_read(cursor, &value, sizeof(value));                                     \
		return cursor->swapped ? bswap_##bits(value) : value;                              \
	}
RS_CURSOR_INTEGER(16)
RS_CURSOR_INTEGER(32)
RS_CURSOR_INTEGER(64)

// Borrows text up to its NUL; "" on overrun.
static inline const char *rs_cursor_text(struct rs_cursor *cursor)
{
	size_t length = cursor->left ? strnlen((const char *)cursor->at, cursor->left) : 0;
	const char *text = rs_cursor_take(cursor, length + 1);
	return text ? text : "";
}

// LEB128, as in DWARF and protobuf.
static inline uint64_t rs_cursor_varint(struct rs_cursor *cursor)
{
	uint64_t value = 0;
	for (unsigned shift = 0; shift < 64; shift += 7) {
		uint8_t byte = rs_cursor_u8(cursor);
		value |= (uint64_t)(byte & 0x7f) << shift;
		if (!(byte & 0x80))
			return value;
	}
	rs_cursor_fail(cursor);
	return 0;
}
