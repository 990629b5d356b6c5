// From one frame outward, as far as the stack's bytes and the rules allow.
#pragma once

#include "unwind/row.h"
#include "unwind/rule_table.h"

constexpr int RS_RULE_SLOT_BITS = 15;

// Frames, leaf first.
struct rs_trail {
	uint64_t *words; // As in a chain.
	uint64_t *sps;   // The lowest bit is set where the frame was interrupted.
	size_t count, capacity;
};

static inline bool rs_trail_holds(const struct rs_trail *trail, uint64_t word)
{
	for (size_t i = trail->count; i-- > 0;)
		if (trail->words[i] == word)
			return true;
	return false;
}

struct rs_rule_slot {
	uint64_t key;
	struct rs_rule rule;
};

struct rs_call_slot {
	uint64_t key;
	struct rs_call call;
};

// One thread's state. Zero it, then set the first four fields.
struct rs_walker {
	const struct rs_arch *arch;
	struct rs_rule_table *table;
	// Sets a site's binary and address from an address in the process.
	void (*locate)(void *context, uint64_t address, struct rs_site *site);
	void *context;

	uint64_t salt; // Keeps the slots of different address spaces apart.
	struct rs_row_cache rows;
	struct rs_call_slot calls[1024]; // Where there is no rule, each step checks for a call.
	struct rs_rule_slot slots[1 << RS_RULE_SLOT_BITS];
};

// `layout` must change whenever locate() would answer differently.
static inline void rs_walker_enter(struct rs_walker *walker, uint64_t layout)
{
	walker->salt = rs_hash_word(layout + 1);
}

static inline struct rs_site rs_walker_site(const struct rs_walker *walker, uint64_t pc, bool exact)
{
	struct rs_site site = { .exact = exact };
	walker->locate(walker->context, pc - !exact, &site);
	return site;
}

static inline struct rs_rule rs_walker_rule(struct rs_walker *walker, uint64_t pc, bool exact)
{
	uint64_t key = walker->salt + 2 * pc + exact;
	struct rs_rule_slot *slot =
		&walker->slots[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - RS_RULE_SLOT_BITS)];
	if (RS_UNLIKELY(slot->key != key))
		*slot = (struct rs_rule_slot){ key, rs_rule_table_get(
							    walker->table, walker->arch,
							    rs_walker_site(walker, pc, exact)) };
	return slot->rule;
}

// Appends the callers of `frame`, which is the trail's last, and leaves `frame` at the outermost.
// Ends with RS_STEP_FIRST_FRAME, RS_STEP_NEEDS_MEMORY or RS_STEP_LOST.
enum rs_step rs_walk(struct rs_walker *walker, struct rs_frame *frame, struct rs_memory *memory,
		     struct rs_trail *trail);
