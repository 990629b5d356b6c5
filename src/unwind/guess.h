// Steps through code that has no unwind table. Each checks the return address that it finds.
#pragma once

#include "unwind/walk.h"

// For RS_RULE_FRAME_POINTER, RS_RULE_FRAMELESS and RS_RULE_OPAQUE.
enum rs_step rs_guess_step(struct rs_walker *walker, struct rs_rule rule, struct rs_frame *frame,
			   struct rs_memory *memory);
// The call that would return to `pc`. Generated code cannot be read, and is taken to have one.
struct rs_call rs_call_returning_to(struct rs_walker *walker, uint64_t pc);
