// Builds a profile by hand. Function n is named by the nth letter, and frame n is its only frame;
// a capital letter is the same function, inlined.
#pragma once

#include <ctype.h>
#include <ringside/profile.h>
#include <stdio.h>

#include "../check.h"

enum { LETTERS = 26, MOST_STACKS = 8192, MOST_SUMS = 512 };

struct made_profile {
	struct rs_profile profile;
	char names[LETTERS][2];
	struct rs_profile_binary binary;
	struct rs_profile_function functions[LETTERS];
	struct rs_profile_frame frames[2 * LETTERS];
	struct rs_profile_stack stacks[MOST_STACKS];
	struct rs_profile_thread threads[3];
	struct rs_profile_event event;
	struct rs_profile_sum sums[MOST_SUMS];
};

// Threads 0 and 2 share a name. The result is for free().
static inline struct made_profile *make_profile(void)
{
	struct made_profile *made = calloc(1, sizeof(*made));
	require(made);
	*made = (struct made_profile){
		.binary = { "app", "/bin/app", "" },
		.threads = { { "one", 1, 1 }, { "two", 1, 2 }, { "one", 1, 3 } },
		.event = { .name = "cpu-clock",
			   .unit = RS_UNIT_NANOSECONDS,
			   .has_call_chains = true },
		.profile = { .binaries = &made->binary,
			     .binary_count = 1,
			     .functions = made->functions,
			     .function_count = LETTERS,
			     .frames = made->frames,
			     .frame_count = 2 * LETTERS,
			     .threads = made->threads,
			     .thread_count = 3,
			     .events = &made->event,
			     .event_count = 1,
			     .stacks = made->stacks,
			     .sums = made->sums,
			     .trigger = "",
			     .hostname = "",
			     .command = "" },
	};
	for (uint32_t i = 0; i < 2 * LETTERS; i++) {
		uint32_t letter = i % LETTERS;
		made->names[letter][0] = (char)('a' + letter);
		made->functions[letter] = (struct rs_profile_function){ made->names[letter], "" };
		made->frames[i] = (struct rs_profile_frame){ .file = "",
							     .function = letter,
							     .inlined = i >= LETTERS };
	}
	return made;
}

// Adds samples of period 10, whose stack is spelt from the outermost frame.
static inline struct rs_profile_sum *add_samples(struct made_profile *made, uint32_t thread,
						 const char *letters, uint64_t count)
{
	uint32_t stack = RS_NONE;
	for (; *letters; letters++) {
		require(made->profile.stack_count < MOST_STACKS);
		uint32_t frame =
			(uint32_t)(isupper(*letters) ? *letters - 'A' + LETTERS : *letters - 'a');
		made->stacks[made->profile.stack_count] = (struct rs_profile_stack){ stack, frame };
		stack = (uint32_t)made->profile.stack_count++;
	}
	require(made->profile.sum_count < MOST_SUMS);
	made->event.unfiltered_count = made->event.count += count;
	made->event.unfiltered_period = made->event.period += 10 * count;
	struct rs_profile_sum *sum = &made->sums[made->profile.sum_count++];
	*sum = (struct rs_profile_sum){
		count,          10 * count,        .thread = thread,  .stack = stack,
		.cpu = RS_NONE, .cgroup = RS_NONE, .branch = RS_NONE, .access = RS_NONE
	};
	return sum;
}

// Runs `call`, which writes to `out`, and yields what it wrote, for free().
#define CAPTURE(out, size, call)                                                                   \
	({                                                                                         \
		char *captured = nullptr;                                                          \
		FILE *out = open_memstream(&captured, size);                                       \
		require(out);                                                                      \
		assert_ok(call);                                                                   \
		fclose(out);                                                                       \
		captured;                                                                          \
	})
