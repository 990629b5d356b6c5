// The expressions of unwind tables. Each operation is an opcode and two LEB128 operands.
#include "base/cursor.h"
#include "base/vec.h"
#include "fuzz.h"
#include "unwind/expression.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	RS_AUTO_VEC RS_VEC(Dwarf_Op) ops = {};
	for (struct rs_cursor in = rs_cursor_over(bytes, size); in.left;) {
		Dwarf_Op op = { .atom = rs_cursor_u8(&in), .offset = ops.count };
		op.number = rs_cursor_varint(&in);
		op.number2 = rs_cursor_varint(&in);
		if (!rs_vec_push(&ops, op))
			return 0;
	}
	struct rs_memory stack = { bytes, 0x1000, size };
	struct rs_frame frame = {};
	for (unsigned number = 0; number < RS_MAX_REGISTERS; number += 1 + number / 16)
		rs_frame_set(&frame, number, stack.start + number);
	struct rs_expression expression = { ops.items, ops.count };
	uint64_t value;
	if (rs_expression_run(expression, &frame, stack.start, &stack, &value) == RS_STEP_MOVED)
		rs_expression_gives_address(expression);
	return 0;
}
