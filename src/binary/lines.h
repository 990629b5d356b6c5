// Pieces of the text formats that list symbols: kallsyms and perf map files.
#pragma once

#include "base/cursor.h"

// The next whole line, without its ending or a byte order mark. False if no newline is left.
static inline bool rs_next_line(struct rs_cursor *text, struct rs_cursor *line)
{
	const uint8_t *newline = text->left ? memchr(text->at, '\n', text->left) : NULL;
	if (!newline)
		return false;
	*line = rs_cursor_split(text, (size_t)(newline - text->at));
	rs_cursor_take(text, 1);
	if (line->left && line->at[line->left - 1] == '\r')
		line->left--;
	if (line->left >= 3 && memcmp(line->at, "\xef\xbb\xbf", 3) == 0)
		rs_cursor_take(line, 3);
	return true;
}

static inline void rs_skip_blanks(struct rs_cursor *line)
{
	while (line->left && (*line->at == ' ' || *line->at == '\t'))
		rs_cursor_take(line, 1);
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
