// Lists the source lines of a function, with their text.
#include "base/error.h"
#include "profile/annotate/draft.h"
#include "profile/annotate/source.h"

enum { CONTEXT_LINES = 3 };

static int compare_places(const void *first, const void *second)
{
	const struct rs_annotation_line *a = first, *b = second;
	int order = strcmp(a->file, b->file);
	return order ? order : RS_COMPARE(a->number, b->number);
}

static struct rs_error *add_line(struct rs_draft *draft, const struct rs_source_text *text,
				 const char *file, uint64_t number)
{
	struct rs_annotation_line line = { .file = file, .number = (uint32_t)number };
	line.text = number <= text->lines.count
			    ? rs_draft_keep(draft, text->lines.items[number - 1])
			    : "";
	RS_TRY_ALLOC(line.text && rs_vec_push(&draft->lines, line));
	return nullptr;
}

// Adds sorted places of one file, and the lines around them.
static struct rs_error *add_file(struct rs_draft *draft, const struct rs_annotation_line *places,
				 size_t count)
{
	const char *file = places->file;
	[[gnu::cleanup(rs_source_text_free)]] struct rs_source_text text = {};
	struct rs_error *error = rs_source_text_read(&text, file, draft->binary->path);
	if (error && rs_error_kind(error) == RS_ERROR_NO_MEMORY)
		return error;
	if (error)
		rs_warn(draft->listener,
			rs_error_with_context(error, "showing lines without text"));
	if (text.is_newer)
		rs_warn(draft->listener,
			rs_error_corrupt("%s is newer than %s, so its lines may have moved", file,
					 draft->binary->name));
	uint64_t next = 1;
	for (size_t at = 0; at < count; at++) {
		uint64_t number = places[at].number;
		uint64_t around = number <= text.lines.count ? CONTEXT_LINES : 0;
		uint64_t last = RS_MAX(number, RS_MIN(number + around, text.lines.count));
		if (number > next + around)
			next = number - around;
		for (; next <= last; next++)
			RS_TRY(add_line(draft, &text, file, next));
	}
	return nullptr;
}

struct rs_error *rs_draft_list_lines(struct rs_draft *draft)
{
	RS_AUTO_VEC RS_VEC(struct rs_annotation_line) places = {};
	RS_VEC_EACH (code, &draft->code) {
		struct rs_annotation_line place = { .file = code->file, .number = code->line };
		if (place.number)
			RS_TRY_ALLOC(rs_vec_push(&places, place));
	}
	// A recursive function that was inlined into itself is at several lines in one instruction.
	for (size_t at = 0; at < draft->profile->frame_count; at++) {
		const struct rs_profile_frame *frame = &draft->profile->frames[at];
		struct rs_annotation_line place = { .file = frame->file, .number = frame->line };
		if (place.number && frame->function == draft->annotation.function)
			RS_TRY_ALLOC(rs_vec_push(&places, place));
	}
	rs_vec_sort(&places, compare_places);
	for (size_t start = 0, end = 0; start < places.count; start = end) {
		while (end < places.count &&
		       !strcmp(places.items[end].file, places.items[start].file))
			end++;
		RS_TRY(add_file(draft, places.items + start, end - start));
	}
	for (size_t at = 0; at < draft->code.count; at++)
		draft->instructions.items[at].line = rs_draft_line_at(
			draft, draft->code.items[at].file, draft->code.items[at].line);
	return nullptr;
}

uint32_t rs_draft_line_at(const struct rs_draft *draft, const char *file, uint32_t number)
{
	if (!draft->lines.count)
		return RS_NONE;
	struct rs_annotation_line wanted = { .file = file, .number = number };
	const struct rs_annotation_line *found = bsearch(
		&wanted, draft->lines.items, draft->lines.count, sizeof(wanted), compare_places);
	return found ? (uint32_t)(found - draft->lines.items) : RS_NONE;
}
