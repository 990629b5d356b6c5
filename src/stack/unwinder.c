// Puts a sample's chain together from the kernel's part and a walk of the user stack.
#include "stack/unwinder.h"

#include <elf.h>

#include "base/attr.h"
#include "base/error.h"
#include "base/opts.h"
#include "stack/live.h"

#ifdef __aarch64__
#define HOST_ARCH (&rs_arch_aarch64)
#else
#define HOST_ARCH (&rs_arch_x86_64)
#endif

constexpr int DEFAULT_MAX_STACK = 127;
constexpr int ROOM_FOR_MARKS = 4;
constexpr int MAX_PREFETCH = 4096;
// Whole stacks are studied only for this many samples after a cut one.
constexpr int LEARNING_SPELL = 256;
constexpr int LIVE_LEARNING_SPELL = 32;
constexpr uint32_t STORED_VOTES = 8;
// A stack this deep may outgrow the copy by the next sample.
constexpr int DEEP_FRAMES = 128;

struct rs_unwinder {
	struct rs_process_view *view;
	struct rs_live *live; // NULL for stored samples.
	struct rs_callers callers;
	uint32_t learning;
	uint32_t last_used; // The stack bytes that the previous walk needed.
	uint64_t words[RS_MAX_CHAIN], sps[RS_MAX_CHAIN];
	struct rs_walker walker; // Its arch is NULL if the machine is not supported.
};

uint32_t rs_unwind_machine(const char *name)
{
	if (!name || !*name)
		return 0;
	if (strcmp(name, "x86_64") == 0 || strcmp(name, "amd64") == 0)
		return EM_X86_64;
	if (strcmp(name, "aarch64") == 0 || strcmp(name, "arm64") == 0)
		return EM_AARCH64;
	return UINT32_MAX;
}

uint64_t rs_unwind_register_mask(void)
{
	return HOST_ARCH->perf_mask;
}

static void locate(void *view, uint64_t address, struct rs_site *site)
{
	const struct rs_mapping *mapping = rs_process_view_user(view, address);
	if (mapping) {
		site->binary = mapping->binary;
		site->address = rs_mapping_address(mapping, address);
	}
}

static const struct rs_arch *arch_for(uint32_t machine)
{
	if (!machine)
		return HOST_ARCH;
	if (machine == EM_X86_64)
		return &rs_arch_x86_64;
	return machine == EM_AARCH64 ? &rs_arch_aarch64 : nullptr;
}

struct rs_error *rs_unwinder_new(const struct rs_unwinder_opts *opts, struct rs_unwinder **ret)
{
	struct rs_unwinder_opts given;
	RS_TRY(rs_opts_import(&given, opts));
	if (!given.processes)
		return rs_error_invalid("an unwinder needs a process model");
	if (given.sibling && given.sibling->walker.arch != arch_for(given.machine))
		return rs_error_invalid("an unwinder's sibling must be for the same machine");
	RS_AUTO(rs_unwinder) *unwinder = calloc(1, sizeof(*unwinder));
	RS_TRY_ALLOC(unwinder);
	RS_TRY(rs_process_view_new(given.processes, &unwinder->view));
	if (given.live)
		RS_TRY_ALLOC(unwinder->live = calloc(1, sizeof(*unwinder->live)));
	if (given.live == RS_LIVE_WITHOUT_WAITING)
		unwinder->live->next_watch = UINT64_MAX;
	struct rs_walker *walker = &unwinder->walker;
	walker->arch = arch_for(given.machine);
	walker->locate = locate;
	walker->context = unwinder->view;
	walker->table = given.sibling ? rs_rule_table_ref(given.sibling->walker.table)
				      : rs_rule_table_new();
	RS_TRY_ALLOC(walker->table);
	*ret = RS_MOVE(unwinder);
	return nullptr;
}

void rs_unwinder_free(struct rs_unwinder *unwinder)
{
	if (!unwinder)
		return;
	rs_rule_table_unref(unwinder->walker.table);
	rs_row_cache_free(&unwinder->walker.rows);
	rs_callers_free(&unwinder->callers);
	rs_process_view_free(unwinder->view);
	rs_live_free(unwinder->live);
	free(unwinder);
}

void rs_unwinder_begin_batch(struct rs_unwinder *unwinder)
{
	if (unwinder->live) {
		unwinder->live->batch++;
	} else {
		rs_callers_clear(&unwinder->callers);
		unwinder->learning = 0;
	}
}

