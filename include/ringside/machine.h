/** What this machine lets the calling process do. */
#pragma once

#include <ringside/base.h>

RS_BEGIN_DECLS

struct rs_machine {
	size_t size; /**< Set by the caller. */
	/**
	 * The memory that rings may lock, control pages included; UINT64_MAX if there is no limit.
	 * The user's other profilers draw on part of it, so a mapping within it can still fail.
	 */
	uint64_t locked_bytes;
	uint64_t descriptor_limit; /**< The hard limit: opening events raises the soft one. */
	uint32_t max_sample_rate;  /**< In Hz. */
	uint32_t max_stack;        /**< Frames in a call chain that the kernel walks. */
	int32_t paranoid;          /**< kernel.perf_event_paranoid. */
	int32_t kptr_restrict;
	bool privileged;      /**< Has CAP_PERFMON or CAP_SYS_ADMIN over the whole machine. */
	bool sees_kernel;     /**< May count and sample kernel code. */
	bool sees_whole_cpus; /**< May open events on all threads, or on a cgroup. */
};

/** Fails if the kernel has no perf events. */
RS_API RS_MUST_USE struct rs_error *rs_machine_read(struct rs_machine *machine);

/**
 * Opens tracefs as a directory, which the caller closes. Where it is not mounted, root gets a
 * private instance, and the machine's mounts stay as they are.
 */
RS_API RS_MUST_USE struct rs_error *rs_tracefs_open(int *ret);
/** Reads a file of tracefs, such as "events/header_page", as a string for free(). */
RS_API RS_MUST_USE struct rs_error *rs_tracefs_read(const char *path, char **ret);

RS_END_DECLS
