// Lists the instructions of a function, wherever it was sampled.
#include <ringside/binary.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "profile/annotate/disassembler.h"
#include "profile/annotate/draft.h"

enum { LARGEST_FUNCTION_MIB = 16 };

// An address that the function's frames have.
struct spot {
	uint64_t address;
	const struct rs_profile_frame *frame;
	bool starts_instruction; // It was sampled itself; a caller's address is inside its call.
};

// Lists the symbol around some spots: the function's own, or one into which it was inlined.
struct lister {
	struct rs_draft *draft;
	struct rs_binary *binary;
	struct rs_disassembler *disassembler;
	const struct spot *spot, *spots_end; // Those not yet listed.
	struct rs_symbol symbol;
	bool is_own;
};

static int compare_spots(const void *first, const void *second)
{
	const struct spot *a = first, *b = second;
	return a->address != b->address ? RS_COMPARE(a->address, b->address)
					: RS_COMPARE(a->frame, b->frame);
}

static struct rs_error *find_spots(const struct rs_draft *draft, struct spot **ret, size_t *count)
{
	const struct rs_profile *profile = draft->profile;
	RS_AUTO_FREE bool *is_leaf = calloc(profile->frame_count + 1, sizeof(*is_leaf));
	RS_TRY_ALLOC(is_leaf);
	for (size_t at = 0; at < profile->sum_count; at++) {
		const struct rs_profile_stack *stack = &profile->stacks[profile->sums[at].stack];
		for (;; stack = &profile->stacks[stack->parent]) {
			is_leaf[stack->frame] = true;
			if (!profile->frames[stack->frame].inlined || stack->parent == RS_NONE)
				break;
		}
	}
	RS_AUTO_VEC RS_VEC(struct spot) spots = {};
	for (size_t at = 0; at < profile->frame_count; at++) {
		const struct rs_profile_frame *frame = &profile->frames[at];
		struct spot spot = { frame->address, frame, is_leaf[at] };
		if (frame->function == draft->annotation.function)
			RS_TRY_ALLOC(rs_vec_push(&spots, spot));
	}
	rs_vec_sort(&spots, compare_spots);
	*count = spots.count;
	*ret = RS_MOVE(spots.items);
	return nullptr;
}

static struct rs_error *add(struct lister *lister, struct rs_listed_code code, const char *text,
			    const char *target)
{
	struct rs_draft *draft = lister->draft;
	struct rs_annotation_instruction instruction = {
		.address = lister->binary ? rs_binary_to_linked(lister->binary, code.start)
					  : code.start,
		.text = rs_draft_keep(draft, text),
		.target = rs_draft_keep(draft, target),
	};
	RS_TRY_ALLOC(instruction.text && instruction.target && rs_vec_push(&draft->code, code) &&
		     rs_vec_push(&draft->instructions, instruction));
	while (lister->spot < lister->spots_end && lister->spot->address < code.end)
		lister->spot++;
	return nullptr;
}

// Whether the compiler's name for a function is the annotated one's, in either style.
static struct rs_error *is_annotated(const struct lister *lister, const char *name, bool *ret)
{
	*ret = false;
	for (int style = RS_NAME_SHORT; name && style <= RS_NAME_FULL && !*ret; style++) {
		RS_AUTO_FREE char *shown = rs_demangle(name, style);
		RS_TRY_ALLOC(shown);
		*ret = strcmp(shown, lister->draft->function->name) == 0;
	}
	return nullptr;
}

// Gives `code` the function's line there. In another's symbol, only the inlined parts belong.
static struct rs_error *locate(const struct lister *lister, struct rs_listed_code *code,
			       bool *belongs)
{
	if (lister->spot < lister->spots_end && lister->spot->address < code->end) {
		code->file = lister->spot->frame->file;
		code->line = lister->spot->frame->line;
		*belongs = true;
		return nullptr;
	}
	struct rs_source_frame frames[RS_MAX_INLINE_DEPTH];
	size_t depth = rs_binary_source(lister->binary, code->start, 0, frames);
	for (*belongs = lister->is_own; depth > 1 && !*belongs; depth--)
		RS_TRY(is_annotated(lister, frames[depth - 2].function, belongs));
	if (depth && frames[depth - 1].file) {
		code->file = frames[depth - 1].file;
		code->line = frames[depth - 1].line;
	}
	return nullptr;
}

static struct rs_error *add_decoded(struct lister *lister, uint64_t address,
				    const struct rs_decoded *decoded)
{
	struct rs_listed_code code = { address, address + decoded->size, "" };
	bool belongs;
	RS_TRY(locate(lister, &code, &belongs));
	if (!belongs)
		return nullptr;
	struct rs_symbol target;
	if (!decoded->target ||
	    !rs_binary_symbol(lister->binary,
			      rs_binary_from_linked(lister->binary, decoded->target), 0, &target) ||
	    target.start == lister->symbol.start)
		return add(lister, code, decoded->text, "");
	RS_AUTO_FREE char *name = rs_demangle(target.name, RS_NAME_SHORT);
	RS_TRY_ALLOC(name);
	return add(lister, code, decoded->text, name);
}

