#include <inttypes.h>

#include "base/cursor.h"
#include "base/error.h"
#include "base/intern.h"
#include "binary/stored.h"

struct rs_stored {
	uint8_t *bytes;
	RS_VEC(const char *) texts;
	struct rs_intern keys;
	RS_VEC(struct rs_stored_binary) binaries; // In the order of `keys`.
};

RS_DEFINE_AUTO(rs_stored, rs_stored_free)

void rs_stored_free(struct rs_stored *stored)
{
	if (!stored)
		return;
	RS_VEC_EACH (binary, &stored->binaries) {
		rs_timeline_free(&binary->functions);
		rs_map_free(&binary->sources);
		rs_vec_free(&binary->frames);
	}
	rs_vec_free(&stored->binaries);
	rs_vec_free(&stored->texts);
	rs_intern_free(&stored->keys);
	free(stored->bytes);
	free(stored);
}

// Counts size nothing: each loop ends with the bytes.
#define EACH_COUNTED(cursor)                                                                       \
	for (uint64_t left = rs_cursor_varint(cursor); left && !(cursor)->overrun; left--)

static const char *read_text(const struct rs_stored *stored, struct rs_cursor *in)
{
	uint64_t number = rs_cursor_varint(in);
	if (number > stored->texts.count)
		rs_cursor_fail(in);
	return number && !in->overrun ? stored->texts.items[number - 1] : nullptr;
}

static struct rs_error *read_functions(const struct rs_stored *stored, struct rs_cursor *in,
				       struct rs_timeline *functions)
{
	struct rs_symbol symbol = {};
	EACH_COUNTED(in)
	{
		symbol.start += rs_cursor_varint(in);
		symbol.end = symbol.start + rs_cursor_varint(in);
		uint64_t since = rs_cursor_varint(in);
		symbol.name = read_text(stored, in);
		RS_TRY_ALLOC(rs_timeline_add(functions, symbol, since));
	}
	rs_ranges_finish(&functions->ranges);
	return nullptr;
}

static struct rs_error *read_source(const struct rs_stored *stored, struct rs_cursor *in,
				    uint64_t address, struct rs_stored_binary *binary)
{
	size_t first = binary->frames.count;
	EACH_COUNTED(in)
	{
		struct rs_source_frame frame = { .function = read_text(stored, in) };
		frame.file = read_text(stored, in);
		frame.line = (uint32_t)rs_cursor_varint(in);
		frame.column = (uint32_t)rs_cursor_varint(in);
		RS_TRY_ALLOC(rs_vec_push(&binary->frames, frame));
		if (left > RS_MAX_INLINE_DEPTH)
			rs_cursor_fail(in);
	}
	struct rs_map_entry *entry = rs_map_insert(&binary->sources, address);
	RS_TRY_ALLOC(entry);
	entry->value = (uint64_t)first << 16 | (binary->frames.count - first);
	return nullptr;
}

static struct rs_error *read_binary(struct rs_stored *stored, struct rs_cursor *in)
{
	const char *key = read_text(stored, in);
	uint32_t index = rs_intern_add_text(&stored->keys, key ? key : "");
	RS_TRY_ALLOC(index != RS_INTERN_NONE);
	if (index != stored->binaries.count)
		rs_cursor_fail(in);
	RS_TRY_ALLOC(rs_vec_push(&stored->binaries, (struct rs_stored_binary){}));
	struct rs_stored_binary *binary = &stored->binaries.items[stored->binaries.count - 1];
	binary->overwritten = rs_cursor_varint(in) & RS_STORED_OVERWRITTEN;
	uint64_t clock = rs_cursor_varint(in);
	binary->functions.clock = RS_MIN(clock, RS_CLOCK_FOREIGN);
	binary->contents_size = rs_cursor_varint(in);
	binary->contents = rs_cursor_take(in, binary->contents_size);
	RS_TRY(read_functions(stored, in, &binary->functions));
	uint64_t address = 0;
	EACH_COUNTED(in)
	{
		address += rs_cursor_varint(in);
		RS_TRY(read_source(stored, in, address, binary));
	}
	return nullptr;
}

struct rs_error *rs_stored_parse(const void *bytes, size_t size, struct rs_stored **ret)
{
	RS_AUTO(rs_stored) *stored = calloc(1, sizeof(*stored));
	RS_TRY_ALLOC(stored && (stored->bytes = malloc(size + 1)));
	if (size)
		memcpy(stored->bytes, bytes, size);
	struct rs_cursor in = rs_cursor_over(stored->bytes, size);
	uint64_t version = rs_cursor_varint(&in);
	if (version > RS_STORED_VERSION)
		return rs_error_with_remedy(
			rs_error_unsupported("the recording's names are of version %" PRIu64,
					     version),
			"read it with a newer ringside");
	EACH_COUNTED(&in)
	RS_TRY_ALLOC(rs_vec_push(&stored->texts, rs_cursor_text(&in)));
	EACH_COUNTED(&in)
	RS_TRY(read_binary(stored, &in));
	if (in.overrun || in.left || !version)
		return rs_error_corrupt("the recording's names are damaged");
	*ret = RS_MOVE(stored);
	return nullptr;
}

const struct rs_stored_binary *rs_stored_find(const struct rs_stored *stored, const char *key)
{
	uint32_t index = stored ? rs_intern_find(&stored->keys, key, strlen(key)) : RS_INTERN_NONE;
	return index == RS_INTERN_NONE ? nullptr : &stored->binaries.items[index];
}

size_t rs_stored_source(const struct rs_stored_binary *binary, uint64_t address,
			struct rs_source_frame *frames)
{
	const struct rs_map_entry *entry =
		binary ? rs_map_find(&binary->sources, address) : nullptr;
	size_t depth = entry ? (uint16_t)entry->value : 0;
	if (depth)
		memcpy(frames, binary->frames.items + (entry->value >> 16),
		       depth * sizeof(*frames));
	return depth;
}
