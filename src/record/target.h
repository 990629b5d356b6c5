// What is recorded: the CPUs and threads to open events on, and the processes to describe.
#pragma once

#include <ringside/machine.h>
#include <ringside/recorder.h>
#include <ringside/ring.h>

#include "base/vec.h"

enum rs_target_kind {
	RS_TARGET_CHILD,   // From its exec on.
	RS_TARGET_RUNNING, // Processes, threads or a user's.
	RS_TARGET_CPUS,    // Whatever runs, perhaps within a cgroup.
};

struct rs_target {
	enum rs_target_kind kind;
	bool inherits, per_thread;
	bool has_siblings; // Threads that are not followed may map code for those that are.
	struct rs_cpus *online;
	struct rs_cpus *cpus;         // Where samples are taken.
	struct rs_threads *threads;   // NULL for RS_TARGET_CPUS.
	struct rs_threads *processes; // Those that the threads belong to.
	size_t first_listed;          // How many of the threads are older than every event.
	// Some threads were born while attaching. They may have inherited events beside their own.
	bool may_overlap;
};

// The target starts zeroed, and is to be freed even after an error.
RS_MUST_USE struct rs_error *rs_target_init(struct rs_target *target,
					    const struct rs_recorder_opts *opts);
void rs_target_free(struct rs_target *target);
RS_MUST_USE struct rs_error *rs_target_open(const struct rs_target *target, const char *cgroup,
					    struct rs_event_list *list);
// Adds the threads that were born while the events were being opened.
RS_MUST_USE struct rs_error *rs_target_catch_up(struct rs_target *target,
						const struct rs_recorder_opts *opts,
						struct rs_ring_set *rings);
bool rs_target_listed_first(const struct rs_target *target, pid_t tid);
// The time that its processes, and the children they waited for, have spent in the kernel.
uint64_t rs_target_kernel_ns(const struct rs_target *target);

// Both append to `processes`.
RS_MUST_USE struct rs_error *rs_add_all_processes(struct rs_threads *processes);
RS_MUST_USE struct rs_error *rs_add_descendants(struct rs_threads *processes);
