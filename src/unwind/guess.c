#include "unwind/guess.h"

#include "binary/cfi.h"

constexpr size_t WORD = sizeof(uint64_t);
constexpr int MAX_SEARCHED_WORDS = 128;
constexpr int MAX_SEARCHED_CODE = 4096;
constexpr int MAX_SAVED_REGISTERS = 8;
constexpr int SEARCHED_PROLOGUE = 64;
constexpr uint64_t MAX_FRAME_SIZE = 8 * RS_MIB;

// Generated code cannot be read, and is taken to have a call.
static struct rs_call read_call(struct rs_walker *walker, uint64_t pc)
{
	struct rs_site site = rs_walker_site(walker, pc, false);
	if (!site.binary || rs_binary_kind(site.binary) == RS_BINARY_JIT)
		return (struct rs_call){ .found = site.binary };
	struct rs_code code;
	return walker->arch->call_before(rs_code_read(site, &code));
}

static struct rs_call call_returning_to(struct rs_walker *walker, uint64_t pc)
{
	uint64_t key = walker->salt + pc;
	struct rs_call_slot *slot = &walker->calls[rs_hash_word(key) % RS_COUNT_OF(walker->calls)];
	if (slot->key != key)
		*slot = (struct rs_call_slot){ key, read_call(walker, pc) };
	return slot->call;
}

static bool makes_tail_call(const struct rs_arch *arch, struct rs_site function, int64_t distance)
{
	uint8_t code[MAX_SEARCHED_CODE];
	uint64_t start, end;
	if (!function.binary || !rs_cfi_bounds(function.binary, function.address, &start, &end) ||
	    start != function.address)
		return false;
	size_t size = RS_MIN(end - start, sizeof(code));
	RS_AUTO(rs_error) *error = rs_binary_read(function.binary, start, size, code);
	return !error && arch->jumps_to(code, size, distance);
}

bool rs_may_have_called(struct rs_walker *walker, uint64_t pc, uint64_t function)
{
	struct rs_call call = call_returning_to(walker, pc);
	if (!call.direct)
		return call.found;
	uint64_t target = pc + call.distance;
	struct rs_site called = rs_walker_site(walker, target, true);
	bool through_plt = called.binary != rs_walker_site(walker, function, true).binary;
	return through_plt || target == function ||
	       makes_tail_call(walker->arch, called, (int64_t)(function - target));
}

static bool is_return_address(struct rs_walker *walker, uint64_t pc)
{
	switch (rs_walker_rule(walker, pc, false).kind) {
	case RS_RULE_UNMAPPED:
		return false;
	case RS_RULE_SIGNAL:
	case RS_RULE_SIGRETURN:
	case RS_RULE_FIRST:
	case RS_RULE_PLANTED:
		return true;
	default:
		return call_returning_to(walker, pc).found;
	}
}

static enum rs_step move_to(const struct rs_arch *arch, struct rs_frame *frame, uint64_t pc,
			    uint64_t pc_slot)
{
	frame->known &= rs_register_bit(arch->sp) | rs_register_bit(arch->fp);
	rs_frame_set(frame, arch->pc, pc);
	if (pc_slot)
		frame->registers[arch->sp] = pc_slot + WORD;
	frame->pc_slot = pc_slot;
	frame->exact = false;
	return RS_STEP_MOVED;
}

static enum rs_step return_through(struct rs_walker *walker, struct rs_frame *frame,
				   struct rs_memory *memory, uint64_t slot)
{
	uint64_t pc;
	if (!rs_memory_read(memory, slot, &pc))
		return RS_STEP_NEEDS_MEMORY;
	pc &= walker->arch->code_mask;
	return is_return_address(walker, pc) ? move_to(walker->arch, frame, pc, slot)
					     : RS_STEP_LOST;
}

static enum rs_step follow_frame_pointer(struct rs_walker *walker, struct rs_frame *frame,
					 struct rs_memory *memory)
{
	const struct rs_arch *arch = walker->arch;
	uint64_t fp = frame->registers[arch->fp], outer_fp;
	if (!rs_frame_knows(frame, arch->fp) || fp % WORD ||
	    fp - frame->registers[arch->sp] > MAX_FRAME_SIZE)
		return RS_STEP_LOST;
	if (!rs_memory_read(memory, fp, &outer_fp))
		return RS_STEP_NEEDS_MEMORY;
	enum rs_step status = return_through(walker, frame, memory, fp + WORD);
	if (status == RS_STEP_MOVED) {
		frame->registers[arch->fp] = outer_fp;
		// Where calls do not push, the frame record need not be at the frame's top.
		frame->sp_is_estimate = arch->link != RS_NO_REGISTER;
	}
	return status;
}

