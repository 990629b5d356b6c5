// Makes untrusted names safe for each output syntax.
#include "base/buf.h"

// The length of the UTF-8 character at `text`, or 0 if there is none. Unlike mbrtowc(), this does
// not depend on the calling program's locale.
static size_t decode(const uint8_t *text, uint32_t *character)
{
	static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
	*character = text[0];
	if (text[0] < 0x80)
		return 1;
	if (text[0] < 0xc0 || text[0] > 0xf4)
		return 0;
	size_t length = 2 + (size_t)(text[0] >= 0xe0) + (size_t)(text[0] >= 0xf0);
	*character &= 0x7fU >> length;
	for (size_t at = 1; at < length; at++) {
		if ((text[at] & 0xc0) != 0x80)
			return 0;
		*character = *character << 6 | (text[at] & 0x3f);
	}
	bool surrogate = *character >= 0xd800 && *character < 0xe000;
	return *character < least[length] || *character > 0x10ffff || surrogate ? 0 : length;
}

// Controls, line separators, direction overrides, and the two characters that XML forbids.
static bool is_hazard(uint32_t character)
{
	return character < 0x20 || (character >= 0x7f && character < 0xa0) ||
	       (character >= 0x2028 && character <= 0x202e) ||
	       (character >= 0x2066 && character <= 0x2069) || (character | 1) == 0xffff;
}

static const char *const replacements[][128] = {
	[RS_SYNTAX_FOLDED] = { [';'] = ":" },
	[RS_SYNTAX_XML] = { ['&'] = "&amp;",
			    ['<'] = "&lt;",
			    ['>'] = "&gt;",
			    ['"'] = "&quot;",
			    ['\''] = "&#39;" },
	[RS_SYNTAX_JSON] = { ['"'] = "\\\"", ['\\'] = "\\\\", ['<'] = "\\u003c" },
};

// Adds one character that may need care, and returns its length.
static size_t add_character(struct rs_buf *buf, enum rs_syntax syntax, const uint8_t *text)
{
	uint32_t character;
	size_t length = decode(text, &character);
	if (length == 1 && replacements[syntax][character]) {
		rs_buf_text(buf, replacements[syntax][character]);
	} else if (length && !is_hazard(character)) {
		rs_buf_add(buf, text, length);
	} else if (length && syntax == RS_SYNTAX_JSON) {
		rs_buf_text(buf, "\\u");
		rs_buf_hex(buf, character, 4, '0');
	} else {
		rs_buf_text(buf, syntax == RS_SYNTAX_JSON ? "\\\\x" : "\\x");
		rs_buf_hex(buf, text[0], 2, '0');
		return 1;
	}
	return length;
}

void rs_buf_escaped(struct rs_buf *buf, enum rs_syntax syntax, const char *text)
{
	if (syntax == RS_SYNTAX_JSON)
		rs_buf_char(buf, '"');
	for (const uint8_t *at = (const uint8_t *)text; *at;) {
		const uint8_t *ordinary = at;
		while (*at >= 0x20 && *at < 0x7f && !replacements[syntax][*at])
			at++;
		rs_buf_add(buf, ordinary, (size_t)(at - ordinary));
		if (*at)
			at += add_character(buf, syntax, at);
	}
	if (syntax == RS_SYNTAX_JSON)
		rs_buf_char(buf, '"');
}

char *rs_text_escape(enum rs_syntax syntax, const char *text)
{
	RS_AUTO_BUF buf = {};
	rs_buf_escaped(&buf, syntax, text);
	rs_buf_char(&buf, '\0');
	return buf.failed ? nullptr : RS_MOVE(buf.bytes);
}

void rs_text_write(FILE *out, enum rs_syntax syntax, const char *text)
{
	// Goes through the stack in pieces, so that "out of memory" can itself be written.
	char room[64];
	if (syntax == RS_SYNTAX_JSON)
		fputc('"', out);
	for (const uint8_t *at = (const uint8_t *)text; *at;) {
		struct rs_buf piece = { .bytes = room, .capacity = sizeof(room) };
		at += add_character(&piece, syntax, at);
		fwrite(room, 1, piece.size, out);
	}
	if (syntax == RS_SYNTAX_JSON)
		fputc('"', out);
}
