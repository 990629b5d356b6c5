// Makes an annotation, and gives its lines and instructions their costs.
#include "base/error.h"
#include "base/opts.h"
#include "profile/annotate/draft.h"
#include "profile/sums/events.h"

// A cost, and the last sums that each half took in, counted from 1.
struct tally {
	struct rs_annotation_cost cost;
	size_t self_sum, total_sum;
};

// Where a frame of the function counts. NULL is nowhere.
struct frame_tallies {
	struct tally *instruction, *line;
};

static void count(struct tally *tally, size_t sum, uint64_t period, bool is_self)
{
	if (!tally)
		return;
	if (tally->total_sum != sum)
		tally->cost.total += period;
	tally->total_sum = sum;
	if (is_self && tally->self_sum != sum) {
		tally->cost.self += period;
		tally->self_sum = sum;
	}
}

static void count_sums(const struct rs_draft *draft, const struct frame_tallies *frames,
		       struct tally *whole)
{
	const struct rs_profile *profile = draft->profile;
	for (size_t at = 0; at < profile->sum_count; at++) {
		const struct rs_profile_sum *sum = &profile->sums[at];
		uint32_t stack = sum->event == draft->annotation.event ? sum->stack : RS_NONE;
		for (bool is_self = true; stack != RS_NONE; stack = profile->stacks[stack].parent) {
			uint32_t frame = profile->stacks[stack].frame;
			if (profile->frames[frame].function == draft->annotation.function) {
				count(whole, at + 1, sum->period, is_self);
				count(frames[frame].instruction, at + 1, sum->period, is_self);
				count(frames[frame].line, at + 1, sum->period, is_self);
			}
			is_self &= profile->frames[frame].inlined;
		}
	}
}

static struct rs_error *weigh(struct rs_draft *draft)
{
	const struct rs_profile *profile = draft->profile;
	RS_AUTO_FREE struct tally *instructions =
		calloc(draft->code.count + 1, sizeof(struct tally));
	RS_AUTO_FREE struct tally *lines = calloc(draft->lines.count + 1, sizeof(struct tally));
	RS_AUTO_FREE struct frame_tallies *frames =
		calloc(profile->frame_count + 1, sizeof(*frames));
	RS_TRY_ALLOC(instructions && lines && frames);
	for (size_t at = 0; at < profile->frame_count; at++) {
		const struct rs_profile_frame *frame = &profile->frames[at];
		if (frame->function != draft->annotation.function)
			continue;
		uint32_t instruction = rs_draft_instruction_at(draft, frame->address);
		uint32_t line = rs_draft_line_at(draft, frame->file, frame->line);
		frames[at].instruction =
			instruction == RS_NONE ? nullptr : &instructions[instruction];
		frames[at].line = line == RS_NONE ? nullptr : &lines[line];
	}
	struct tally whole = {};
	count_sums(draft, frames, &whole);
	draft->annotation.cost = whole.cost;
	for (size_t at = 0; at < draft->instructions.count; at++)
		draft->instructions.items[at].cost = instructions[at].cost;
	for (size_t at = 0; at < draft->lines.count; at++)
		draft->lines.items[at].cost = lines[at].cost;
	return nullptr;
}

struct rs_error *rs_annotate(const struct rs_profile *profile, uint32_t function,
			     const struct rs_annotate_opts *opts, struct rs_annotation **ret)
{
	struct rs_annotate_opts ours;
	RS_TRY(rs_opts_import(&ours, opts));
	if (profile->detail < RS_DETAIL_ADDRESSES)
		return rs_error_invalid("annotating needs a profile with addresses");
	if (function >= profile->function_count)
		return rs_error_invalid("the profile has no function number %u", function);
	struct rs_draft *draft = malloc(sizeof(*draft));
	RS_TRY_ALLOC(draft);
	*draft = (struct rs_draft){
		.annotation = { .function = function,
				.event = rs_events_choose(profile, ours.listener) },
		.profile = profile,
		.function = &profile->functions[function],
		.binary = &profile->binaries[profile->functions[function].binary],
		.listener = ours.listener,
	};
	RS_AUTO(rs_annotation) *annotation = &draft->annotation;
	RS_TRY(rs_draft_list_code(draft));
	RS_TRY(rs_draft_list_lines(draft));
	RS_TRY(weigh(draft));
	annotation->lines = draft->lines.items;
	annotation->line_count = draft->lines.count;
	annotation->instructions = draft->instructions.items;
	annotation->instruction_count = draft->instructions.count;
	*ret = RS_MOVE(annotation);
	return nullptr;
}

void rs_annotation_free(struct rs_annotation *annotation)
{
	struct rs_draft *draft = (struct rs_draft *)annotation;
	if (!draft)
		return;
	rs_intern_free(&draft->strings);
	rs_vec_free(&draft->instructions);
	rs_vec_free(&draft->code);
	rs_vec_free(&draft->lines);
	free(draft);
}
