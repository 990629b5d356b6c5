// Pieces of the text formats that list symbols: kallsyms and perf map files.
#pragma once

#include "base/cursor.h"

static inline bool rs_is_blank(uint8_t byte)
{
	return byte == ' ' || byte == '\t';
}

static inline void rs_skip_blanks(struct rs_cursor *line)
{
	while (line->left && rs_is_blank(*line->at))
		rs_cursor_take(line, 1);
}

// The first CR or LF, or NULL. It goes in steps, so that text with no LF takes linear time.
static inline const uint8_t *rs_find_line_end(struct rs_cursor text)
{
	enum { STEP = 256 };
	while (text.left) {
		struct rs_cursor part = rs_cursor_split(&text, text.left < STEP ? text.left : STEP);
		const uint8_t *lf = memchr(part.at, '\n', part.left);
		const uint8_t *cr = memchr(part.at, '\r', lf ? (size_t)(lf - part.at) : part.left);
		if (cr || lf)
			return cr ? cr : lf;
	}
	return nullptr;
}

// The next whole line, without a byte order mark, outer blanks or its ending. CR LF gives an empty
// line besides. False if no ending is left.
static inline bool rs_next_line(struct rs_cursor *text, struct rs_cursor *line)
{
	const uint8_t *end = rs_find_line_end(*text);
	if (!end)
		return false;
	*line = rs_cursor_split(text, (size_t)(end - text->at));
	rs_cursor_take(text, 1);
	if (line->left >= 3 && memcmp(line->at, "\xef\xbb\xbf", 3) == 0)
		rs_cursor_take(line, 3);
	rs_skip_blanks(line);
	while (line->left && rs_is_blank(line->at[line->left - 1]))
		line->left--;
	return true;
}

// Takes a hexadecimal number, with or without "0x", and the blanks that must follow it.
static inline uint64_t rs_take_hex(struct rs_cursor *line)
{
	if (line->left > 2 && line->at[0] == '0' && (line->at[1] | 0x20) == 'x')
		rs_cursor_take(line, 2);
	uint64_t value = 0;
	size_t length = 0;
	for (; length < line->left; length++) {
		unsigned digit = line->at[length];
		if (digit - '0' > 9 && (digit | 0x20) - 'a' > 5)
			break;
		value = value << 4 | ((digit & 15) + (digit >> 6) * 9);
	}
	rs_cursor_take(line, length);
	size_t left = line->left;
	rs_skip_blanks(line);
	if (!length || length > 16 || left == line->left)
		rs_cursor_fail(line);
	return value;
}
