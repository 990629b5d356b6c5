#include "record/flight/calls.h"

#include <asm/perf_regs.h>
#include <string.h>

#include "base/common.h"
#include "base/error.h"

#ifdef __x86_64__
enum { STACK_POINTER = PERF_REG_X86_SP, POPPED_BY_RETURN = 8 };
#else
// The return address is in a register at the entry, so no slot is known and no stack is mended.
enum { STACK_POINTER = PERF_REG_ARM64_SP, POPPED_BY_RETURN = 0 };
#endif

// Calls that never return and threads that have ended stay, until there are this many.
enum { MOST_CALLS = 1 << 18, MOST_THREADS = 1 << 12, KEPT_SLOTS = 128 };

// From `since` on, the stack slot at `place` stood for `address`.
struct slot {
	uint64_t place, address, since;
};

// A ring of one thread's latest changes.
struct slots {
	struct slot items[KEPT_SLOTS];
	size_t count;
};

void rs_calls_ask_for_fields(struct perf_event_attr *attr, bool is_return)
{
	attr->sample_type |= PERF_SAMPLE_REGS_USER | (is_return ? 0 : PERF_SAMPLE_STACK_USER);
	attr->sample_regs_user = UINT64_C(1) << STACK_POINTER;
	attr->sample_stack_user = is_return ? 0 : sizeof(uint64_t);
}

static uint64_t stack_pointer(const struct rs_registers *registers)
{
	uint64_t below = registers->mask & ((UINT64_C(1) << STACK_POINTER) - 1);
	return registers->abi ? registers->values[__builtin_popcountll(below)] : 0;
}

// The stack pointer pairs a return with its entry, through recursion and longjmp().
static uint64_t call_key(size_t function, int32_t tid, uint64_t entry_sp)
{
	return rs_hash_word((uint64_t)function << 32 | (uint32_t)tid) ^ entry_sp;
}

static const struct slot *find_slot(const struct slots *slots, uint64_t place, uint64_t time)
{
	for (size_t age = 1; age <= RS_MIN(slots->count, KEPT_SLOTS); age++) {
		const struct slot *slot = &slots->items[(slots->count - age) % KEPT_SLOTS];
		if (slot->place == place && slot->since <= time)
			return slot;
	}
	return NULL;
}

struct rs_error *rs_calls_enter(struct rs_calls *calls, size_t function,
				const struct rs_sample *sample)
{
	if (calls->entry_times.count > MOST_CALLS || calls->threads.count > MOST_THREADS)
		rs_calls_clear(calls);
	struct slot slot = { .place = stack_pointer(&sample->user_regs), .since = sample->time };
	struct rs_map_entry *entry =
		rs_map_insert(&calls->entry_times, call_key(function, sample->tid, slot.place));
	RS_TRY_ALLOC(entry);
	entry->value = sample->time;
	if (!POPPED_BY_RETURN || sample->stack_size != sizeof(slot.address))
		return NULL;

	memcpy(&slot.address, sample->stack, sizeof(slot.address));
	RS_TRY_ALLOC(entry = rs_map_insert(&calls->threads, (uint32_t)sample->tid));
	if (!entry->pointer)
		RS_TRY_ALLOC(entry->pointer = calloc(1, sizeof(struct slots)));
	struct slots *slots = entry->pointer;
	const struct slot *known = find_slot(slots, slot.place, UINT64_MAX);
	if (!known || known->address != slot.address)
		slots->items[slots->count++ % KEPT_SLOTS] = slot;
	return NULL;
}

uint64_t rs_calls_return(struct rs_calls *calls, size_t function, const struct rs_sample *sample)
{
	uint64_t key = call_key(function, sample->tid,
				stack_pointer(&sample->user_regs) - POPPED_BY_RETURN);
	const struct rs_map_entry *entry = rs_map_find(&calls->entry_times, key);
	uint64_t taken = entry ? sample->time - entry->value : 0;
	rs_map_remove(&calls->entry_times, key);
	return taken;
}

static bool is_trampoline(struct rs_process_view *view, uint64_t address)
{
	const struct rs_mapping *mapping = rs_process_view_user(view, address);
	return mapping && strcmp(rs_binary_path(mapping->binary), "[uprobes]") == 0;
}

void rs_calls_mend_stack(const struct rs_calls *calls, struct rs_process_view *view,
			 const struct rs_sample *sample)
{
	const struct slots *slots = rs_map_pointer(&calls->threads, (uint32_t)sample->tid);
	if (!slots || sample->stack_size < sizeof(uint64_t))
		return;
	rs_process_view_seek(view, sample->pid, sample->tid, sample->time);
	uint64_t top = stack_pointer(&sample->user_regs);
	for (size_t i = 0; i < RS_MIN(slots->count, KEPT_SLOTS); i++) {
		uint64_t place = slots->items[i].place;
		if (place - top > sample->stack_size - sizeof(uint64_t))
			continue;
		uint64_t word;
		char *bytes = (char *)sample->stack + (place - top);
		memcpy(&word, bytes, sizeof(word));
		const struct slot *slot =
			is_trampoline(view, word) ? find_slot(slots, place, sample->time) : NULL;
		if (slot)
			memcpy(bytes, &slot->address, sizeof(slot->address));
	}
}

void rs_calls_clear(struct rs_calls *calls)
{
	RS_MAP_EACH (entry, &calls->threads)
		free(entry->pointer);
	rs_map_free(&calls->threads);
	rs_map_free(&calls->entry_times);
}
