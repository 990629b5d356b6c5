// Timed binary records. Most of the file is machine code, which is passed over.
#include <errno.h>

#include "base/cursor.h"
#include "base/error.h"
#include "base/file.h"
#include "binary/jit/log.h"

constexpr uint32_t MAGIC = 0x4a695444;
enum { HEADER_SIZE = 40, PREFIX_SIZE = 16, WINDOW = 256 * 1024 };
enum { CODE_LOAD = 0, CODE_MOVE = 1 };
enum { TIMES_ARE_TICKS = 1 };

static struct rs_error *read_header(struct rs_jit_log *log, struct rs_cursor header)
{
	uint32_t magic = rs_cursor_u32(&header);
	header.swapped = log->swapped = magic != MAGIC;
	rs_cursor_u32(&header); // Version.
	uint32_t size = rs_cursor_u32(&header);
	rs_cursor_take(&header, 20); // Machine, padding, pid and time.
	uint64_t flags = rs_cursor_u64(&header);
	if ((magic != MAGIC && magic != bswap_32(MAGIC)) || size < HEADER_SIZE)
		return rs_error_corrupt("its jitdump has a damaged header");
	log->functions.clock = flags & TIMES_ARE_TICKS ? RS_CLOCK_FOREIGN : RS_CLOCK_MONOTONIC;
	log->offset = size;
	return nullptr;
}

static struct rs_error *add_code(struct rs_jit_log *log, uint32_t kind, uint64_t time,
				 struct rs_cursor body)
{
	// Pid, tid and virtual address; a move then has the old address.
	rs_cursor_take(&body, kind == CODE_MOVE ? 24 : 16);
	struct rs_symbol symbol = { .start = rs_cursor_u64(&body) };
	symbol.end = symbol.start + rs_cursor_u64(&body);
	uint64_t index = rs_cursor_u64(&body);
	const char *name = kind == CODE_LOAD ? rs_cursor_text(&body) : nullptr;
	if (body.overrun)
		return nullptr;
	struct rs_map_entry *known = rs_map_insert(&log->by_index, index);
	RS_TRY_ALLOC(known);
	if (name)
		RS_TRY_ALLOC(known->pointer = rs_arena_strdup(&log->names, name));
	symbol.name = known->pointer;
	RS_TRY_ALLOC(rs_timeline_add(&log->functions, symbol, time));
	return nullptr;
}

// Takes the records that the window holds whole; one larger than any window needs only its start.
static struct rs_error *read_records(struct rs_jit_log *log, struct rs_cursor window, uint64_t end)
{
	while (window.left >= PREFIX_SIZE) {
		bool first = window.left == WINDOW;
		uint32_t kind = rs_cursor_u32(&window);
		uint32_t size = rs_cursor_u32(&window);
		uint64_t time = rs_cursor_u64(&window);
		if (size < PREFIX_SIZE)
			return rs_error_corrupt("its jitdump has a damaged record");
		if (size > end - log->offset || (size - PREFIX_SIZE > window.left && !first))
			break;
		struct rs_cursor body =
			rs_cursor_split(&window, RS_MIN(size - PREFIX_SIZE, window.left));
		if (kind == CODE_LOAD || kind == CODE_MOVE)
			RS_TRY(add_code(log, kind, time, body));
		log->offset += size;
	}
	return nullptr;
}

struct rs_error *rs_jitdump_read(struct rs_jit_log *log, int fd, uint64_t size)
{
	RS_AUTO_FREE uint8_t *bytes = malloc(WINDOW);
	RS_TRY_ALLOC(bytes);
	for (uint64_t before = UINT64_MAX; log->offset < size && log->offset != before;) {
		before = log->offset;
		ssize_t got = rs_read_at(fd, log->offset, WINDOW, bytes);
		if (got < 0)
			return rs_error_os(errno, "cannot read its jitdump");
		struct rs_cursor window = { bytes, (size_t)got, .swapped = log->swapped };
		if (log->offset)
			RS_TRY(read_records(log, window, size));
		else if (got >= HEADER_SIZE)
			RS_TRY(read_header(log, window));
	}
	return nullptr;
}
