// Turns a place in the code into the frames that a person reads. One namer serves one thread.
#pragma once

#include <ringside/analysis.h>
#include <ringside/binary.h>

#include "base/intern.h"
#include "base/map.h"

struct rs_site {
	struct rs_binary *binary; // NULL outside every mapping, and for a mark.
	uint64_t address;         // As the binary takes it.
	uint64_t time;            // Matters for JIT code alone.
	uint32_t mark;            // 0, RS_FRAME_TRUNCATED or RS_FRAME_INFERRED.
	uint32_t kernel;
};

struct rs_named_frame {
	const char *function; // Never NULL.
	const char *file;     // NULL if unknown.
	uint32_t line;
};

// What it points to lasts as long as both the namer and the binary.
struct rs_naming {
	const struct rs_named_frame *frames; // Innermost first. All but the last are inlined.
	uint64_t start;                      // Of the last one's function.
	uint32_t count;                      // At least 1.
	bool has_symbol;                     // So `start` tells it from others of its name.
	bool is_named;                       // Else the last is "binary+0xoffset" or "[unknown]".
};

// Zero all but the first two.
struct rs_namer {
	enum rs_detail detail;
	enum rs_name_style style;
	bool is_mangled;
	struct rs_map demangled; // By the address of the stored name.
	struct rs_intern unnamed;
	struct rs_arena arena;
};

struct rs_namer rs_namer_for(const struct rs_analysis_opts *opts);
RS_MUST_USE struct rs_error *rs_namer_name(struct rs_namer *namer, const struct rs_site *site,
					   struct rs_naming *ret);
void rs_namer_free(struct rs_namer *namer);

static inline const struct rs_named_frame *rs_naming_outermost(const struct rs_naming *naming)
{
	return &naming->frames[naming->count - 1];
}

static inline bool rs_site_is_jit(const struct rs_site *site)
{
	return site->binary && rs_binary_kind(site->binary) == RS_BINARY_JIT;
}