static bool load_registers(const struct rs_arch *arch, const struct rs_registers *sampled,
			   struct rs_frame *ret)
{
	*ret = (struct rs_frame){ .exact = true };
	const uint64_t *value = sampled->values;
	for (uint64_t left = sampled->mask; left; left &= left - 1, value++) {
		unsigned index = __builtin_ctzll(left);
		if (arch->perf_mask & rs_register_bit(index))
			rs_frame_set(ret, arch->from_perf[index], *value);
	}
	return rs_frame_knows(ret, arch->pc) && rs_frame_knows(ret, arch->sp);
}

bool rs_samples_time(const struct perf_event_attr *attr)
{
	if (rs_counts_time(attr))
		return true;
	uint32_t event = (uint32_t)attr->config; // A hybrid CPU's core type is in the other half.
	return attr->type == PERF_TYPE_HARDWARE &&
	       (event == PERF_COUNT_HW_CPU_CYCLES || event == PERF_COUNT_HW_REF_CPU_CYCLES ||
		event == PERF_COUNT_HW_INSTRUCTIONS);
}

uint64_t rs_stack_pointer(const struct rs_sample *sample)
{
	struct rs_frame frame;
	return load_registers(HOST_ARCH, &sample->user_regs, &frame)
		       ? frame.registers[HOST_ARCH->sp]
		       : 0;
}

static void append(struct rs_unwinder *unwinder, struct rs_chain *chain, uint64_t word)
{
	unwinder->words[chain->count++] = word;
}

static void mark_truncated(struct rs_unwinder *unwinder, struct rs_chain *chain)
{
	append(unwinder, chain, RS_FRAME_TRUNCATED);
	chain->truncated = true;
}

static bool infer(struct rs_unwinder *unwinder, const struct rs_cut *cut, struct rs_trail *trail)
{
	size_t seen = trail->count;
	unwinder->learning = unwinder->live ? LIVE_LEARNING_SPELL : LEARNING_SPELL;
	bool sure = unwinder->live
			    ? rs_live_continue(unwinder->live, &unwinder->callers, cut, trail)
			    : rs_callers_continue(&unwinder->callers, cut->occasion,
						  (struct rs_standard){ STORED_VOTES,
									.dead_below = UINT64_MAX },
						  trail) == RS_CALLERS_SURE;
	if (sure) {
		memmove(trail->words + seen + 1, trail->words + seen,
			(trail->count++ - seen) * sizeof(*trail->words));
		trail->words[seen] = RS_FRAME_INFERRED;
	}
	return sure;
}

// Looks at a live process are timed by CLOCK_MONOTONIC, and must compare with samples.
static uint64_t comparable_time(const struct rs_unwinder *unwinder,
				const struct perf_event_attr *attr, const struct rs_sample *sample)
{
	bool monotonic = attr->use_clockid && attr->clockid == CLOCK_MONOTONIC;
	return !unwinder->live || monotonic ? sample->time : rs_clock_ns(CLOCK_MONOTONIC);
}

// Each read of a walk waits for the one before, so fetch the cold bytes all at once.
static void prefetch_stack(const struct rs_sample *sample, size_t likely_size)
{
	size_t size = RS_MIN(RS_MIN(likely_size, sample->stack_size), MAX_PREFETCH);
	for (size_t at = 0; at < size; at += RS_CACHE_LINE)
		__builtin_prefetch((const char *)sample->stack + at);
}

static uint64_t thread_of(const struct rs_unwinder *unwinder, const struct rs_sample *sample)
{
	return rs_hash_word(unwinder->walker.salt + sample->tid);
}

static struct rs_occasion occasion_of(struct rs_unwinder *unwinder,
				      const struct perf_event_attr *attr,
				      const struct rs_sample *sample)
{
	return (struct rs_occasion){ &unwinder->walker, thread_of(unwinder, sample),
				     comparable_time(unwinder, attr, sample) };
}

static void study(struct rs_unwinder *unwinder, const struct perf_event_attr *attr,
		  const struct rs_sample *sample, const struct rs_trail *trail)
{
	if (unwinder->live)
		rs_sequels_check(&unwinder->live->sequels, thread_of(unwinder, sample), trail);
	if (unwinder->live && trail->count >= DEEP_FRAMES)
		rs_neighbours_note(&unwinder->live->neighbours, occasion_of(unwinder, attr, sample),
				   trail);
	if (unwinder->learning) {
		unwinder->learning--;
		rs_callers_learn(&unwinder->callers, occasion_of(unwinder, attr, sample), trail,
				 RS_WITNESSED);
	}
}

