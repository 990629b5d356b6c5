/**
 * From a sample to its whole call chain, for x86-64 and AArch64 code on either machine.
 *
 * A chain is as the kernel writes one: leaf first, the kernel's part and then the user's, each
 * after its PERF_CONTEXT_ marker. Every address but a part's first is a return address, so name it
 * less 1. RS_FRAME_INFERRED may come before the outer frames, and RS_FRAME_TRUNCATED at the end.
 */
#pragma once

#include <ringside/process.h>

RS_BEGIN_DECLS

/** The most words in an unwound chain; it leaves room in a record for a sample's fixed fields. */
#define RS_MAX_CHAIN 8000

/** For `live`: it looks at processes, but never pauses to watch one. */
#define RS_LIVE_WITHOUT_WAITING 2

struct rs_unwinder;

struct rs_unwinder_opts {
	size_t size;
	struct rs_processes *processes; /**< Required. It must outlive the unwinder. */
	/** Shares the rules that this one decodes. It may be in use, and may be freed first. */
	struct rs_unwinder *sibling;
	uint32_t machine; /**< Of the recording's kernel, an EM_ value; by default this one. */
	uint32_t live; /**< Nonzero if the processes run now, so that their stacks can be read. */
};

/** An unwinder belongs to one thread at a time. */
RS_API RS_MUST_USE struct rs_error *rs_unwinder_new(const struct rs_unwinder_opts *opts,
						    struct rs_unwinder **ret);
RS_API void rs_unwinder_free(struct rs_unwinder *unwinder);
RS_DEFINE_AUTO(rs_unwinder, rs_unwinder_free)

/** The EM_ value for a machine as uname names it, 0 for NULL or "", or UINT32_MAX if unknown. */
RS_API uint32_t rs_unwind_machine(const char *name);
/** The attr's sample_regs_user for this machine. */
RS_API uint64_t rs_unwind_register_mask(void);

/**
 * Call this before each batch of samples: a chunk of a file, or one pass over the rings. Stored
 * stacks borrow outer frames only from their own batch, so results do not depend on which thread
 * had which. A live process is read afresh for each batch, so keep the delay short.
 */
RS_API void rs_unwinder_begin_batch(struct rs_unwinder *unwinder);

struct rs_chain {
	const uint64_t *words; /**< May point into the sample. It lasts until the next unwinding. */
	uint32_t count;
	uint32_t stack_used; /**< How many bytes of the sample's stack the walk needed. */
	bool truncated;      /**< It ends with RS_FRAME_TRUNCATED. */
	bool inferred;       /**< It holds RS_FRAME_INFERRED. */
	bool outran_copy;    /**< The walk needed bytes that the sample does not hold. */
};

/**
 * Gives the chain from whatever the sample has: registers and stack bytes, a chain, or only an ip.
 * A chain of exactly attr->sample_max_stack frames (127 if that is 0) was cut by the kernel, and
 * is marked; so store unwound chains under an attr that has RS_MAX_CHAIN there.
 */
RS_API void rs_unwind(struct rs_unwinder *unwinder, const struct perf_event_attr *attr,
		      const struct rs_sample *sample, struct rs_chain *ret);

RS_END_DECLS
