// Steps through code that has no unwind table. Each checks the return address that it finds.
#pragma once

#include "unwind/walk.h"

// For RS_RULE_FRAME_POINTER, RS_RULE_FRAMELESS and RS_RULE_OPAQUE.
enum rs_step rs_guess_step(struct rs_walker *walker, struct rs_rule rule, struct rs_frame *frame,
			   struct rs_memory *memory);
// Sets the frame pointer of a function that keeps one, where the sample did not give it.
bool rs_guess_frame_pointer(struct rs_walker *walker, struct rs_frame *frame,
			    struct rs_memory *memory);
// Whether `pc` follows a call that can lead to the function that starts at `function`.
bool rs_may_have_called(struct rs_walker *walker, uint64_t pc, uint64_t function);