static void walk_user_stack(struct rs_unwinder *unwinder, const struct perf_event_attr *attr,
			    const struct rs_sample *sample, const struct rs_aftermath *after,
			    struct rs_frame *frame, struct rs_chain *chain)
{
	struct rs_walker *walker = &unwinder->walker;
	const struct rs_task *task =
		rs_process_view_seek(unwinder->view, sample->pid, sample->tid, sample->time);
	rs_walker_enter(walker, task->layout);
	// Within execve() the registers are those of a program that is gone, stack and all.
	if (!sample->stack_size && chain->count > 1 &&
	    !rs_process_view_user(unwinder->view, frame->registers[walker->arch->pc])) {
		chain->count--;
		return;
	}
	prefetch_stack(sample, unwinder->last_used);
	uint64_t sp = frame->registers[walker->arch->sp];
	struct rs_memory memory = { sample->stack, sp, sample->stack_size };
	struct rs_trail trail = { unwinder->words + chain->count, unwinder->sps, 1,
				  RS_MAX_CHAIN - 1 - chain->count };
	trail.words[0] = frame->registers[walker->arch->pc];
	trail.sps[0] = sp | 1;
	if (unwinder->live)
		rs_shallows_note(&unwinder->live->shallows, thread_of(unwinder, sample), sp);

	enum rs_step end = rs_walk(walker, frame, &memory, &trail);
	bool whole = end == RS_STEP_FIRST_FRAME;
	chain->outran_copy = end == RS_STEP_NEEDS_MEMORY;
	if (whole) {
		study(unwinder, attr, sample, &trail);
	} else if (chain->outran_copy) {
		struct rs_cut cut = { occasion_of(unwinder, attr, sample),
				      sample->pid,
				      sample->tid,
				      !rs_samples_time(attr),
				      trail.count,
				      frame,
				      &memory,
				      after };
		whole = chain->inferred = infer(unwinder, &cut, &trail);
	}
	chain->stack_used = chain->outran_copy ? sample->stack_size : memory.used;
	unwinder->last_used = chain->stack_used;
	chain->count += trail.count;
	if (!whole)
		mark_truncated(unwinder, chain);
}

static bool is_marker(uint64_t word)
{
	return word >= (uint64_t)PERF_CONTEXT_MAX;
}

static uint64_t context_of(const struct rs_sample *sample)
{
	switch (sample->misc & PERF_RECORD_MISC_CPUMODE_MASK) {
	case PERF_RECORD_MISC_KERNEL:
		return PERF_CONTEXT_KERNEL;
	case PERF_RECORD_MISC_HYPERVISOR:
		return PERF_CONTEXT_HV;
	case PERF_RECORD_MISC_GUEST_KERNEL:
		return PERF_CONTEXT_GUEST_KERNEL;
	case PERF_RECORD_MISC_GUEST_USER:
		return PERF_CONTEXT_GUEST_USER;
	default:
		return PERF_CONTEXT_USER;
	}
}

static void copy_words(struct rs_unwinder *unwinder, const uint64_t *words, size_t count,
		       struct rs_chain *chain)
{
	chain->words = unwinder->words;
	chain->count = RS_MIN(count, RS_MAX_CHAIN - ROOM_FOR_MARKS);
	if (count)
		memcpy(unwinder->words, words, chain->count * sizeof(*words));
}

static bool reaches_limit(const struct perf_event_attr *attr, const uint64_t *words, size_t count)
{
	size_t limit = attr->sample_max_stack ? attr->sample_max_stack : DEFAULT_MAX_STACK;
	if (count < limit)
		return false;
	size_t frames = 0;
	for (size_t i = 0; i < count; i++)
		frames += !is_marker(words[i]);
	return frames == limit;
}

// Starts the chain with what precedes the user's part. False if nothing can be joined to that.
static bool begin_with_kernel(struct rs_unwinder *unwinder, const struct perf_event_attr *attr,
			      const struct rs_sample *sample, struct rs_chain *chain)
{
	size_t count = 0;
	while (count < sample->chain_count && sample->chain[count] != PERF_CONTEXT_USER)
		count++;
	copy_words(unwinder, sample->chain, count, chain);
	if (chain->count < count || reaches_limit(attr, sample->chain, count)) {
		mark_truncated(unwinder, chain);
		return false;
	}
	if (!count && context_of(sample) != PERF_CONTEXT_USER && sample->fields & PERF_SAMPLE_IP) {
		append(unwinder, chain, context_of(sample));
		append(unwinder, chain, sample->ip);
	}
	append(unwinder, chain, PERF_CONTEXT_USER);
	return true;
}

