/** Names from recordings and programs are untrusted bytes. These calls keep them text. */
#pragma once

#include <ringside/base.h>
#include <stdio.h>

RS_BEGIN_DECLS

/**
 * Where text is going. In every syntax the result is valid UTF-8 on one line: control characters,
 * direction overrides and bytes that are not UTF-8 become a visible `\xNN` (in JSON, valid
 * characters become `\uNNNN` and so read back unchanged).
 */
enum rs_syntax {
	RS_SYNTAX_PLAIN,  /**< A terminal or a line of a text file. */
	RS_SYNTAX_FOLDED, /**< A frame of a folded stack: `;` becomes `:`. */
	RS_SYNTAX_XML,    /**< Content or a quoted attribute, in SVG or HTML. */
	RS_SYNTAX_JSON,   /**< A string, quotes included, that is also safe inside <script>. */
};

/** Writes `text` for `syntax`. As with fputs(), a failure shows in ferror(). */
RS_API void rs_text_write(FILE *out, enum rs_syntax syntax, const char *text);
/** The same as a string for free(), or NULL without memory. */
RS_API RS_MUST_USE char *rs_text_escape(enum rs_syntax syntax, const char *text);

/** Reads a whole number: decimal, or hexadecimal after "0x". */
RS_API RS_MUST_USE struct rs_error *rs_parse_count(const char *text, uint64_t *ret);
/** Reads a time such as "30s", "1.5m" or "50ms" as nanoseconds. The unit is required. */
RS_API RS_MUST_USE struct rs_error *rs_parse_duration(const char *text, uint64_t *ret);
/** Reads a size such as "512K", "64MB" or "1GiB" as bytes; all units are powers of 1024. */
RS_API RS_MUST_USE struct rs_error *rs_parse_size(const char *text, uint64_t *ret);

/**
 * How many single-byte edits, swaps included, turn one word into the other: for "did you mean".
 * Only the first 255 bytes of each count.
 */
RS_API unsigned rs_edit_distance(const char *first, const char *second);

RS_END_DECLS
