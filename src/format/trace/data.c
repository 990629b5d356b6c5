#include "format/trace/data.h"

#include "base/cursor.h"
#include "base/error.h"

[[gnu::nonstring]] static const char signature[10] = "\x17\x08\x44tracing";

static const char *copy_text(struct rs_arena *arena, struct rs_cursor text)
{
	return rs_arena_copy(arena, text.left ? (const char *)text.at : "", text.left);
}

static struct rs_error *parse_format(struct rs_tracing_data *data, const char *system,
				     struct rs_cursor bytes, struct rs_arena *arena)
{
	static const char name_key[] = "name: ", id_key[] = "\nID: ";
	const char *text = copy_text(arena, bytes);
	RS_TRY_ALLOC(text);
	const char *id = strstr(text, id_key);
	if (!id || strncmp(text, name_key, strlen(name_key)) != 0)
		return nullptr;
	const char *name = text + strlen(name_key);
	struct rs_trace_format *format = rs_arena_alloc(arena, sizeof(*format));
	name = rs_arena_copy(arena, name, strcspn(name, "\n"));
	RS_TRY_ALLOC(format && name);
	*format = (struct rs_trace_format){ system, name, text };
	struct rs_map_entry *entry =
		rs_map_insert(&data->formats, strtoull(id + strlen(id_key), nullptr, 10));
	RS_TRY_ALLOC(entry);
	entry->pointer = format;
	return nullptr;
}

static struct rs_error *parse_system(struct rs_tracing_data *data, const char *name,
				     struct rs_cursor *in, struct rs_arena *arena)
{
	const char *system = rs_arena_strdup(arena, name);
	RS_TRY_ALLOC(system);
	for (uint32_t left = rs_cursor_u32(in); left && !in->overrun; left--)
		RS_TRY(parse_format(data, system, rs_cursor_split(in, rs_cursor_u64(in)), arena));
	return nullptr;
}

struct rs_error *rs_tracing_data_parse(struct rs_tracing_data *data, const void *bytes, size_t size,
				       struct rs_arena *arena)
{
	struct rs_cursor in = rs_cursor_over(bytes, size);
	const void *start = rs_cursor_take(&in, sizeof(signature));
	if (!start || memcmp(start, signature, sizeof(signature)) != 0)
		return rs_error_corrupt("its tracing data has no signature");
	rs_cursor_text(&in); // The version.
	data->is_big_endian = rs_cursor_u8(&in);
	data->long_size = rs_cursor_u8(&in) == 4 ? 4 : 8;
	in.swapped = data->is_big_endian != (BYTE_ORDER == BIG_ENDIAN);
	rs_cursor_u32(&in); // The page size, then two headers of ftrace's own ring.
	for (int i = 0; i < 2; i++) {
		rs_cursor_text(&in);
		rs_cursor_take(&in, rs_cursor_u64(&in));
	}
	RS_TRY(parse_system(data, "ftrace", &in, arena));
	for (uint32_t left = rs_cursor_u32(&in); left && !in.overrun; left--)
		RS_TRY(parse_system(data, rs_cursor_text(&in), &in, arena));
	rs_cursor_take(&in, rs_cursor_u32(&in)); // Kernel symbols.
	data->strings = copy_text(arena, rs_cursor_split(&in, rs_cursor_u32(&in)));
	RS_TRY_ALLOC(data->strings);
	return in.overrun ? rs_error_corrupt("its tracing data is cut short") : nullptr;
}

static void add_name(struct rs_buf *out, const char *name)
{
	rs_buf_add(out, name, strlen(name) + 1);
}

static void add_file(struct rs_buf *out, const char *text)
{
	rs_buf_u64(out, strlen(text));
	rs_buf_text(out, text);
}

void rs_tracing_data_encode(struct rs_buf *out, const struct rs_file_event *events, size_t count)
{
	uint32_t tracepoints = 0;
	for (size_t i = 0; i < count; i++)
		tracepoints += events[i].trace_format != nullptr;
	if (!tracepoints)
		return;
	rs_buf_add(out, signature, sizeof(signature));
	add_name(out, "0.6");
	rs_buf_char(out, BYTE_ORDER == BIG_ENDIAN);
	rs_buf_char(out, sizeof(long));
	rs_buf_u32(out, sysconf(_SC_PAGESIZE));
	// These two describe ftrace's own ring, which samples never pass through. perf insists on
	// the first, and takes the size of the kernel's `long` from its second field.
	add_name(out, "header_page");
	add_file(out, "\tfield: u64 timestamp;\toffset:0;\tsize:8;\tsigned:0;\n"
		      "\tfield: local_t commit;\toffset:8;\tsize:8;\tsigned:1;\n"
		      "\tfield: int overwrite;\toffset:8;\tsize:1;\tsigned:1;\n"
		      "\tfield: char data;\toffset:16;\tsize:4080;\tsigned:0;\n");
	add_name(out, "header_event");
	add_file(out, "\n");
	rs_buf_u32(out, 0);
	// A system may be listed any number of times, so each format gets an entry of its own.
	rs_buf_u32(out, tracepoints);
	for (const struct rs_file_event *event = events; event < events + count; event++) {
		if (!event->trace_format)
			continue;
		add_name(out, event->trace_system ? event->trace_system : "");
		rs_buf_u32(out, 1);
		add_file(out, event->trace_format);
	}
	rs_buf_u32(out, 0); // No kernel symbols, kernel strings or command lines.
	rs_buf_u32(out, 0);
	rs_buf_u64(out, 0);
}