static void take_given_chain(struct rs_unwinder *unwinder, const struct perf_event_attr *attr,
			     const struct rs_sample *sample, struct rs_chain *chain)
{
	chain->words = sample->chain;
	chain->count = sample->chain_count;
	// The kernel's chains can hold any stray word, so only unwound ones have marks.
	if (attr->sample_max_stack == RS_MAX_CHAIN) {
		for (size_t i = 0; i < chain->count; i++)
			chain->inferred |= sample->chain[i] == RS_FRAME_INFERRED;
		chain->truncated = sample->chain[chain->count - 1] == RS_FRAME_TRUNCATED;
	} else if (chain->count > 1 && sample->chain[chain->count - 2] == PERF_CONTEXT_USER) {
		// The reader's mark for a deferred chain that never came.
		chain->truncated = sample->chain[chain->count - 1] == RS_FRAME_TRUNCATED;
	}
	if (chain->count > RS_MAX_CHAIN ||
	    (!chain->truncated && reaches_limit(attr, sample->chain, chain->count))) {
		copy_words(unwinder, sample->chain, sample->chain_count, chain);
		mark_truncated(unwinder, chain);
	}
}

// The CPU's record of the calls that are still open. It holds the newest 16 or 32.
static void take_branch_calls(struct rs_unwinder *unwinder, const struct rs_sample *sample,
			      struct rs_chain *chain)
{
	append(unwinder, chain,
	       context_of(sample) == PERF_CONTEXT_USER ? sample->ip : sample->branches[0].to);
	for (size_t i = 0; i < sample->branch_count && chain->count < RS_MAX_CHAIN - 1; i++)
		append(unwinder, chain, sample->branches[i].from + 1);
	if (sample->branch_count == 16 || sample->branch_count >= 32)
		mark_truncated(unwinder, chain);
}

static bool has_user_callers(const struct rs_sample *sample)
{
	for (size_t i = 0; i + 2 < sample->chain_count; i++)
		if (sample->chain[i] == PERF_CONTEXT_USER)
			return true;
	return false;
}

static void unwind_copy(struct rs_unwinder *unwinder, const struct perf_event_attr *attr,
			const struct rs_sample *sample, const struct rs_aftermath *after,
			struct rs_chain *chain)
{
	const struct rs_arch *arch = unwinder->walker.arch;
	struct rs_frame frame;
	bool located = arch && load_registers(arch, &sample->user_regs, &frame);
	bool can_walk = located && sample->user_regs.abi == PERF_SAMPLE_REGS_ABI_64;
	if (!(can_walk && sample->stack_size) && has_user_callers(sample)) {
		take_given_chain(unwinder, attr, sample, chain);
		return;
	}
	if (!begin_with_kernel(unwinder, attr, sample, chain))
		return;
	if (can_walk && frame.registers[arch->pc]) {
		walk_user_stack(unwinder, attr, sample, after, &frame, chain);
		return;
	}
	if (context_of(sample) == PERF_CONTEXT_USER)
		append(unwinder, chain, sample->ip);
	else if (located && arch == &rs_arch_x86_64 && frame.registers[arch->pc])
		append(unwinder, chain, frame.registers[arch->pc]);
	else
		chain->count--; // No user part follows its marker.
	mark_truncated(unwinder, chain);
}

static void unwind(struct rs_unwinder *unwinder, const struct perf_event_attr *attr,
		   const struct rs_sample *sample, const struct rs_aftermath *after,
		   struct rs_chain *ret)
{
	*ret = (struct rs_chain){ .words = unwinder->words };
	if (sample->fields & PERF_SAMPLE_STACK_USER && sample->user_regs.abi) {
		unwind_copy(unwinder, attr, sample, after, ret);
	} else if (sample->branch_count &&
		   attr->branch_sample_type & PERF_SAMPLE_BRANCH_CALL_STACK) {
		if (begin_with_kernel(unwinder, attr, sample, ret))
			take_branch_calls(unwinder, sample, ret);
	} else if (sample->chain_count > 1 || (sample->chain_count && !is_marker(*sample->chain))) {
		take_given_chain(unwinder, attr, sample, ret);
	} else if (sample->fields & PERF_SAMPLE_IP) {
		append(unwinder, ret, context_of(sample));
		append(unwinder, ret, sample->ip);
	}
}

void rs_unwind(struct rs_unwinder *unwinder, const struct perf_event_attr *attr,
	       const struct rs_sample *sample, struct rs_chain *ret)
{
	static const struct rs_aftermath unknown;
	unwind(unwinder, attr, sample, &unknown, ret);
}

struct rs_sequel_wish rs_unwind_knowing(struct rs_unwinder *unwinder,
					const struct perf_event_attr *attr,
					const struct rs_sample *sample,
					const struct rs_aftermath *after, struct rs_chain *ret)
{
	unwind(unwinder, attr, sample, after, ret);
	return ret->outran_copy ? unwinder->live->wish : (struct rs_sequel_wish){};
}
