// Chooses where a recording's newest samples wait: in backward rings, in memory, or in neither.
#pragma once

#include "record/plan.h"

// Once rates and stacks are set. It also counts the sample rings.
RS_MUST_USE struct rs_error *rs_keeping_apply(struct rs_plan *plan,
					      const struct rs_keeping *keeping,
					      const struct rs_recorder_opts *opts,
					      const struct rs_target *target,
					      const struct rs_machine *machine);
