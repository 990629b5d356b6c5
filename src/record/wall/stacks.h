// Finds the stack of a thread's wait: from the sample taken as it left its CPU, from /proc while it
// is blocked, or from its earlier waits at the same place.
#pragma once

#include "record/wall/proc.h"
#include "record/wall/switches.h"
#include "record/worker.h"

enum { RS_KNOWN_PLACES = 8 };

struct rs_wait_stack {
	RS_VEC(uint64_t) words; // Empty if nothing is known.
	bool truncated, inferred, outran_copy;
	bool is_missing; // No more than its leaf was ever seen.
};

struct rs_place_key {
	uint64_t sp, pc;
};

struct rs_known_place {
	struct rs_place_key key;
	uint64_t layout;
	uint64_t longest_ns; // Of the waits seen there.
	struct rs_wait_stack stack;
	bool is_shared; // By several callers.
};

// One thread's. It starts zeroed.
struct rs_wait_stacks {
	const struct perf_event_header *sample; // Still in its ring, and not yet unwound.
	struct rs_place_key place;
	struct rs_wait_stack present;
	struct rs_wait_stack peeked;
	uint64_t peeked_at; // If not 0: `peeked` holds, provided that the wait outlasted this time.
	struct rs_known_place known[RS_KNOWN_PLACES];
	unsigned known_count;
	struct rs_wait_stack brief; // Of the latest short wait.
	uint64_t brief_layout;
	bool has_brief;
};

struct rs_stack_finder {
	struct rs_worker *worker;
	const struct rs_switches *switches;
	struct rs_peek *peek;
	struct rs_wait_stack guess;
};

// The finder is to be freed even after an error.
RS_MUST_USE struct rs_error *rs_stack_finder_init(struct rs_stack_finder *finder,
						  struct rs_worker *worker,
						  const struct rs_switches *switches);
void rs_stack_finder_free(struct rs_stack_finder *finder);
void rs_wait_stacks_free(struct rs_wait_stacks *stacks);

// Takes an RS_TURN_STACK or RS_TURN_PLACE.
void rs_wait_stacks_note(const struct rs_stack_finder *finder, struct rs_wait_stacks *stacks,
			 const struct rs_turn *turn);
static inline bool rs_wait_stacks_has_sample(const struct rs_wait_stacks *stacks)
{
	return stacks->sample || stacks->present.words.count;
}

// Whether a peek could add to what is unwound.
static inline bool rs_wait_stacks_want_peek(const struct rs_wait_stacks *stacks)
{
	return !stacks->present.words.count || stacks->present.outran_copy;
}

// The wait is over.
void rs_wait_stacks_clear(struct rs_wait_stacks *stacks);
// Unwinds the sample, if there is one. It must come before the rings are released.
RS_MUST_USE struct rs_error *rs_wait_stacks_unwind(const struct rs_stack_finder *finder,
						   struct rs_wait_stacks *stacks);
// Reads the stack of the blocked thread that `who` names. The model must be complete up to its
// time.
RS_MUST_USE struct rs_error *rs_wait_stacks_peek(struct rs_stack_finder *finder,
						 struct rs_wait_stacks *stacks,
						 struct rs_sample who);
// The best that is known of the wait that `wait` describes. *ret lasts until the next call.
RS_MUST_USE struct rs_error *rs_wait_stacks_find(struct rs_stack_finder *finder,
						 struct rs_wait_stacks *stacks,
						 const struct rs_sample *wait,
						 const struct rs_wait_stack **ret);
RS_MUST_USE struct rs_error *rs_wait_stacks_keep_brief(const struct rs_stack_finder *finder,
						       struct rs_wait_stacks *stacks,
						       const struct rs_sample *wait,
						       const struct rs_wait_stack *stack);
// The stack that was last kept so, unless the thread's code has changed since.
const struct rs_wait_stack *rs_wait_stacks_brief(const struct rs_stack_finder *finder,
						 struct rs_wait_stacks *stacks,
						 const struct rs_sample *wait);

// Completes the sample of a wait, and stores it.
RS_MUST_USE struct rs_error *rs_wait_store(struct rs_worker *worker, enum rs_wait_kind kind,
					   struct rs_sample *wait,
					   const struct rs_wait_stack *stack);
