// What the writers of all formats share.
#pragma once

#include "base/buf.h"
#include "base/intern.h"

// Writes the buffer out once it is worth a system call. The last piece needs rs_buf_flush().
RS_MUST_USE static inline struct rs_error *rs_spill(struct rs_buf *buf, FILE *out)
{
	return buf->size < 256 * RS_KIB ? nullptr : rs_buf_flush(buf, out);
}

// Trusted `text`, then a number.
static inline void rs_buf_labelled(struct rs_buf *buf, const char *text, uint64_t number)
{
	rs_buf_text(buf, text);
	rs_buf_decimal(buf, number, 0, ' ');
}

// Trusted `text`, then a JSON string.
static inline void rs_buf_json(struct rs_buf *buf, const char *text, const char *string)
{
	rs_buf_text(buf, text);
	rs_buf_escaped(buf, RS_SYNTAX_JSON, string);
}

// The comma that JSON wants before an element, unless it is the first of its array or object. The
// buffer must not have been flushed since the opening bracket, unless an element came between.
static inline void rs_buf_comma(struct rs_buf *buf)
{
	if (!buf->size || (buf->bytes[buf->size - 1] != '[' && buf->bytes[buf->size - 1] != '{'))
		rs_buf_char(buf, ',');
}

// Numbers names by their escaped text. Running out of memory sticks, in `scratch`.
struct rs_strings {
	enum rs_syntax syntax;
	struct rs_intern table;
	struct rs_buf scratch;
};

static inline uint32_t rs_strings_add(struct rs_strings *strings, const char *text)
{
	struct rs_buf *scratch = &strings->scratch;
	scratch->size = 0;
	rs_buf_escaped(scratch, strings->syntax, text);
	uint32_t id = rs_intern_add_text(&strings->table, rs_buf_string(scratch));
	scratch->failed |= id == RS_INTERN_NONE;
	return id;
}

static inline void rs_strings_free(struct rs_strings *strings)
{
	rs_intern_free(&strings->table);
	rs_buf_free(&strings->scratch);
}
