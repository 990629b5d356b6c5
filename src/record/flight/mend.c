#include "record/flight/mend.h"

#include <string.h>

#include "base/common.h"
#include "record/flight/calls.h"

// The kernel's page has slots. The first is the trampoline; in others, a probed instruction runs.
enum { SLOT_BYTES = 128, WORD = sizeof(uint64_t) };

static const struct rs_mapping *probes_page(struct rs_process_view *view, uint64_t address)
{
	const struct rs_mapping *mapping = rs_process_view_user(view, address);
	bool is_it = mapping && strcmp(rs_binary_path(mapping->binary), "[uprobes]") == 0;
	return is_it ? mapping : nullptr;
}

static void move_thread(struct rs_sample *sample, uint64_t ip, uint64_t sp)
{
	struct rs_spot spot = rs_spot_of(&sample->user_regs);
	uint64_t popped = sp - spot.sp;
	if (popped >= sample->stack_size)
		return;
	sample->stack = (const char *)sample->stack + popped;
	sample->stack_size -= (uint32_t)popped;
	rs_spot_set(&sample->user_regs, (struct rs_spot){ sp, ip });
	if (sample->ip == spot.ip)
		sample->ip = ip;
}

// The trampoline is a breakpoint, or since Linux 6.11:
//
//	0 push %rax;  1 push %rcx;  2 push %r11;  4 mov $N,%rax;  11 syscall;
//	13 pop %r11;  15 pop %rcx;  16 ret
static uint64_t pushed_by_trampoline(uint64_t offset)
{
	if (offset < 3)
		return offset;
	return offset < 15 ? 3 : 17 - offset;
}

// As if it had returned.
static void leave_trampoline(const struct rs_entry_log *log, struct rs_sample *sample, uint64_t sp,
			     uint64_t offset)
{
	const struct rs_call_entry *entry = rs_entry_log_at(
		log, sample->tid, sp + pushed_by_trampoline(offset) * WORD - WORD, sample->time);
	// Nothing is pushed for a breakpoint, and the system call takes it all off for a moment.
	// The stack's alignment allows a call at only one of the two places.
	if (!entry)
		entry = rs_entry_log_at(log, sample->tid, sp - WORD, sample->time);
	if (entry)
		move_thread(sample, entry->caller, entry->place + WORD);
}

// Whether the thread is just past a breakpoint, with the instruction under it yet to run.
static bool has_just_trapped(const struct rs_entry_log *log, const struct rs_sample *sample,
			     struct rs_spot spot)
{
	const struct rs_call_entry *last = rs_entry_log_at(log, sample->tid, spot.sp, sample->time);
	const struct rs_call_entry *next =
		rs_entry_log_after(log, sample->tid, spot.sp, sample->time);
	return (last && last->function == spot.ip - 1) || (next && next->function == spot.ip - 1);
}

static void mend_registers(const struct rs_entry_log *log, struct rs_process_view *view,
			   struct rs_sample *sample)
{
	struct rs_spot spot = rs_spot_of(&sample->user_regs);
	const struct rs_mapping *page = probes_page(view, spot.ip);
	if (!page) {
		if (has_just_trapped(log, sample, spot))
			move_thread(sample, spot.ip - 1, spot.sp);
	} else if (spot.ip - page->start < SLOT_BYTES) {
		leave_trampoline(log, sample, spot.sp, spot.ip - page->start);
	} else {
		const struct rs_call_entry *entry =
			rs_entry_log_at(log, sample->tid, RS_ANY_PLACE, sample->time);
		if (entry)
			move_thread(sample, entry->function, entry->place);
	}
}

static void mend_return_addresses(const struct rs_entry_log *log, struct rs_process_view *view,
				  const struct rs_sample *sample)
{
	uint64_t top = rs_spot_of(&sample->user_regs).sp;
	for (uint64_t at = -top % WORD; at + WORD <= sample->stack_size; at += WORD) {
		char *bytes = (char *)sample->stack + at;
		uint64_t word;
		memcpy(&word, bytes, WORD);
		if (!rs_may_be_trampoline(word))
			continue;
		const struct rs_call_entry *entry =
			rs_entry_log_at(log, sample->tid, top + at, sample->time);
		if (entry && probes_page(view, word))
			memcpy(bytes, &entry->caller, WORD);
	}
}

void rs_mend_sample(const struct rs_entry_log *log, struct rs_process_view *view,
		    struct rs_sample *sample)
{
	if (!log->histories.count || !sample->stack_size || !rs_spot_of(&sample->user_regs).sp)
		return;
	rs_process_view_seek(view, sample->pid, sample->tid, sample->time);
	mend_registers(log, view, sample);
	mend_return_addresses(log, view, sample);
}
