// The private section, and the names in it.
#include "binary/stored.h"
#include "format/read/state.h"
#include "fuzz.h"

static void look_up(const struct rs_stored_binary *binary)
{
	struct rs_symbol symbol;
	RS_VEC_EACH (range, &binary->functions.ranges)
		if (rs_timeline_at(&binary->functions, range->start, range->end, true, &symbol))
			fuzz_touch(symbol.name);
	RS_MAP_EACH (entry, &binary->sources) {
		struct rs_source_frame frames[RS_MAX_INLINE_DEPTH];
		for (size_t depth = rs_stored_source(binary, entry->key, frames); depth--;) {
			fuzz_touch(frames[depth].function);
			fuzz_touch(frames[depth].file);
		}
	}
	if (binary->contents_size)
		fwrite(binary->contents, binary->contents_size, 1, fuzz_sink());
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	struct rs_reader reader = { .header.name = "input" };
	rs_parse_private(&reader, (struct rs_blob){ bytes, size });
	fuzz_touch(reader.snapshot.trigger);
	struct rs_blob names = reader.private_parts[RS_PRIVATE_NAMES];
	struct rs_stored *stored;
	if (!names.bytes || !fuzz_ok(rs_stored_parse(names.bytes, names.size, &stored)))
		return 0;
	// Any of its texts may be a binary's key. The first comes after two small numbers.
	RS_AUTO_FREE char *texts = fuzz_text(names.bytes, names.size);
	for (size_t at = 2; at < names.size; at += strlen(texts + at) + 1) {
		const struct rs_stored_binary *binary = rs_stored_find(stored, texts + at);
		if (binary)
			look_up(binary);
	}
	rs_stored_free(stored);
	return 0;
}
