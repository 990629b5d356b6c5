// Lines of "START SIZE name".
#include <errno.h>

#include "base/error.h"
#include "base/file.h"
#include "binary/jit/log.h"
#include "binary/lines.h"

enum { WINDOW = 256 * 1024, TAIL = 256 };

static uint64_t hash_tail(int fd, uint64_t end)
{
	uint8_t tail[TAIL];
	size_t size = RS_MIN(end, sizeof(tail));
	return rs_read_at(fd, end - size, size, tail) == (ssize_t)size ? rs_hash_bytes(tail, size)
								       : 0;
}

static bool add_line(struct rs_jit_log *log, struct rs_cursor line, uint64_t since)
{
	uint64_t start = rs_take_hex(&line);
	uint64_t size = rs_take_hex(&line);
	if (!line.left || start + size <= start)
		return true;
	struct rs_symbol symbol = { rs_arena_copy(&log->names, line.at, line.left), start,
				    start + size };
	return symbol.name && rs_timeline_add(&log->functions, symbol, since);
}

struct rs_error *rs_perf_map_read(struct rs_jit_log *log, int fd, uint64_t size, bool complete)
{
	// Java writes the whole file again each time that it is asked for it.
	if (log->offset && hash_tail(fd, log->offset) != log->tail_hash)
		log->offset = 0;
	RS_AUTO_FREE uint8_t *window = malloc(WINDOW + 1);
	RS_TRY_ALLOC(window);
	size_t mark = 0;
	while (log->offset < size) {
		ssize_t got = rs_read_at(fd, log->offset, WINDOW, window);
		if (got < 0)
			return rs_error_os(errno, "cannot read its map file");
		if (complete && got && got < WINDOW)
			window[got++] = '\n';
		struct rs_cursor text = rs_cursor_over(window, (size_t)got);
		for (struct rs_cursor line; rs_next_line(&text, &line);) {
			// NOLINTNEXTLINE(*.NullPointerArithm): a line lies in the window.
			uint64_t at = log->offset + (uint64_t)(line.at - window);
			while (mark < log->marks.count && log->marks.items[mark].offset <= at)
				mark++;
			RS_TRY_ALLOC(
				add_line(log, line, mark ? log->marks.items[mark - 1].time : 0));
		}
		if (text.left == WINDOW)
			return rs_error_corrupt("its map file has a line of over %d bytes", WINDOW);
		if (text.at == window)
			break;
		log->offset += (uint64_t)(text.at - window);
	}
	log->tail_hash = hash_tail(fd, log->offset);
	return nullptr;
}
