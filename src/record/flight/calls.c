#include "record/flight/calls.h"

#include <asm/perf_regs.h>
#include <string.h>

#include "base/common.h"
#include "base/error.h"

// On both, the program counter is the next register.
#ifdef __x86_64__
enum { STACK_POINTER = PERF_REG_X86_SP, POPPED_BY_RETURN = 8 };
#else
// The return address is in a register at the entry, so no slot is known and no stack is mended.
enum { STACK_POINTER = PERF_REG_ARM64_SP, POPPED_BY_RETURN = 0 };
#endif
constexpr uint64_t SPOT_REGISTERS = UINT64_C(3) << STACK_POINTER;

// Calls that never return stay, until there are this many.
enum { MOST_CALLS = 1 << 18 };

static const uint64_t *spot_values(const struct rs_registers *registers)
{
	uint64_t below = registers->mask & ((UINT64_C(1) << STACK_POINTER) - 1);
	return registers->values + __builtin_popcountll(below);
}

struct rs_spot rs_spot_of(const struct rs_registers *registers)
{
	if (!registers->abi || (registers->mask & SPOT_REGISTERS) != SPOT_REGISTERS)
		return (struct rs_spot){};
	const uint64_t *values = spot_values(registers);
	return (struct rs_spot){ values[0], values[1] };
}

void rs_spot_set(const struct rs_registers *registers, struct rs_spot spot)
{
	uint64_t *values = (uint64_t *)spot_values(registers);
	values[0] = spot.sp;
	values[1] = spot.ip;
}

void rs_calls_ask_for_fields(struct perf_event_attr *attr, bool is_entry)
{
	attr->sample_type |= PERF_SAMPLE_REGS_USER | (is_entry ? PERF_SAMPLE_STACK_USER : 0);
	attr->sample_regs_user = SPOT_REGISTERS;
	attr->sample_stack_user = is_entry ? sizeof(uint64_t) : 0;
}

// The stack pointer pairs a return with its entry, through recursion and longjmp().
static uint64_t call_key(size_t function, int32_t tid, uint64_t entry_sp)
{
	return rs_hash_word((uint64_t)function << 32 | (uint32_t)tid) ^ entry_sp;
}

static struct rs_error *note_entry(struct rs_calls *calls, const struct rs_sample *sample)
{
	struct rs_spot spot = rs_spot_of(&sample->user_regs);
	if (!POPPED_BY_RETURN || !spot.sp)
		return nullptr;
	struct rs_call_entry entry = { .since = sample->time,
				       .function = spot.ip,
				       .place = spot.sp };
	bool has_caller = sample->stack_size == sizeof(entry.caller);
	if (has_caller)
		memcpy(&entry.caller, sample->stack, sizeof(entry.caller));
	return rs_entry_log_add(&calls->entries, sample->tid, entry, has_caller);
}

struct rs_error *rs_calls_enter(struct rs_calls *calls, size_t function,
				const struct rs_sample *sample)
{
	if (calls->entry_times.count > MOST_CALLS)
		rs_map_clear(&calls->entry_times);
	uint64_t key = call_key(function, sample->tid, rs_spot_of(&sample->user_regs).sp);
	struct rs_map_entry *entry = rs_map_insert(&calls->entry_times, key);
	RS_TRY_ALLOC(entry);
	entry->value = sample->time;
	return note_entry(calls, sample);
}

uint64_t rs_calls_return(struct rs_calls *calls, size_t function, const struct rs_sample *sample)
{
	uint64_t place = rs_spot_of(&sample->user_regs).sp - POPPED_BY_RETURN;
	rs_entry_log_return(&calls->entries, sample->tid, place, sample->time);
	uint64_t key = call_key(function, sample->tid, place);
	const struct rs_map_entry *entry = rs_map_find(&calls->entry_times, key);
	uint64_t taken = entry ? sample->time - entry->value : 0;
	rs_map_remove(&calls->entry_times, key);
	return taken;
}

struct rs_error *rs_calls_pass(struct rs_calls *calls, const struct rs_sample *sample)
{
	bool is_users = (sample->misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_USER;
	return is_users ? note_entry(calls, sample) : nullptr;
}

void rs_calls_clear(struct rs_calls *calls)
{
	rs_entry_log_clear(&calls->entries);
	rs_map_free(&calls->entry_times);
}
