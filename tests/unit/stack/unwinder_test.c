#include <asm/perf_regs.h>
#include <execinfo.h>
#include <ringside/unwind.h>
#include <ucontext.h>

#include "../check.h"
#include "base/common.h"

#define STACK_WORDS 8192

struct rig {
	struct rs_binaries *binaries;
	struct rs_processes *processes;
	struct rs_unwinder *unwinder;
};

static struct rs_error *apply(void *processes, const struct rs_record *record)
{
	return rs_processes_apply(processes, record);
}

static struct rig rig_new(void)
{
	struct rig rig;
	assert_ok(rs_binaries_new(nullptr, &rig.binaries));
	assert_ok(rs_processes_new(rig.binaries, &rig.processes));
	assert_ok(rs_process_describe(getpid(), 0, apply, rig.processes));
	struct rs_unwinder_opts opts = { sizeof(opts), rig.processes };
	assert_ok(rs_unwinder_new(&opts, &rig.unwinder));
	return rig;
}

static void rig_free(struct rig *rig)
{
	rs_unwinder_free(rig->unwinder);
	rs_processes_free(rig->processes);
	rs_binaries_free(rig->binaries);
}

static struct rs_chain unwind(struct rig *rig, const struct rs_sample *sample)
{
	struct rs_chain chain;
	rs_unwind(rig->unwinder, &(struct perf_event_attr){ .sample_max_stack = 4 }, sample,
		  &chain);
	return chain;
}

TEST(a_given_chain_is_marked_only_at_the_kernels_limit)
{
	struct rig rig = rig_new();
	const uint64_t words[] = { PERF_CONTEXT_KERNEL, 10, PERF_CONTEXT_USER, 11, 2, 13, 1 };
	for (uint32_t count = 2; count <= RS_COUNT_OF(words); count++) {
		struct rs_chain chain =
			unwind(&rig, &(struct rs_sample){ .chain = words, .chain_count = count });
		assert_int_equal(chain.truncated, count == 6);
		assert_false(chain.inferred);
		assert_int_equal(chain.count, count + (count == 6));
		assert_memory_equal(chain.words, words, count * sizeof(*words));
	}
	struct rs_chain chain = unwind(
		&rig, &(struct rs_sample){ PERF_SAMPLE_IP, 99, .misc = PERF_RECORD_MISC_KERNEL });
	assert_int_equal(chain.count, 2);
	assert_memory_equal(chain.words, ((uint64_t[]){ PERF_CONTEXT_KERNEL, 99 }), 16);
	rig_free(&rig);
}

TEST(open_branch_calls_become_a_chain)
{
	struct rig rig = rig_new();
	const struct perf_branch_entry calls[] = { { 200, 300 }, { 100, 190 } };
	struct rs_chain chain;
	rs_unwind(rig.unwinder,
		  &(struct perf_event_attr){ .branch_sample_type = PERF_SAMPLE_BRANCH_CALL_STACK },
		  &(struct rs_sample){ PERF_SAMPLE_IP, 310, .branches = calls, .branch_count = 2 },
		  &chain);
	assert_int_equal(chain.count, 4);
	assert_memory_equal(chain.words, ((uint64_t[]){ PERF_CONTEXT_USER, 310, 201, 101 }), 32);
	rig_free(&rig);
}

struct capture {
	struct rs_sample sample;
	uint64_t registers[4], stack[STACK_WORDS];
	void *truth[64];
	int depth;
};

extern void *__libc_stack_end;

__attribute__((noinline, no_sanitize("address"))) static void capture(struct capture *into)
{
	into->depth = backtrace(into->truth, RS_COUNT_OF(into->truth));
	ucontext_t context;
	getcontext(&context);
#ifdef __aarch64__
	const mcontext_t *saved = &context.uc_mcontext;
	const uint64_t values[] = { saved->regs[29], saved->regs[30], saved->sp, saved->pc };
	uint64_t sp = saved->sp, mask = UINT64_C(0xf) << PERF_REG_ARM64_X29;
#else
	const greg_t *saved = context.uc_mcontext.gregs;
	const uint64_t values[] = { saved[REG_RBX], saved[REG_RBP], saved[REG_RSP],
				    saved[REG_RIP] };
	uint64_t sp = saved[REG_RSP], mask = 1 << PERF_REG_X86_BX | 7 << PERF_REG_X86_BP;
#endif
	size_t words = RS_MIN(((uintptr_t)__libc_stack_end - sp) / 8, STACK_WORDS);
	for (size_t i = 0; i < words; i++)
		into->stack[i] = ((volatile uint64_t *)sp)[i];
	memcpy(into->registers, values, sizeof(values));
	into->sample = (struct rs_sample){
		.fields = PERF_SAMPLE_STACK_USER,
		.pid = getpid(),
		.tid = getpid(),
		.stack = into->stack,
		.stack_size = 8 * words,
		.user_regs = { PERF_SAMPLE_REGS_ABI_64, mask, into->registers },
	};
}

// The chain's frames, after the marker and the leaf, must be the innermost that backtrace() gave.
static void assert_callers(const struct rs_chain *chain, const struct capture *taken, size_t all)
{
	size_t next = taken->depth - all;
	for (size_t i = 2; i < chain->count; i++)
		if (chain->words[i] > RS_FRAME_INFERRED)
			assert_int_equal(chain->words[i], (uintptr_t)taken->truth[next++]);
	assert_int_equal(next == (size_t)taken->depth, !chain->truncated);
}

