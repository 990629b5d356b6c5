#include "record/wall/stacks.h"

#include "base/error.h"

// A wait far longer than those seen at its place is likely another caller's.
enum { MOST_STRETCH = 8 };

void rs_stack_finder_free(struct rs_stack_finder *finder)
{
	free(finder->peek);
	rs_vec_free(&finder->guess.words);
}

void rs_wait_stacks_free(struct rs_wait_stacks *stacks)
{
	rs_vec_free(&stacks->present.words);
	rs_vec_free(&stacks->brief.words);
	for (size_t i = 0; i < RS_KNOWN_PLACES; i++)
		rs_vec_free(&stacks->known[i].stack.words);
}

static struct rs_error *append(struct rs_wait_stack *stack, const uint64_t *words, size_t count)
{
	RS_TRY_ALLOC(rs_vec_reserve(&stack->words, count + 1));
	if (count)
		memcpy(stack->words.items + stack->words.count, words, count * sizeof(*words));
	stack->words.count += count;
	return NULL;
}

static struct rs_error *keep(struct rs_wait_stack *stack, const struct rs_chain *chain)
{
	stack->words.count = 0;
	stack->truncated = chain->truncated;
	stack->inferred = chain->inferred;
	stack->outran_copy = chain->outran_copy;
	stack->is_missing = false;
	return append(stack, chain->words, chain->count);
}

static struct rs_chain chain_of(const struct rs_wait_stack *stack)
{
	return (struct rs_chain){ stack->words.items, (uint32_t)stack->words.count,
				  .truncated = stack->truncated, .inferred = stack->inferred,
				  .outran_copy = stack->outran_copy };
}

void rs_wait_stacks_note(const struct rs_stack_finder *finder, struct rs_wait_stacks *stacks,
			 const struct rs_turn *turn)
{
	struct rs_sample sample;
	if (turn->kind == RS_TURN_STACK)
		stacks->sample = turn->record;
	else if (rs_sample_decode(finder->switches->place_attr, turn->record, &sample) &&
		 sample.user_regs.abi)
		stacks->place = (struct rs_place_key){ sample.user_regs.values[0],
						       sample.user_regs.values[1] };
}

void rs_wait_stacks_forget_peek(struct rs_wait_stacks *stacks)
{
	if (stacks->peeked_at)
		stacks->present.words.count = stacks->peeked_at = 0;
}

void rs_wait_stacks_clear(struct rs_wait_stacks *stacks)
{
	stacks->sample = NULL;
	stacks->place = (struct rs_place_key){ 0 };
	stacks->present.words.count = stacks->peeked_at = 0;
}

struct rs_error *rs_wait_stacks_unwind(const struct rs_stack_finder *finder,
				       struct rs_wait_stacks *stacks)
{
	const struct perf_event_attr *attr = finder->switches->stack_attr;
	const struct perf_event_header *record = RS_MOVE(stacks->sample);
	struct rs_sample sample;
	if (!record || !rs_sample_decode(attr, record, &sample) ||
	    sample.time < finder->worker->run->forgotten)
		return NULL;
	struct rs_chain chain;
	rs_worker_find_chain(finder->worker, attr, &sample, &chain);
	stacks->peeked_at = 0;
	return keep(&stacks->present, &chain);
}

struct rs_error *rs_wait_stacks_peek(struct rs_stack_finder *finder, struct rs_wait_stacks *stacks,
				     struct rs_sample who)
{
	if (!finder->peek)
		RS_TRY_ALLOC(finder->peek = malloc(sizeof(*finder->peek)));
	const struct perf_event_attr *attr = finder->switches->place_attr;
	if (!rs_peek_at(finder->peek, &who))
		return NULL;
	stacks->peeked_at = rs_clock_ns(attr->clockid);
	struct rs_chain chain;
	rs_worker_find_chain(finder->worker, attr, &who, &chain);
	return keep(&stacks->present, &chain);
}

static size_t user_part(const struct rs_wait_stack *stack)
{
	size_t at = 0;
	while (at < stack->words.count && stack->words.items[at] != PERF_CONTEXT_USER)
		at++;
	return at;
}

static bool have_same_callers(const struct rs_wait_stack *a, const struct rs_wait_stack *b)
{
	size_t a_at = user_part(a), b_at = user_part(b), count = a->words.count - a_at;
	return count == b->words.count - b_at &&
	       memcmp(a->words.items + a_at, b->words.items + b_at, count * sizeof(uint64_t)) == 0;
}

static uint64_t layout_at(const struct rs_stack_finder *finder, const struct rs_sample *wait)
{
	return rs_process_view_seek(finder->worker->view, wait->pid, wait->tid, wait->time)->layout;
}

static struct rs_known_place *find_place(struct rs_wait_stacks *stacks, uint64_t layout)
{
	for (size_t i = 0; i < RS_MIN(stacks->known_count, RS_KNOWN_PLACES); i++) {
		struct rs_known_place *known = &stacks->known[i];
		if (known->key.sp == stacks->place.sp && known->key.pc == stacks->place.pc &&
		    known->layout == layout)
			return known;
	}
	return NULL;
}