static enum rs_step follow_link(struct rs_walker *walker, struct rs_frame *frame)
{
	const struct rs_arch *arch = walker->arch;
	uint64_t pc = frame->registers[arch->link] & arch->code_mask;
	if (!frame->exact || !rs_frame_knows(frame, arch->link) || !is_return_address(walker, pc))
		return RS_STEP_LOST;
	frame->sp_is_estimate = true;
	return move_to(arch, frame, pc, 0);
}

// Looks up the stack for a call to this very function.
static enum rs_step search_for_call(struct rs_walker *walker, struct rs_frame *frame,
				    struct rs_memory *memory, uint64_t function)
{
	uint64_t slot = frame->registers[walker->arch->sp], pc;
	for (int i = 0; i < MAX_SEARCHED_WORDS && rs_memory_read(memory, slot, &pc);
	     i++, slot += WORD) {
		struct rs_call call = call_returning_to(walker, pc);
		if (call.direct && pc + call.distance == function)
			return move_to(walker->arch, frame, pc, slot);
	}
	return RS_STEP_LOST;
}

// Calls are made with the stack aligned to two words, so a return address is in an odd one.
static uint64_t nearest_return_slot(uint64_t sp)
{
	return sp | WORD;
}

static enum rs_step leave_frameless(struct rs_walker *walker, struct rs_rule rule,
				    struct rs_frame *frame, struct rs_memory *memory)
{
	const struct rs_arch *arch = walker->arch;
	uint64_t function = frame->registers[arch->pc] - !frame->exact - rule.cfa_offset;
	if (arch->link != RS_NO_REGISTER) {
		// After a call of its own, the link register points into the function itself.
		bool stale = frame->registers[arch->link] - function - 1 < rule.cfa_offset;
		return stale ? RS_STEP_LOST : follow_link(walker, frame);
	}
	if (search_for_call(walker, frame, memory, function) == RS_STEP_MOVED)
		return RS_STEP_MOVED;
	uint64_t slot = nearest_return_slot(frame->registers[arch->sp]), pc;
	if (!rs_memory_read(memory, slot, &pc) || !rs_may_have_called(walker, pc, function))
		return RS_STEP_LOST;
	return move_to(arch, frame, pc, slot);
}

// An interrupted function may not have built its frame yet, or may have taken it down.
static enum rs_step leave_unbuilt_frame(struct rs_walker *walker, struct rs_frame *frame,
					struct rs_memory *memory)
{
	const struct rs_arch *arch = walker->arch;
	if (arch->link != RS_NO_REGISTER) {
		uint64_t link = frame->registers[arch->link] & arch->code_mask, saved;
		bool is_saved = rs_memory_read(memory, frame->registers[arch->fp] + WORD, &saved) &&
				(saved & arch->code_mask) == link;
		bool is_foreign = rs_walker_site(walker, link, false).binary !=
				  rs_walker_site(walker, frame->registers[arch->pc], true).binary;
		return is_foreign && !is_saved ? follow_link(walker, frame) : RS_STEP_LOST;
	}
	uint64_t sp = frame->registers[arch->sp], top;
	if (!rs_memory_read(memory, sp, &top))
		return RS_STEP_LOST;
	if (top == frame->registers[arch->fp])
		return return_through(walker, frame, memory, sp + WORD);
	return sp == nearest_return_slot(sp) ? return_through(walker, frame, memory, sp)
					     : RS_STEP_LOST;
}

static bool is_in(const struct rs_walker *walker, uint64_t pc, const char *binary_name)
{
	struct rs_site site = rs_walker_site(walker, pc, false);
	return site.binary && strstr(rs_binary_name(site.binary), binary_name);
}