// Decoding from a guessed address would show instructions that are not there.
static uint64_t next_sure_start(const struct lister *lister, uint64_t after)
{
	for (const struct spot *spot = lister->spot; spot < lister->spots_end; spot++)
		if (spot->address > after && spot->starts_instruction)
			return RS_MIN(spot->address, lister->symbol.end);
	return lister->symbol.end;
}

static struct rs_error *list_symbol(struct lister *lister)
{
	const struct rs_symbol *symbol = &lister->symbol;
	uint64_t size = symbol->end - symbol->start;
	if (size > LARGEST_FUNCTION_MIB * RS_MIB)
		return rs_error_corrupt("the function is over %d MiB", LARGEST_FUNCTION_MIB);
	RS_AUTO_FREE uint8_t *bytes = malloc(size + 1);
	RS_TRY_ALLOC(bytes);
	RS_TRY(rs_binary_read(lister->binary, symbol->start, size, bytes));
	if (!lister->disassembler)
		RS_TRY(rs_disassembler_open(rs_binary_machine(lister->binary),
					    &lister->disassembler));
	struct rs_decoded decoded;
	for (uint64_t at = symbol->start; at < symbol->end; at += decoded.size) {
		if (!rs_disassemble(lister->disassembler, bytes + (at - symbol->start),
				    symbol->end - at, rs_binary_to_linked(lister->binary, at),
				    &decoded)) {
			decoded = (struct rs_decoded){ .size = next_sure_start(lister, at) - at };
			snprintf(decoded.text, sizeof(decoded.text), "(%zu bytes not decoded)",
				 decoded.size);
		}
		RS_TRY(add_decoded(lister, at, &decoded));
	}
	return nullptr;
}

// Lists the next spot: with its whole symbol where that can be read, or else alone.
static struct rs_error *list_next(struct lister *lister, struct rs_error **why_not)
{
	const struct spot *spot = lister->spot;
	const struct rs_draft *draft = lister->draft;
	if (lister->binary && !*why_not) {
		struct rs_symbol *symbol = &lister->symbol;
		rs_binary_symbol(lister->binary, spot->address, 0, symbol);
		uint64_t listed =
			draft->code.count ? draft->code.items[draft->code.count - 1].end : 0;
		symbol->start = RS_MAX(symbol->start, listed); // Symbols can overlap.
		lister->is_own = false;
		for (const struct spot *in = spot;
		     in < lister->spots_end && in->address < symbol->end; in++)
			lister->is_own |= !in->frame->inlined;
		if (symbol->end - symbol->start > 1)
			*why_not = list_symbol(lister);
		if (*why_not && rs_error_kind(*why_not) == RS_ERROR_NO_MEMORY)
			return RS_MOVE(*why_not);
	}
	if (lister->spot != spot)
		return nullptr;
	struct rs_listed_code alone = { spot->address, spot->address + 1, spot->frame->file,
					spot->frame->line };
	RS_TRY(add(lister, alone, "", ""));
	// The last address of all has no end, so add() could not pass it.
	lister->spot = RS_MAX(lister->spot, spot + 1);
	return nullptr;
}

struct rs_error *rs_draft_list_code(struct rs_draft *draft)
{
	RS_AUTO_FREE struct spot *spots = nullptr;
	size_t count = 0;
	RS_TRY(find_spots(draft, &spots, &count));
	if (!count)
		return nullptr;
	struct lister lister = { draft, draft->binary->binary, nullptr, spots, spots + count };
	struct rs_error *error = nullptr, *why_not = nullptr;
	while (lister.spot < lister.spots_end && !error)
		error = list_next(&lister, &why_not);
	rs_disassembler_close(lister.disassembler);
	if (why_not)
		rs_warn(draft->listener,
			rs_error_with_context(why_not, "showing addresses without instructions"));
	return error;
}

static int compare_with_code(const void *address, const void *listed)
{
	const struct rs_listed_code *code = listed;
	uint64_t wanted = *(const uint64_t *)address;
	return wanted < code->start ? -1 : wanted - code->start >= code->end - code->start;
}

uint32_t rs_draft_instruction_at(const struct rs_draft *draft, uint64_t address)
{
	if (!draft->code.count)
		return RS_NONE;
	const struct rs_listed_code *found = bsearch(&address, draft->code.items, draft->code.count,
						     sizeof(*found), compare_with_code);
	return found ? (uint32_t)(found - draft->code.items) : RS_NONE;
}
