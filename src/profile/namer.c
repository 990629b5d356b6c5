#include "profile/namer.h"

#include <ringside/sample.h>

#include "base/buf.h"
#include "base/error.h"

struct rs_namer rs_namer_for(const struct rs_analysis_opts *opts)
{
	bool full = opts->flags & RS_ANALYSIS_FULL_NAMES;
	return (struct rs_namer){ opts->detail, full ? RS_NAME_FULL : RS_NAME_SHORT,
				  .is_mangled = opts->flags & RS_ANALYSIS_MANGLED_NAMES };
}

void rs_namer_free(struct rs_namer *namer)
{
	rs_map_free(&namer->demangled);
	rs_intern_free(&namer->unnamed);
	rs_arena_free(&namer->arena);
}

// NULL without memory, as below.
static const char *demangle(struct rs_namer *namer, const char *stored)
{
	struct rs_map_entry *entry = rs_map_insert(&namer->demangled, (uintptr_t)stored);
	if (entry && !entry->pointer) {
		RS_AUTO_FREE char *name =
			namer->is_mangled ? strdup(stored) : rs_demangle(stored, namer->style);
		entry->pointer = name ? rs_arena_strdup(&namer->arena, name) : nullptr;
	}
	return entry ? entry->pointer : nullptr;
}

static const char *name_by_offset(struct rs_namer *namer, struct rs_binary *binary, uint64_t start)
{
	RS_AUTO_BUF name = {};
	rs_buf_text(&name, rs_binary_name(binary));
	rs_buf_text(&name, "+0x");
	rs_buf_hex(&name, start, 0, '0');
	uint32_t id = name.failed ? RS_INTERN_NONE
				  : rs_intern_add(&namer->unnamed, name.bytes, name.size);
	return id == RS_INTERN_NONE ? nullptr : rs_intern_key(&namer->unnamed, id);
}

static struct rs_naming name_without_binary(const struct rs_site *site)
{
	static const struct rs_named_frame frames[] = {
		{ "[unknown]" },
		[RS_FRAME_TRUNCATED] = { "[truncated]" },
		[RS_FRAME_INFERRED] = { "[inferred]" },
	};
	return (struct rs_naming){ .frames = &frames[site->mark], .count = 1 };
}

// Lists the frames that the namer's detail asks for; always at least one.
static size_t find_source(const struct rs_namer *namer, const struct rs_site *site,
			  struct rs_source_frame frames[RS_MAX_INLINE_DEPTH])
{
	size_t count = namer->detail == RS_DETAIL_FUNCTIONS
			       ? 0
			       : rs_binary_source(site->binary, site->address, site->time, frames);
	if (!count)
		frames[count++] = (struct rs_source_frame){};
	if (namer->detail != RS_DETAIL_ADDRESSES)
		return count;
	// Without inlined frames, the line is still the one that was executing.
	frames[0].function = frames[count - 1].function;
	return 1;
}

static bool has_text(const char *name)
{
	return name && *name;
}

struct rs_error *rs_namer_name(struct rs_namer *namer, const struct rs_site *site,
			       struct rs_naming *ret)
{
	if (!site->binary) {
		*ret = name_without_binary(site);
		return nullptr;
	}
	struct rs_source_frame source[RS_MAX_INLINE_DEPTH];
	size_t count = find_source(namer, site, source);
	struct rs_symbol symbol;
	bool has_symbol = rs_binary_symbol(site->binary, site->address, site->time, &symbol);
	if (has_symbol)
		source[count - 1].function = symbol.name;

	struct rs_named_frame *frames = rs_arena_alloc(&namer->arena, count * sizeof(*frames));
	RS_TRY_ALLOC(frames);
	uint32_t kept = 0;
	for (size_t i = 0; i < count; i++) {
		bool is_named = has_text(source[i].function);
		if (!is_named && i + 1 < count)
			continue;
		const char *name = is_named ? demangle(namer, source[i].function)
					    : name_by_offset(namer, site->binary, symbol.start);
		RS_TRY_ALLOC(name);
		frames[kept++] = (struct rs_named_frame){ name, source[i].file, source[i].line };
	}
	*ret = (struct rs_naming){ frames, symbol.start, kept, has_symbol,
				   has_text(source[count - 1].function) };
	return nullptr;
}
