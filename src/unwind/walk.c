#include "unwind/walk.h"

#include "unwind/guess.h"

// The hot step. It follows three registers, and forgets the others.
[[gnu::always_inline]] static inline enum rs_step step_compact(const struct rs_arch *arch,
							       struct rs_rule rule,
							       struct rs_frame *frame,
							       struct rs_memory *memory)
{
	uint64_t sp = frame->registers[arch->sp], fp = frame->registers[arch->fp], pc;
	uint64_t known = frame->known & rs_register_bit(arch->fp);
	uint64_t cfa = sp + rule.cfa_offset;
	if (rule.kind == RS_RULE_FROM_FP) {
		if (!known)
			return RS_STEP_LOST;
		cfa = fp + rule.cfa_offset;
	} else if (RS_UNLIKELY(frame->sp_is_estimate)) {
		// The frame pointer points at the slot where the caller's is saved.
		if (!known || !rule.fp_offset)
			return RS_STEP_LOST;
		cfa = fp - rule.fp_offset;
	}

	uint64_t pc_slot = 0;
	if (RS_LIKELY(rule.return_offset)) {
		pc_slot = cfa + rule.return_offset;
		if (RS_UNLIKELY(pc_slot < sp))
			return RS_STEP_LOST;
		if (!rs_memory_read(memory, pc_slot, &pc))
			return RS_STEP_NEEDS_MEMORY;
	} else if (frame->exact && rs_frame_knows(frame, arch->link)) {
		pc = frame->registers[arch->link];
	} else {
		return RS_STEP_LOST;
	}
	// Tables go on naming a slot after the epilogue has popped it.
	if (rule.fp_offset && cfa + rule.fp_offset >= sp) {
		if (!rs_memory_read(memory, cfa + rule.fp_offset, &fp))
			return RS_STEP_NEEDS_MEMORY;
		known = rs_register_bit(arch->fp);
	}
	frame->registers[arch->sp] = cfa;
	frame->registers[arch->fp] = fp;
	frame->registers[arch->pc] = pc & arch->code_mask;
	frame->known = known | rs_register_bit(arch->sp) | rs_register_bit(arch->pc);
	frame->pc_slot = pc_slot;
	frame->exact = frame->sp_is_estimate = false;
	return RS_STEP_MOVED;
}

static enum rs_step step_sigreturn(const struct rs_arch *arch, struct rs_frame *frame,
				   struct rs_memory *memory)
{
	if (frame->sp_is_estimate)
		return RS_STEP_LOST;
	struct rs_frame interrupted = { .exact = true };
	uint64_t slot = frame->registers[arch->sp] + arch->signal_offset, value;
	for (unsigned i = 0; i <= arch->pc; i++, slot += sizeof(value)) {
		if (!rs_memory_read(memory, slot, &value))
			return RS_STEP_NEEDS_MEMORY;
		rs_frame_set(&interrupted, arch->signal_order[i], value);
	}
	*frame = interrupted;
	return RS_STEP_MOVED;
}

static struct rs_site site_of(const struct rs_walker *walker, const struct rs_frame *frame)
{
	return rs_walker_site(walker, frame->registers[walker->arch->pc], frame->exact);
}

static enum rs_step step_rare(struct rs_walker *walker, struct rs_rule rule, struct rs_frame *frame,
			      struct rs_memory *memory)
{
	const struct rs_arch *arch = walker->arch;
	switch (rule.kind) {
	case RS_RULE_FROM_SP:
	case RS_RULE_FROM_FP:
	case RS_RULE_GENERAL:
	case RS_RULE_SIGNAL: {
		const struct rs_row *row = rs_row_get(&walker->rows, arch, site_of(walker, frame));
		if (row)
			return rs_row_step(row, arch, frame, memory);
		return rule.kind <= RS_RULE_FROM_FP ? step_compact(arch, rule, frame, memory)
						    : RS_STEP_LOST;
	}
	case RS_RULE_FIRST:
	case RS_RULE_PLANTED:
		return RS_STEP_FIRST_FRAME;
	case RS_RULE_SIGRETURN:
		return step_sigreturn(arch, frame, memory);
	case RS_RULE_CLONE:
		if (!rs_frame_knows(frame, arch->result))
			return RS_STEP_LOST;
		return frame->registers[arch->result] ? step_compact(arch, rule, frame, memory)
						      : RS_STEP_FIRST_FRAME;
	case RS_RULE_FRAME_POINTER:
	case RS_RULE_FRAMELESS:
	case RS_RULE_OPAQUE:
		return rs_guess_step(walker, rule, frame, memory);
	default:
		return RS_STEP_LOST;
	}
}

static bool is_returned_to_without_call(struct rs_rule rule)
{
	return rule.kind == RS_RULE_SIGNAL || rule.kind == RS_RULE_SIGRETURN ||
	       rule.kind == RS_RULE_PLANTED;
}

// By convention, zeros stand for the caller of a stack's first frame.
static bool is_blank(const struct rs_arch *arch, const struct rs_frame *frame)
{
	// NOLINTNEXTLINE(*.ArrayBound): every architecture has both registers.
	return !frame->exact && !frame->registers[arch->pc] && !frame->registers[arch->fp];
}

// With `thorough`, every step recovers every register.
static enum rs_step walk(struct rs_walker *walker, struct rs_frame *frame, struct rs_memory *memory,
			 struct rs_trail *trail, bool thorough)
{
	const struct rs_arch *arch = walker->arch;
	struct rs_rule rule = rs_walker_rule(walker, frame->registers[arch->pc], frame->exact);
	for (;;) {
		enum rs_step status = RS_LIKELY(rule.kind <= RS_RULE_FROM_FP && !thorough)
					      ? step_compact(arch, rule, frame, memory)
					      : step_rare(walker, rule, frame, memory);
		if (RS_UNLIKELY(status != RS_STEP_MOVED)) {
			// A blocked thread shows only its stack pointer and its place in the code.
			if (rule.kind == RS_RULE_FROM_FP && !rs_frame_knows(frame, arch->fp) &&
			    rs_guess_frame_pointer(walker, frame, memory))
				continue;
			return status;
		}
		uint64_t pc = frame->registers[arch->pc];
		rule = rs_walker_rule(walker, pc, frame->exact);
		if (RS_UNLIKELY(rule.kind == RS_RULE_UNMAPPED))
			return is_blank(arch, frame) ? RS_STEP_FIRST_FRAME : RS_STEP_LOST;
		if (RS_UNLIKELY(trail->count == trail->capacity))
			return RS_STEP_LOST;
		// Readers name a word less 1, which must not fall in the function before.
		trail->words[trail->count] =
			pc + (frame->exact || is_returned_to_without_call(rule));
		trail->sps[trail->count++] = frame->registers[arch->sp] | frame->exact;
	}
}

enum rs_step rs_walk(struct rs_walker *walker, struct rs_frame *frame, struct rs_memory *memory,
		     struct rs_trail *trail)
{
	const struct rs_frame first = *frame;
	size_t given = trail->count;
	enum rs_step end = walk(walker, frame, memory, trail, false);
	if (end == RS_STEP_NEEDS_REGISTER) {
		*frame = first;
		trail->count = given;
		end = walk(walker, frame, memory, trail, true);
	}
	if (end == RS_STEP_FIRST_FRAME || end == RS_STEP_NEEDS_MEMORY)
		return end;
	struct rs_site last =
		rs_walker_site(walker, trail->words[trail->count - 1], trail->count == 1);
	return rs_site_starts_thread(last) ? RS_STEP_FIRST_FRAME : RS_STEP_LOST;
}