TEST(a_copy_cut_anywhere_gives_true_frames_and_a_mark)
{
	static struct capture taken;
	struct rig rig = rig_new();
	capture(&taken);
	struct rs_chain whole = unwind(&rig, &taken.sample);
	assert_false(whole.truncated);
	assert_in_range(whole.count - 2, taken.depth - 2, taken.depth - 1); // A sanitizer adds one.
	for (uint32_t size = 0; size <= whole.stack_used; size += 4) {
		taken.sample.stack_size = size;
		struct rs_chain chain = unwind(&rig, &taken.sample);
		assert_int_equal(chain.truncated, size < whole.stack_used);
		assert_callers(&chain, &taken, whole.count - 2);
	}
	rig_free(&rig);
}

// It keeps a frame pointer, and its locals look like return addresses.
__attribute__((noinline, no_sanitize("address"))) static void capture_in_frame(struct capture *into)
{
	volatile uintptr_t stale[40];
	for (size_t i = 0; i < RS_COUNT_OF(stale); i++)
		stale[i] = (uintptr_t)__builtin_return_address(0);
	stale[0] = (uintptr_t)__builtin_frame_address(0);
	capture(into);
	stale[1] = 0;
}

TEST(a_frame_pointer_that_the_sample_lacks_is_found)
{
	static struct capture taken;
	struct rig rig = rig_new();
	capture_in_frame(&taken);
	struct rs_chain chain = unwind(&rig, &taken.sample);
	uint32_t count = chain.count;
	// Start in the caller, so that no saved copy is met on the way.
	uint64_t *saved = taken.stack;
	while (*saved != chain.words[2])
		saved++;
#ifdef __aarch64__
	skip(); // There the return address does not tell where the frame ends.
#endif
	uint64_t used = 8 * (saved + 1 - taken.stack);
	const uint64_t place[] = { taken.registers[2] + used, *saved };
	struct rs_sample blocked = taken.sample;
	blocked.user_regs.mask &= blocked.user_regs.mask - 1;
	blocked.user_regs.mask &= blocked.user_regs.mask - 1;
	blocked.user_regs.values = place;
	blocked.stack = saved + 1;
	blocked.stack_size -= used;
	chain = unwind(&rig, &blocked);
	assert_false(chain.truncated);
	assert_int_equal(chain.count, count - 1);
	assert_callers(&chain, &taken, count - 3);
	rig_free(&rig);
}

static struct rs_chain unwind_later(struct rig *rig, struct capture *taken, uint32_t size)
{
	taken->sample.time += RS_NS_PER_MS;
	struct rs_sample sample = taken->sample;
	sample.stack_size = RS_MIN(size, sample.stack_size);
	return unwind(rig, &sample);
}

TEST(neighbours_lend_outer_frames_within_their_batch)
{
	static struct capture taken;
	struct rig rig = rig_new();
	capture(&taken);
	struct rs_chain whole = unwind_later(&rig, &taken, UINT32_MAX);
	for (int seen = 0; seen < 8; seen++) {
		assert_true(unwind_later(&rig, &taken, whole.stack_used / 2).truncated);
		unwind_later(&rig, &taken, UINT32_MAX);
	}
	struct rs_chain chain = unwind_later(&rig, &taken, whole.stack_used / 2);
	assert_true(chain.inferred && !chain.truncated);
	assert_int_equal(chain.count, whole.count + 1);
	assert_callers(&chain, &taken, whole.count - 2);
	rs_unwinder_begin_batch(rig.unwinder);
	assert_true(unwind_later(&rig, &taken, whole.stack_used / 2).truncated);
	rig_free(&rig);
}

TEST(any_code_address_over_any_stack_ends)
{
	static struct capture taken;
	struct rig rig = rig_new();
	capture(&taken);
	uint64_t seed = 1, sp = taken.registers[2];
	const uint64_t near[] = { sp, (uintptr_t)rs_unwind,
				  (uintptr_t)taken.truth[taken.depth - 2] };
	for (int round = 0; round < 3000; round++) {
		for (size_t i = 0; i < 256; i++)
			taken.stack[i] = near[next_random(&seed) % 3] + next_random(&seed) % 65536;
		memcpy(taken.registers, taken.stack, sizeof(taken.registers));
		taken.registers[2] = sp;
		taken.sample.stack_size = 256 * 8;
		struct rs_chain chain = unwind(&rig, &taken.sample);
		assert_in_range(chain.count, 2, RS_MAX_CHAIN);
		assert_int_equal(chain.truncated,
				 chain.words[chain.count - 1] == RS_FRAME_TRUNCATED);
	}
	rig_free(&rig);
}

RUN_TESTS(cmocka_unit_test(a_frame_pointer_that_the_sample_lacks_is_found),
	  cmocka_unit_test(a_given_chain_is_marked_only_at_the_kernels_limit),
	  cmocka_unit_test(open_branch_calls_become_a_chain),
	  cmocka_unit_test(a_copy_cut_anywhere_gives_true_frames_and_a_mark),
	  cmocka_unit_test(neighbours_lend_outer_frames_within_their_batch),
	  cmocka_unit_test(any_code_address_over_any_stack_ends))
