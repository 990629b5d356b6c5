#include "unwind/row.h"

#include "binary/cfi.h"
#include "unwind/expression.h"
#include "unwind/rule_table.h"

constexpr int MAX_OPS = 255;
constexpr int CFA = RS_MAX_REGISTERS;

struct rs_row {
	uint64_t key;
	uint8_t return_column;
	bool signal;
	// Each register's operations, then the CFA's. A register with none is not saved.
	uint8_t starts[CFA + 2];
	Dwarf_Op ops[];
};

void rs_row_cache_free(struct rs_row_cache *cache)
{
	for (size_t i = 0; i < RS_ROW_SLOTS; i++)
		free(cache->slots[i]);
}

static struct rs_row *copy_row(const struct rs_arch *arch, Dwarf_Frame *frame)
{
	struct rs_row head = {};
	int return_column = dwarf_frame_info(frame, nullptr, nullptr, &head.signal);
	if (return_column < 0 || return_column > arch->pc)
		return nullptr;
	head.return_column = return_column;

	Dwarf_Op all[MAX_OPS];
	size_t total = 0;
	for (int column = 0; column <= CFA; column++) {
		Dwarf_Op room[3], *ops = nullptr;
		size_t count = 0;
		int failed = column == CFA ? dwarf_frame_cfa(frame, &ops, &count)
			     : column <= arch->pc
				     ? dwarf_frame_register(frame, column, room, &ops, &count)
				     : 0;
		if (failed || count > MAX_OPS - total)
			return nullptr;
		if (count)
			memcpy(all + total, ops, count * sizeof(*ops));
		total += count;
		head.starts[column + 1] = total;
	}
	struct rs_row *row = malloc(sizeof(*row) + total * sizeof(*all));
	if (row) {
		*row = head;
		memcpy(row->ops, all, total * sizeof(*all));
	}
	return row;
}

const struct rs_row *rs_row_get(struct rs_row_cache *cache, const struct rs_arch *arch,
				struct rs_site site)
{
	if (!site.binary)
		return nullptr;
	uint64_t key = rs_site_key(site);
	struct rs_row **slot = &cache->slots[rs_hash_word(key) % RS_ROW_SLOTS];
	if (*slot && (*slot)->key == key)
		return *slot;
	struct rs_cfi_row source;
	if (!rs_cfi_row_acquire(site.binary, site.address, &source))
		return nullptr;
	free(*slot);
	*slot = copy_row(arch, source.frame);
	rs_cfi_row_release(&source);
	if (*slot)
		(*slot)->key = key;
	return *slot;
}

static struct rs_expression expression_for(const struct rs_row *row, unsigned column)
{
	return (struct rs_expression){ row->ops + row->starts[column],
				       row->starts[column + 1] - row->starts[column] };
}

struct step {
	const struct rs_row *row;
	const struct rs_arch *arch;
	const struct rs_frame *callee;
	struct rs_memory *memory;
	uint64_t cfa;
	struct rs_frame caller;
};

static enum rs_step keep(struct step *step, unsigned column)
{
	if (!rs_frame_knows(step->callee, column))
		return RS_STEP_NEEDS_REGISTER;
	rs_frame_set(&step->caller, column, step->callee->registers[column]);
	return RS_STEP_MOVED;
}

static enum rs_step recover(struct step *step, unsigned column)
{
	const struct rs_arch *arch = step->arch;
	struct rs_expression expression = expression_for(step->row, column);
	if (!expression.count) {
		// libdw's defaults are not used: up to 0.188 at least, they leave out %rbx.
		bool kept = arch->callee_saved & rs_register_bit(column) ||
			    (column == arch->link && step->callee->exact);
		return kept ? keep(step, column) : RS_STEP_LOST;
	}
	uint64_t value;
	enum rs_step status =
		rs_expression_run(expression, step->callee, step->cfa, step->memory, &value);
	if (status != RS_STEP_MOVED)
		return status;
	if (rs_expression_gives_address(expression)) {
		bool is_return = column == step->row->return_column;
		// Tables go on naming a slot after the epilogue has popped it.
		if (!is_return && value < step->callee->registers[arch->sp])
			return keep(step, column);
		if (is_return)
			step->caller.pc_slot = value;
		if (!rs_memory_read(step->memory, value, &value))
			return RS_STEP_NEEDS_MEMORY;
	}
	rs_frame_set(&step->caller, column, value);
	return RS_STEP_MOVED;
}

enum rs_step rs_row_step(const struct rs_row *row, const struct rs_arch *arch,
			 struct rs_frame *frame, struct rs_memory *memory)
{
	if (frame->sp_is_estimate)
		return RS_STEP_LOST;
	struct step step = { row, arch, frame, memory, .caller.exact = row->signal };
	enum rs_step status =
		rs_expression_run(expression_for(row, CFA), frame, 0, memory, &step.cfa);
	if (status == RS_STEP_MOVED)
		status = recover(&step, row->return_column);
	if (status != RS_STEP_MOVED)
		return status;
	uint64_t pc = step.caller.registers[row->return_column] & arch->code_mask;

	rs_frame_set(&step.caller, arch->sp, step.cfa);
	for (unsigned column = 0; column < arch->pc; column++)
		if (column != row->return_column)
			recover(&step, column); // What is not found matters only if it is needed.
	rs_frame_set(&step.caller, arch->pc, pc);
	// glibc's table for AArch64's lazy resolver leaves out the two words that the PLT pushed.
	if (step.caller.registers[arch->sp] == step.cfa &&
	    step.caller.pc_slot == step.cfa + sizeof(pc))
		step.caller.registers[arch->sp] += 2 * sizeof(pc);
	// A handler may have a stack of its own. Otherwise stacks grow one way, which ends loops.
	if (!row->signal &&
	    step.caller.registers[arch->sp] < frame->registers[arch->sp] + !frame->exact)
		return RS_STEP_LOST;
	*frame = step.caller;
	return RS_STEP_MOVED;
}
