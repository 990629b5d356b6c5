#include "profile/annotate/source.h"

#include <fcntl.h>

#include "base/error.h"
#include "base/file.h"

enum { LARGEST_MIB = 64, TAB_WIDTH = 8 };

// Copies `raw` with a NUL after each line. As for compilers, a line ends with LF, CR LF or CR.
static void add_lines(struct rs_buf *lines, const char *raw, size_t size)
{
	size_t column = 0;
	for (size_t at = strncmp(raw, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; at < size; at++) {
		char byte = raw[at];
		if (byte == '\n' || byte == '\r') {
			at += byte == '\r' && raw[at + 1] == '\n';
			rs_buf_char(lines, '\0');
			column = 0;
		} else if (byte == '\t' || byte == '\0') {
			size_t spaces = byte ? TAB_WIDTH - column % TAB_WIDTH : 1;
			rs_buf_fill(lines, ' ', spaces);
			column += spaces;
		} else {
			rs_buf_char(lines, byte);
			column++;
		}
	}
	if (column)
		rs_buf_char(lines, '\0');
}

struct rs_error *rs_source_text_read(struct rs_source_text *text, const char *path,
				     const char *binary_path)
{
	struct stat source, binary;
	RS_AUTO_CLOSE int fd = -1;
	RS_TRY(rs_open_regular(AT_FDCWD, path, &source, &fd));
	if ((uint64_t)source.st_size > LARGEST_MIB * RS_MIB)
		return rs_error_corrupt("%s is over %d MiB, too large for source", path,
					LARGEST_MIB);
	// Files of /proc claim to be empty, and some never end.
	if (!source.st_size)
		return nullptr;
	text->is_newer = stat(binary_path, &binary) == 0 && source.st_mtime > binary.st_mtime;

	RS_AUTO_BUF raw = {};
	RS_TRY(rs_read_to_end(fd, path, &raw));
	const char *contents = rs_buf_string(&raw);
	RS_TRY(rs_buf_check(&raw));
	add_lines(&text->bytes, contents, raw.size);
	RS_TRY(rs_buf_check(&text->bytes));
	for (size_t at = 0; at < text->bytes.size; at += strlen(text->bytes.bytes + at) + 1)
		RS_TRY_ALLOC(rs_vec_push(&text->lines, text->bytes.bytes + at));
	return nullptr;
}

void rs_source_text_free(struct rs_source_text *text)
{
	rs_buf_free(&text->bytes);
	rs_vec_free(&text->lines);
}