// Without -XX:+PreserveFramePointer, HotSpot's compiled methods save the frame pointer and never
// set it. It may then still be that of the interpreter or of the entry stub, further out, and
// following it would pass over them. Their copy of it, beside a return address, gives them away.
static bool passes_over_java_frames(struct rs_walker *walker, const struct rs_frame *frame,
				    struct rs_memory *memory)
{
	const struct rs_arch *arch = walker->arch;
	uint64_t sp = frame->registers[arch->sp], fp = frame->registers[arch->fp], end, pc, saved;
	if (!rs_memory_read(memory, fp + WORD, &pc))
		return false;
	// An interpreted frame notes where its stack ended when it made the call.
	if (!rs_memory_read(memory, fp - 2 * WORD, &end) || end <= sp || end > fp) {
		if (!is_in(walker, pc & arch->code_mask, "libjvm"))
			return false;
		end = fp;
	}
	for (uint64_t slot = sp; slot + WORD < end; slot += WORD)
		if (rs_memory_read(memory, slot, &saved) && saved == fp &&
		    rs_memory_read(memory, slot + WORD, &pc) &&
		    rs_walker_rule(walker, pc & arch->code_mask, false).kind == RS_RULE_OPAQUE)
			return true;
	return false;
}

// A trampoline only aligns the stack. Gives the address that it would return to, or 0.
static uint64_t caller_of_trampoline(struct rs_walker *walker, uint64_t sp,
				     struct rs_memory *memory)
{
	uint64_t pc;
	bool found = walker->arch->link == RS_NO_REGISTER &&
		     rs_memory_read(memory, nearest_return_slot(sp), &pc) &&
		     rs_walker_rule(walker, pc, false).kind <= RS_RULE_GENERAL &&
		     call_returning_to(walker, pc).found;
	return found ? pc : 0;
}

static enum rs_step leave_opaque(struct rs_walker *walker, struct rs_frame *frame,
				 struct rs_memory *memory)
{
	const struct rs_arch *arch = walker->arch;
	if (frame->exact && leave_unbuilt_frame(walker, frame, memory) == RS_STEP_MOVED)
		return RS_STEP_MOVED;
	if (passes_over_java_frames(walker, frame, memory))
		return RS_STEP_LOST;
	uint64_t sp = frame->registers[arch->sp];
	uint64_t caller = caller_of_trampoline(walker, sp, memory);
	// Python generates nothing else, so there the frame pointer is some outer function's.
	if (caller && frame->registers[arch->fp] != sp && is_in(walker, caller, "python"))
		return move_to(arch, frame, caller, nearest_return_slot(sp));
	enum rs_step status = follow_frame_pointer(walker, frame, memory);
	if (status == RS_STEP_MOVED || !caller || call_returning_to(walker, caller).direct)
		return status;
	return move_to(arch, frame, caller, nearest_return_slot(sp));
}

bool rs_guess_frame_pointer(struct rs_walker *walker, struct rs_frame *frame,
			    struct rs_memory *memory)
{
	const struct rs_arch *arch = walker->arch;
	uint64_t inside = frame->registers[arch->pc] - !frame->exact, start, end, pc;
	struct rs_site site = rs_walker_site(walker, inside, true);
	if (!site.binary || !rs_cfi_bounds(site.binary, site.address, &start, &end))
		return false;
	uint8_t code[SEARCHED_PROLOGUE];
	size_t size = RS_MIN(site.address - start, sizeof(code));
	RS_AUTO(rs_error) *error = rs_binary_read(site.binary, start, size, code);
	if (error)
		return false;
	// Locals may hold stale return addresses, so the search starts above them.
	uint64_t slot = frame->registers[arch->sp] + arch->locals_size(code, size);
	for (int i = 0; i <= MAX_SAVED_REGISTERS && rs_memory_read(memory, slot + WORD, &pc);
	     i++, slot += WORD) {
		if (rs_may_have_called(walker, pc & arch->code_mask,
				       inside - (site.address - start))) {
			rs_frame_set(frame, arch->fp, slot);
			return true;
		}
	}
	return false;
}

enum rs_step rs_guess_step(struct rs_walker *walker, struct rs_rule rule, struct rs_frame *frame,
			   struct rs_memory *memory)
{
	if (rule.kind == RS_RULE_FRAME_POINTER)
		return follow_frame_pointer(walker, frame, memory);
	if (rule.kind == RS_RULE_FRAMELESS)
		return leave_frameless(walker, rule, frame, memory);
	return leave_opaque(walker, frame, memory);
}
