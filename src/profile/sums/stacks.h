// Ways through a profile's tree of stacks.
#pragma once

#include <ringside/profile.h>

#include "base/vec.h"

typedef RS_VEC(uint32_t) rs_path;

// Lists the frames from `leaf` outward, up to the stack `end` (RS_NONE for all), which is left out.
RS_MUST_USE static inline bool rs_path_trace(rs_path *path, const struct rs_profile *profile,
					     uint32_t leaf, uint32_t end)
{
	path->count = 0;
	for (uint32_t at = leaf; at != end; at = profile->stacks[at].parent)
		if (!rs_vec_push(path, profile->stacks[at].frame))
			return false;
	return true;
}

// The stack without the inlined frames at its end: it ends in the function that owns the code.
static inline uint32_t rs_stack_out_of_line(const struct rs_profile *profile, uint32_t stack)
{
	const struct rs_profile_stack *stacks = profile->stacks;
	while (profile->frames[stacks[stack].frame].inlined && stacks[stack].parent != RS_NONE)
		stack = stacks[stack].parent;
	return stack;
}

static inline const struct rs_profile_frame *rs_stack_frame(const struct rs_profile *profile,
							    uint32_t stack)
{
	return &profile->frames[profile->stacks[stack].frame];
}

static inline const char *rs_state_name(enum rs_state state)
{
	static const char *const names[] = { "running", "runnable", "blocked" };
	return names[state];
}
