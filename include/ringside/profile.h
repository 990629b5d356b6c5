/**
 * A profile: the samples of one or more recordings, named and summed.
 *
 * It is read-only, so any number of threads may share it. Its tables are plain arrays that refer to
 * each other by index, in an order that depends on the recordings alone. Strings are never NULL
 * (unknown is ""), last as long as the profile, and are untrusted: see rs_text_write().
 */
#pragma once

#include <ringside/analysis.h>

RS_BEGIN_DECLS

/** In place of an index: there is none. */
#define RS_NONE UINT32_MAX

struct rs_binary;

struct rs_profile_binary {
	const char *name;     /**< "libc.so.6", "[kernel.kallsyms]"; "[unknown]" for no mapping. */
	const char *path;     /**< As recorded. */
	const char *build_id; /**< In hexadecimal. */
	struct rs_binary *binary; /**< For <ringside/binary.h>; NULL for "[unknown]". */
};

enum rs_function_kind {
	RS_FUNCTION_NAMED,
	RS_FUNCTION_UNNAMED,   /**< "libfoo.so+0x1230", or "[unknown]" outside every mapping. */
	RS_FUNCTION_TRUNCATED, /**< "[truncated]": the root of a stack that lacks its first frames.
				*/
	RS_FUNCTION_INFERRED,  /**< "[inferred]": the frames outside it were not seen, but deduced.
				*/
};

/**
 * There is one for each symbol in each binary, whether it ran inlined or not. Where several have
 * one name, their inlined copies make one more. JIT code and merged recordings go by name alone.
 */
struct rs_profile_function {
	const char *name; /**< Demangled, and never empty. */
	const char *file; /**< Of its source. Needs more than RS_DETAIL_FUNCTIONS. */
	uint32_t binary;  /**< The two marks belong to "[unknown]". */
	uint8_t kind;     /**< An rs_function_kind. */
	bool kernel;
};

struct rs_profile_frame {
	/** As rs_binary_symbol() takes it; inside the call, for a caller. 0 below
	 * RS_DETAIL_ADDRESSES. */
	uint64_t address;
	const char
		*file; /**< With `line`, what was executing; "" and 0 below RS_DETAIL_ADDRESSES. */
	uint32_t line;
	uint32_t function;
	bool inlined; /**< Into the frame of the parent stack. */
	bool kernel;
};

/** A node of the prefix tree of stacks. A parent comes before its children. */
struct rs_profile_stack {
	uint32_t parent; /**< The callers; RS_NONE if `frame` is outermost. */
	uint32_t frame;
};

/** There is one for each name under which a thread was sampled. Sorted by pid, tid and name. */
struct rs_profile_thread {
	const char *comm; /**< ":TID" if the recording does not say. */
	int32_t pid, tid;
};

enum rs_unit { RS_UNIT_COUNT, RS_UNIT_NANOSECONDS };

/** In the recordings' order, those without samples included, less those that a filter drops. */
struct rs_profile_event {
	const char *name;
	uint64_t count, period; /**< Of its sums. */
	/** The same before the filters on threads, names and stacks, which is what perf's shares
	 * are of. */
	uint64_t unfiltered_count, unfiltered_period;
	uint32_t unit; /**< Of periods: an rs_unit. */
	bool wall;     /**< It includes time off the CPU, so states differ. */
	bool has_call_chains, has_branches, has_accesses;
	bool joins_previous; /**< It was recorded in a group with the event before it. */
};

/** A sample of a thread that was not running is stamped when its wait, `period` long, ended. */
enum rs_state { RS_STATE_RUNNING, RS_STATE_RUNNABLE, RS_STATE_BLOCKED };

/** A taken branch. Its ends are frames that are not inlined. */
struct rs_profile_branch {
	uint32_t from, to;
	uint32_t cycles;
	bool mispredicted, predicted, in_transaction, aborted;
};

/** A sampled load or store. */
struct rs_profile_access {
	uint64_t address;
	uint64_t source; /**< A union perf_mem_data_src. */
	uint64_t weight; /**< Of one sample: usually its latency in cycles. */
};

/** The samples that agree in every key. Sorted by event, thread, stack and then the other keys. */
struct rs_profile_sum {
	uint64_t count, period;
	uint64_t slice_ns; /**< When its time slice starts; 0 unless slices were asked for. */
	uint32_t event, thread;
	uint32_t stack; /**< Never RS_NONE. */
	uint32_t state; /**< An rs_state. */
	/** Each is RS_NONE unless it was asked for and recorded. All but the first are indexes. */
	uint32_t cpu, cgroup, branch, access, payload;
};

struct rs_profile_sample {
	uint64_t time_ns, period;
	uint32_t event, thread, stack, state;
};

/** Records that the kernel dropped, some time before `end_ns` and after `start_ns`. */
struct rs_profile_loss {
	uint64_t start_ns, end_ns;
	uint64_t count;
};

/** Only the library makes these, so it can add fields at the end. */
struct rs_profile {
	const struct rs_profile_binary *binaries;
	const struct rs_profile_function *functions;
	const struct rs_profile_frame *frames;
	const struct rs_profile_stack *stacks;
	const struct rs_profile_thread *threads;
	const struct rs_profile_event *events;
	const char *const *cgroups; /**< Paths. */
	const struct rs_profile_branch *branches;
	const struct rs_profile_access *accesses;
	const struct rs_profile_sum *sums;
	const struct rs_profile_sample *samples; /**< By time. Needs RS_PROFILE_SAMPLES. */
	const struct rs_profile_loss *losses;    /**< By time. */
	size_t binary_count, function_count, frame_count, stack_count, thread_count, event_count;
	size_t cgroup_count, branch_count, access_count, sum_count, sample_count, loss_count;

	uint64_t start_ns, end_ns; /**< The first and last sample's times; 0 if there are none. */
	uint64_t lost;             /**< Samples and other records, in all. */
	uint64_t trigger_ns;       /**< When a snapshot was asked for; else 0. */
	const char *trigger;       /**< What asked for it. */
	const char *hostname;      /**< Of the first recording, as is `command`. */
	const char *command;       /**< The recorder's command line. */
	uint32_t detail;           /**< The rs_detail of the frames. */
	bool damaged;
	const char *const *payloads; /**< Of tracepoints, as rs_trace_print() gives them. */
	size_t payload_count;
};

enum rs_profile_flags {
	RS_PROFILE_BY_CPU = 1 << 0,
	RS_PROFILE_BY_CGROUP = 1 << 1,
	/** Each branch of a sample is summed in the sample's place, with a period of 1. */
	RS_PROFILE_BY_BRANCH = 1 << 2,
	RS_PROFILE_BY_ACCESS = 1 << 3,
	RS_PROFILE_SAMPLES = 1 << 4, /**< Also lists every sample, at 32 bytes each. */
	RS_PROFILE_BY_PAYLOAD = 1 << 5,
};

struct rs_profile_opts {
	size_t size;
	const struct rs_analysis_opts *analysis;
	uint64_t flags;    /**< rs_profile_flags. */
	uint64_t slice_ns; /**< Sums apart the samples of each multiple of this time. */
};

/**
 * Reads recordings into one profile, in which events, binaries and functions of the same name are
 * one. A path is a file, a folder made by `perf record --threads`, or "-" for standard input.
 */
RS_API RS_MUST_USE struct rs_error *rs_profile_load(const char *const *paths, size_t path_count,
						    const struct rs_profile_opts *opts,
						    struct rs_profile **ret);
RS_API void rs_profile_free(struct rs_profile *profile);
RS_DEFINE_AUTO(rs_profile, rs_profile_free)

RS_END_DECLS
