#include "record/wall/stacks.h"

#include "base/error.h"

// A wait far longer than those seen at its place is likely another caller's.
enum { MOST_STRETCH = 8 };

struct rs_error *rs_stack_finder_init(struct rs_stack_finder *finder, struct rs_worker *worker,
				      const struct rs_switches *switches)
{
	*finder = (struct rs_stack_finder){ worker, switches, malloc(sizeof(*finder->peek)) };
	RS_TRY_ALLOC(finder->peek);
	return nullptr;
}

void rs_stack_finder_free(struct rs_stack_finder *finder)
{
	free(finder->peek);
	rs_vec_free(&finder->guess.words);
}

void rs_wait_stacks_free(struct rs_wait_stacks *stacks)
{
	rs_vec_free(&stacks->present.words);
	rs_vec_free(&stacks->peeked.words);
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
	return nullptr;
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

static size_t user_part(const struct rs_wait_stack *stack)
{
	size_t at = 0;
	while (at < stack->words.count && stack->words.items[at] != PERF_CONTEXT_USER)
		at++;
	return at;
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

void rs_wait_stacks_clear(struct rs_wait_stacks *stacks)
{
	stacks->sample = nullptr;
	stacks->place = (struct rs_place_key){};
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
		return nullptr;
	// What probes did is undone in place, and a ring cannot be written.
	if (finder->worker->run->return_probes &&
	    !rs_sample_decode(attr, memcpy(finder->peek->stack, record, record->size), &sample))
		return nullptr;
	struct rs_chain chain;
	rs_worker_find_chain(finder->worker, attr, &sample, &chain);
	return keep(&stacks->present, &chain);
}

struct rs_error *rs_wait_stacks_peek(struct rs_stack_finder *finder, struct rs_wait_stacks *stacks,
				     struct rs_sample who)
{
	const struct perf_event_attr *attr = finder->switches->place_attr;
	if (!rs_peek_at(finder->peek, &who))
		return nullptr;
	stacks->peeked_at = rs_clock_ns(attr->clockid);
	struct rs_chain chain;
	rs_worker_find_chain(finder->worker, attr, &who, &chain);
	const struct rs_wait_stack *present = &stacks->present;
	size_t kernel_words = user_part(present);
	if (present->words.count &&
	    (chain.truncated || kernel_words + chain.count > RS_MAX_CHAIN)) {
		stacks->peeked_at = 0;
		return nullptr;
	}
	struct rs_chain start = chain;
	start.words = present->words.items;
	start.count = (uint32_t)kernel_words;
	RS_TRY(keep(&stacks->peeked, &start));
	return append(&stacks->peeked, chain.words, chain.count);
}

// Whether the user's parts of both begin with the same `count` words.
static bool begin_alike(const struct rs_wait_stack *a, const struct rs_wait_stack *b, size_t count)
{
	size_t a_at = user_part(a), b_at = user_part(b);
	return count <= a->words.count - a_at && count <= b->words.count - b_at &&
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
	return nullptr;
}

static struct rs_error *remember(struct rs_wait_stacks *stacks, const struct rs_wait_stack *whole,
				 uint64_t layout, uint64_t length)
{
	struct rs_known_place *known = find_place(stacks, layout);
	if (known) {
		known->is_shared |=
			!begin_alike(&known->stack, whole, whole->words.count - user_part(whole));
		known->longest_ns = RS_MAX(known->longest_ns, length);
		return nullptr;
	}
	known = &stacks->known[stacks->known_count++ % RS_KNOWN_PLACES];
	*known = (struct rs_known_place){ stacks->place, layout, length, known->stack };
	struct rs_chain chain = chain_of(whole);
	return keep(&known->stack, &chain);
}

// Gives a truncated stack the outer frames of a known one that begins alike.
static struct rs_error *complete(struct rs_wait_stack *stack, struct rs_known_place *known)
{
	size_t seen = stack->words.count - 1 - user_part(stack);
	known->is_shared |= !begin_alike(stack, &known->stack, seen);
	size_t from = user_part(&known->stack) + seen;
	if (known->is_shared || stack->words.count + known->stack.words.count - from > RS_MAX_CHAIN)
		return nullptr;
	stack->words.items[stack->words.count - 1] = RS_FRAME_INFERRED;
	stack->truncated = stack->is_missing = false;
	stack->inferred = true;
	return append(stack, known->stack.words.items + from, known->stack.words.count - from);
}

struct rs_error *rs_wait_stacks_find(struct rs_stack_finder *finder, struct rs_wait_stacks *stacks,
				     const struct rs_sample *wait, const struct rs_wait_stack **ret)
{
	RS_TRY(rs_wait_stacks_unwind(finder, stacks));
	struct rs_wait_stack *seen = stacks->peeked_at ? &stacks->peeked : &stacks->present;
	*ret = seen;
	seen->is_missing = !seen->words.count;
	if (!stacks->place.pc)
		return nullptr;
	uint64_t layout = layout_at(finder, wait);
	if (!seen->is_missing && !seen->truncated)
		return seen->inferred ? nullptr : remember(stacks, seen, layout, wait->period);
	if (!seen->is_missing && !seen->outran_copy)
		return nullptr;

	uint64_t leaf[] = { PERF_CONTEXT_USER, stacks->place.pc, RS_FRAME_TRUNCATED };
	struct rs_chain start = { leaf, RS_COUNT_OF(leaf), .truncated = true };
	if (!seen->is_missing)
		start = chain_of(seen);
	*ret = &finder->guess;
	RS_TRY(keep(&finder->guess, &start));
	finder->guess.is_missing = seen->is_missing;
	struct rs_known_place *known = find_place(stacks, layout);
	bool is_like = known && wait->period / MOST_STRETCH <= known->longest_ns;
	return is_like ? complete(&finder->guess, known) : nullptr;
}

struct rs_error *rs_wait_stacks_keep_brief(const struct rs_stack_finder *finder,
					   struct rs_wait_stacks *stacks,
					   const struct rs_sample *wait,
					   const struct rs_wait_stack *stack)
{
	if (stack->is_missing && stacks->has_brief)
		return nullptr;
	stacks->has_brief = true;
	stacks->brief_layout = layout_at(finder, wait);
	struct rs_chain chain = chain_of(stack);
	RS_TRY(keep(&stacks->brief, &chain));
	stacks->brief.is_missing = stack->is_missing;
	return nullptr;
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
	if (chain.words == unknown)
		rs_tally_count_sample(&worker->tally, wait, &chain);
	else
		RS_TRY(rs_worker_observe(worker, wait, &chain, UINT32_MAX));
	return worker->feed->add_sample(worker->feed, channel, wait);
}
