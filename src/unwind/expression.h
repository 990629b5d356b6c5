// The DWARF expressions that unwind tables use.
#pragma once

#include <elfutils/libdw.h>

#include "unwind/frame.h"

struct rs_expression {
	const Dwarf_Op *ops;
	size_t count;
};

// Gives RS_STEP_MOVED with the value on top of the stack, or what was lacking. An expression that
// names a register, or ends in DW_OP_stack_value, gives a value; any other gives an address.
enum rs_step rs_expression_run(struct rs_expression expression, const struct rs_frame *frame,
			       uint64_t cfa, struct rs_memory *memory, uint64_t *ret);
bool rs_expression_gives_address(struct rs_expression expression);
