#include "unwind/expression.h"

#include <dwarf.h>

constexpr int MAX_DEPTH = 32;
constexpr int MAX_OPERATIONS = 256; // Branches can loop.

// A failure sticks, and later operations work on zeros.
struct machine {
	const struct rs_frame *frame;
	struct rs_memory *memory;
	uint64_t cfa;
	enum rs_step status;
	size_t depth;
	uint64_t stack[MAX_DEPTH];
};

static uint64_t fail(struct machine *machine, enum rs_step cause)
{
	if (machine->status == RS_STEP_MOVED)
		machine->status = cause;
	return 0;
}

static void push(struct machine *machine, uint64_t value)
{
	if (machine->depth < MAX_DEPTH)
		machine->stack[machine->depth++] = value;
	else
		fail(machine, RS_STEP_LOST);
}

static uint64_t peek(struct machine *machine, uint64_t below_top)
{
	return below_top < machine->depth ? machine->stack[machine->depth - 1 - below_top]
					  : fail(machine, RS_STEP_LOST);
}

static uint64_t pop(struct machine *machine)
{
	return machine->depth ? machine->stack[--machine->depth] : fail(machine, RS_STEP_LOST);
}

static uint64_t register_value(struct machine *machine, uint64_t number)
{
	return rs_frame_knows(machine->frame, number) ? machine->frame->registers[number]
						      : fail(machine, RS_STEP_NEEDS_REGISTER);
}

static uint64_t load(struct machine *machine, uint64_t address, uint64_t size)
{
	uint64_t value;
	if (!rs_memory_read(machine->memory, address, &value))
		return fail(machine, RS_STEP_NEEDS_MEMORY);
	return size < sizeof(value) ? value & ((UINT64_C(1) << 8 * size) - 1) : value;
}

static uint64_t combine(struct machine *machine, uint8_t atom)
{
	uint64_t right = pop(machine), left = pop(machine);
	switch (atom) {
	case DW_OP_plus:
		return left + right;
	case DW_OP_minus:
		return left - right;
	case DW_OP_mul:
		return left * right;
	case DW_OP_and:
		return left & right;
	case DW_OP_or:
		return left | right;
	case DW_OP_xor:
		return left ^ right;
	case DW_OP_shl:
		return right < 64 ? left << right : 0;
	case DW_OP_shr:
		return right < 64 ? left >> right : 0;
	case DW_OP_shra:
		return (int64_t)left >> RS_MIN(right, 63);
	case DW_OP_eq:
		return left == right;
	case DW_OP_ne:
		return left != right;
	case DW_OP_lt:
		return (int64_t)left < (int64_t)right;
	case DW_OP_le:
		return (int64_t)left <= (int64_t)right;
	case DW_OP_gt:
		return (int64_t)left > (int64_t)right;
	case DW_OP_ge:
		return (int64_t)left >= (int64_t)right;
	default:
		return fail(machine, RS_STEP_LOST);
	}
}

// What an operation pushes.
static uint64_t result_of(struct machine *machine, const Dwarf_Op *op)
{
	switch (op->atom) {
	case DW_OP_lit0 ... DW_OP_lit31:
		return op->atom - DW_OP_lit0;
	case DW_OP_const1u ... DW_OP_consts:
		return op->number;
	case DW_OP_reg0 ... DW_OP_reg31:
		return register_value(machine, op->atom - DW_OP_reg0);
	case DW_OP_regx:
		return register_value(machine, op->number);
	case DW_OP_breg0 ... DW_OP_breg31:
		return register_value(machine, op->atom - DW_OP_breg0) + op->number;
	case DW_OP_bregx:
		return register_value(machine, op->number) + op->number2;
	case DW_OP_call_frame_cfa:
		return machine->cfa;
	case DW_OP_dup:
		return peek(machine, 0);
	case DW_OP_over:
		return peek(machine, 1);
	case DW_OP_pick:
		return peek(machine, op->number);
	case DW_OP_deref:
		return load(machine, pop(machine), sizeof(uint64_t));
	case DW_OP_deref_size:
		return load(machine, pop(machine), op->number);
	case DW_OP_plus_uconst:
		return pop(machine) + op->number;
	case DW_OP_neg:
		return -pop(machine);
	case DW_OP_not:
		return ~pop(machine);
	default:
		return combine(machine, op->atom);
	}
}

// The index that a branch leads to; past the last operation if it leads to none.
static size_t branch_target(struct rs_expression expression, const Dwarf_Op *branch)
{
	uint64_t offset = branch->offset + 3 + (int16_t)branch->number;
	size_t index = 0;
	while (index < expression.count && expression.ops[index].offset != offset)
		index++;
	return index;
}

// Returns the index of the next operation.
static size_t execute(struct machine *machine, struct rs_expression expression, size_t index)
{
	const Dwarf_Op *op = &expression.ops[index];
	switch (op->atom) {
	case DW_OP_skip:
		return branch_target(expression, op);
	case DW_OP_bra:
		return pop(machine) ? branch_target(expression, op) : index + 1;
	case DW_OP_drop:
		pop(machine);
		break;
	case DW_OP_swap: {
		uint64_t top = pop(machine), second = pop(machine);
		push(machine, top);
		push(machine, second);
		break;
	}
	case DW_OP_nop:
	case DW_OP_stack_value:
		break;
	default:
		push(machine, result_of(machine, op));
	}
	return index + 1;
}

enum rs_step rs_expression_run(struct rs_expression expression, const struct rs_frame *frame,
			       uint64_t cfa, struct rs_memory *memory, uint64_t *ret)
{
	struct machine machine = { frame, memory, cfa, RS_STEP_MOVED };
	for (size_t index = 0, done = 0; index < expression.count; done++) {
		if (done == MAX_OPERATIONS)
			return RS_STEP_LOST;
		index = execute(&machine, expression, index);
	}
	*ret = pop(&machine);
	return machine.status;
}

bool rs_expression_gives_address(struct rs_expression expression)
{
	uint8_t last = expression.ops[expression.count - 1].atom;
	return last != DW_OP_stack_value && last != DW_OP_regx &&
	       (last < DW_OP_reg0 || last > DW_OP_reg31);
}