static struct rs_error *remember(struct rs_wait_stacks *stacks, uint64_t layout, uint64_t length)
{
	const struct rs_wait_stack *present = &stacks->present;
	struct rs_known_place *known = find_place(stacks, layout);
	if (known) {
		known->is_shared |= !have_same_callers(&known->stack, present);
		known->longest_ns = RS_MAX(known->longest_ns, length);
		return NULL;
	}
	known = &stacks->known[stacks->known_count++ % RS_KNOWN_PLACES];
	*known = (struct rs_known_place){ stacks->place, layout, length, known->stack };
	struct rs_chain chain = chain_of(present);
	return keep(&known->stack, &chain);
}

// Only the user's leaf is certain.
static struct rs_error *guess(struct rs_wait_stack *stack, uint64_t pc,
			      const struct rs_known_place *known)
{
	uint64_t words[] = { PERF_CONTEXT_USER, pc,
			     known ? RS_FRAME_INFERRED : RS_FRAME_TRUNCATED };
	RS_TRY(keep(stack, &(struct rs_chain){ words, RS_COUNT_OF(words), .truncated = !known,
					       .inferred = known }));
	stack->is_missing = !known;
	if (!known)
		return NULL;
	size_t callers = RS_MIN(user_part(&known->stack) + 2, known->stack.words.count);
	return append(stack, known->stack.words.items + callers,
		      known->stack.words.count - callers);
}

struct rs_error *rs_wait_stacks_find(struct rs_stack_finder *finder, struct rs_wait_stacks *stacks,
				     const struct rs_sample *wait, const struct rs_wait_stack **ret)
{
	RS_TRY(rs_wait_stacks_unwind(finder, stacks));
	struct rs_wait_stack *present = &stacks->present;
	*ret = present;
	present->is_missing = !present->words.count;
	if (!stacks->place.pc)
		return NULL;
	uint64_t layout = layout_at(finder, wait);
	if (present->words.count) {
		bool is_sure = !present->truncated && !present->inferred &&
			       present->words.count < RS_MAX_CHAIN;
		return is_sure ? remember(stacks, layout, wait->period) : NULL;
	}
	const struct rs_known_place *known = find_place(stacks, layout);
	if (known && (known->is_shared || wait->period / MOST_STRETCH > known->longest_ns))
		known = NULL;
	*ret = &finder->guess;
	return guess(&finder->guess, stacks->place.pc, known);
}

struct rs_error *rs_wait_stacks_keep_brief(const struct rs_stack_finder *finder,
					   struct rs_wait_stacks *stacks,
					   const struct rs_sample *wait,
					   const struct rs_wait_stack *stack)
{
	stacks->has_brief = true;
	stacks->brief_layout = layout_at(finder, wait);
	struct rs_chain chain = chain_of(stack);
	RS_TRY(keep(&stacks->brief, &chain));
	stacks->brief.is_missing = stack->is_missing;
	return NULL;
}

const struct rs_wait_stack *rs_wait_stacks_brief(const struct rs_stack_finder *finder,
						 struct rs_wait_stacks *stacks,
						 const struct rs_sample *wait)
{
	if (stacks->brief_layout != layout_at(finder, wait)) {
		stacks->brief.words.count = 0;
		stacks->brief.is_missing = true;
	}
	return &stacks->brief;
}

struct rs_error *rs_wait_store(struct rs_worker *worker, enum rs_wait_kind kind,
			       struct rs_sample *wait, const struct rs_wait_stack *stack)
{
	static const uint64_t unknown[] = { PERF_CONTEXT_USER, RS_FRAME_TRUNCATED };
	const struct rs_channel *channel = rs_plan_wait_channel(&worker->run->plan, kind);
	struct rs_chain chain = { unknown, RS_COUNT_OF(unknown) };
	if (stack->words.count > 1)
		chain = chain_of(stack);
	// The account gives these in time, and with a remedy of their own.
	chain.truncated &= !stack->is_missing;
	// Alone, the kernel's leaf would be the scheduler for every wait.
	size_t leaf = channel->stores_chain ? 0 : user_part(stack);
	leaf = leaf + 1 < chain.count ? leaf : 0;
	size_t count;
	wait->id = rs_event_descriptors(channel->event, &count)->id;
	wait->misc = chain.words[leaf] == PERF_CONTEXT_USER ? PERF_RECORD_MISC_USER
							    : PERF_RECORD_MISC_KERNEL;
	wait->ip = chain.words[leaf + 1];
	wait->chain = chain.words;
	wait->chain_count = chain.count;
	RS_TRY(rs_worker_observe(worker, wait, &chain, UINT32_MAX));
	return worker->feed->add_sample(worker->feed, channel, wait);
}
