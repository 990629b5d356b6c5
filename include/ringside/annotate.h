/**
 * The cost of one function, by source line and by instruction.
 *
 * Strings are never NULL (unknown is ""), last as long as the annotation and its profile, and are
 * untrusted: see rs_text_write().
 */
#pragma once

#include <ringside/profile.h>

RS_BEGIN_DECLS

/** Sums of periods. A sample counts once, however often its stack recurses. */
struct rs_annotation_cost {
	uint64_t self;  /**< Sampled right here, or in code that was inlined here. */
	uint64_t total; /**< The same, and in the calls made from here. */
};

struct rs_annotation_line {
	struct rs_annotation_cost cost;
	const char *file;
	const char *text; /**< With spaces for tabs; "" if the file cannot be read. */
	uint32_t number;
};

struct rs_annotation_instruction {
	struct rs_annotation_cost cost;
	uint64_t address; /**< As linked, which is what objdump shows. */
	/** In AT&T syntax on x86. "" for a sampled address whose code cannot be read. */
	const char *text;
	const char *target; /**< The other function that it calls or jumps to directly. */
	uint32_t line;      /**< An index of `lines`, or RS_NONE. */
};

/** Only the library makes these, so it can add fields at the end. */
struct rs_annotation {
	struct rs_annotation_cost cost;
	/** The function's own, and a few around them if the file is there. By file and number. */
	const struct rs_annotation_line *lines;
	/** By address: the function's body, and each copy of it in a sampled caller. */
	const struct rs_annotation_instruction *instructions;
	size_t line_count, instruction_count;
	uint32_t function, event; /**< Indexes in the profile. */
};

struct rs_annotate_opts {
	size_t size;
	/** Told what is missing or doubtful: code, source, other events and namesakes. */
	const struct rs_listener *listener;
};

/**
 * Finds the function called `name`, and of several the one sampled most. NULL finds the one sampled
 * most of all. Only the first event that has samples counts, here and in rs_annotate().
 */
RS_API RS_MUST_USE struct rs_error *rs_annotate_find(const struct rs_profile *profile,
						     const char *name,
						     const struct rs_annotate_opts *opts,
						     uint32_t *ret);

/** Annotates a function of a profile that has RS_DETAIL_ADDRESSES or RS_DETAIL_LINES. */
RS_API RS_MUST_USE struct rs_error *rs_annotate(const struct rs_profile *profile, uint32_t function,
						const struct rs_annotate_opts *opts,
						struct rs_annotation **ret);
RS_API void rs_annotation_free(struct rs_annotation *annotation);
RS_DEFINE_AUTO(rs_annotation, rs_annotation_free)

RS_END_DECLS
