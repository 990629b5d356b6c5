// An annotation being made: code.c lists its instructions, lines.c its lines, and annotate.c weighs
// them.
#pragma once

#include <ringside/annotate.h>

#include "base/intern.h"

struct rs_listed_code {
	uint64_t start, end; // As rs_binary_symbol() takes addresses.
	const char *file;
	uint32_t line; // 0 if unknown.
};

struct rs_draft {
	struct rs_annotation annotation; // First, so that it stands for the whole.
	const struct rs_profile *profile;
	const struct rs_profile_function *function;
	const struct rs_profile_binary *binary;
	const struct rs_listener *listener;
	struct rs_intern strings;
	RS_VEC(struct rs_annotation_instruction) instructions;
	RS_VEC(struct rs_listed_code) code; // Parallel to `instructions`.
	RS_VEC(struct rs_annotation_line) lines;
};

// A copy of `text` that lasts as long as the draft; NULL without memory.
static inline const char *rs_draft_keep(struct rs_draft *draft, const char *text)
{
	uint32_t id = rs_intern_add_text(&draft->strings, text);
	return id == RS_INTERN_NONE ? nullptr : rs_intern_key(&draft->strings, id);
}

RS_MUST_USE struct rs_error *rs_draft_list_code(struct rs_draft *draft);
// Needs the code, and gives each instruction its line.
RS_MUST_USE struct rs_error *rs_draft_list_lines(struct rs_draft *draft);

// Each gives an index, or RS_NONE.
uint32_t rs_draft_instruction_at(const struct rs_draft *draft, uint64_t address);
uint32_t rs_draft_line_at(const struct rs_draft *draft, const char *file, uint32_t number);
