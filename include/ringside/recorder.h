/**
 * Records commands, running processes or whole CPUs into a perf.data file, with whole stacks.
 *
 * Open a recorder, start it, and finish it when you have seen enough or rs_recorder_fd() says that
 * it is over. It works on threads of its own, which take none of the program's signals, and it
 * installs no handlers, so a program can record itself.
 */
#pragma once

#include <ringside/child.h>
#include <ringside/cpus.h>
#include <ringside/metadata.h>

RS_BEGIN_DECLS

struct rs_recorder;

enum rs_call_graph {
	RS_CALL_GRAPH_DEFAULT, /**< Whole stacks, but none for tracepoints and probes. */
	RS_CALL_GRAPH_ALL,     /**< The same, with frame-pointer stacks for those. */
	RS_CALL_GRAPH_DWARF,   /**< Whole stacks for every event. */
	RS_CALL_GRAPH_FP,
	RS_CALL_GRAPH_LBR,
	RS_CALL_GRAPH_NONE,
};

enum rs_recorder_flag {
	RS_RECORDER_ALL_CPUS = 1 << 0,     /**< Every thread of the machine. */
	RS_RECORDER_PER_THREAD = 1 << 1,   /**< A ring per thread; new threads are not followed. */
	RS_RECORDER_NO_INHERIT = 1 << 2,   /**< New threads and children are not followed. */
	RS_RECORDER_PAUSED = 1 << 3,       /**< No samples until rs_recorder_set_paused(). */
	RS_RECORDER_PAUSABLE = 1 << 4,     /**< Allows that call. RS_RECORDER_PAUSED implies it. */
	RS_RECORDER_SWITCHES = 1 << 5,     /**< Context switches too. */
	RS_RECORDER_DATA_ADDRESS = 1 << 6, /**< Samples hold the address that was accessed. */
	RS_RECORDER_SAMPLE_CPU = 1 << 7,   /**< Samples hold their CPU, whatever the target. */
	RS_RECORDER_STACK_BYTES = 1 << 8,  /**< Stores raw stacks, secrets and all, as perf does. */
	/** Time off the CPU too, as the events offcpu-time (blocked) and runqueue-time. A sample is
	 * stamped when its wait ends, and its period is the length in ns. */
	RS_RECORDER_WALL = 1 << 9,
};

/** As a frequency: the highest that this machine can bear. */
#define RS_MAX_FREQUENCY UINT64_MAX

struct rs_recorder_event {
	const char *text;   /**< In perf's syntax; it may name several. */
	const char *filter; /**< For its tracepoints; or NULL. */
};

/** The listener and the child must outlive the recorder; the rest, rs_recorder_open(). */
struct rs_recorder_opts {
	size_t size;
	const struct rs_listener *listener;
	uint64_t flags; /**< Of enum rs_recorder_flag. */

	/** Released at the start, and recorded if no other target is given. Do not wait for it
	 * before rs_recorder_finish(). */
	struct rs_child *child;
	const pid_t *pids; /**< Whole processes. */
	size_t pid_count;
	const pid_t *tids; /**< Single threads. */
	size_t tid_count;
	const uid_t *user;          /**< All of this user's threads. */
	const struct rs_cpus *cpus; /**< Only these; on its own, every thread on them. */
	const char *cgroup;

	const struct rs_recorder_event *events; /**< By default cycles, or else cpu-clock. */
	size_t event_count;
	uint64_t frequency;     /**< In Hz; 999 by default. */
	uint64_t period;        /**< Instead of a frequency. */
	uint64_t branch_filter; /**< PERF_SAMPLE_BRANCH_* bits, for branch stacks. */
	const clockid_t *clock; /**< CLOCK_MONOTONIC by default. */
	uint32_t call_graph;    /**< An rs_call_graph. */
	uint32_t stack_bytes; /**< How much stack a sample copies; by default, what rings allow. */

	uint64_t ring_bytes; /**< Of each sample ring; by default chosen from the machine. */
	uint64_t aux_bytes;
	/** Which rings share a drain thread: "cpu", "core", "package", "numa" or perf's
	 * "CPUS/AFFINITY:CPUS/AFFINITY". By default a few CPUs do. */
	const char *threads;

	const char *output; /**< "perf.data" by default; "-" is standard output. */
	int64_t zstd_level;
	uint64_t max_size; /**< The recording is over once the file has this many bytes. */
};

/** Checks the options, opens the events and maps the rings. An earlier file is not yet touched. */
RS_API RS_MUST_USE struct rs_error *rs_recorder_open(const struct rs_recorder_opts *opts,
						     struct rs_recorder **ret);
/**
 * Starts sampling, and releases the child. A child that cannot exec has ended when this returns.
 * After an error, only close the recorder.
 */
RS_API RS_MUST_USE struct rs_error *rs_recorder_start(struct rs_recorder *recorder);
/** Mappings and names are still followed during a pause. */
RS_API RS_MUST_USE struct rs_error *rs_recorder_set_paused(struct rs_recorder *recorder,
							   bool paused);
/**
 * Becomes readable, and stays so, when there is no point in going on: every thread attached to has
 * ended, the file has reached its size, or something failed. Watch a child through its own handle.
 */
RS_API int rs_recorder_fd(const struct rs_recorder *recorder);

/** Runtimes that name the code they generate only when given a flag. */
enum rs_runtime { RS_RUNTIME_NODE = 1 << 0, RS_RUNTIME_JAVA = 1 << 1, RS_RUNTIME_PYTHON = 1 << 2 };

/** How a recording went. */
struct rs_recorder_account {
	size_t size; /**< Set by the caller. */
	uint64_t file_bytes;
	uint64_t samples;
	uint64_t lost;          /**< Samples that found no room in a ring. */
	uint64_t lost_tracking; /**< Records of mappings and names that found none. */
	uint64_t throttled;     /**< How often the kernel paused an event for its rate. */
	uint64_t truncated_stacks;
	uint64_t shortened_stacks; /**< Of the truncated: given up in order to keep pace. */
	uint64_t outgrown_stacks;  /**< Of the truncated: deeper than the copy. */
	uint64_t unnamed;          /**< Samples whose own function has no name. */
	uint64_t unseen_kernel_ns; /**< With `kernel_hidden`: the targets' time there, if known. */
	uint64_t ring_bytes;
	uint32_t stack_bytes;      /**< 0 if no stacks were copied. */
	uint32_t unnamed_runtimes; /**< Of enum rs_runtime: seen running without their flag. */
	bool kernel_hidden;        /**< This user may not sample the kernel. */
	bool rings_limited;        /**< More locked memory would have given larger rings. */
	bool reached_max_size;
	char most_unnamed[253];           /**< The binary with the most unnamed samples, or "". */
	uint64_t blocked_ns, runnable_ns; /**< With RS_RECORDER_WALL: all threads' waits. */
	uint64_t stackless_wait_ns;       /**< Of those: no stack could be had. */
	uint64_t lost_switches;           /**< Records of switches that found no room. */
	/** After attaching: how far `lost` may be off, since no record was kept that would tell. */
	uint64_t lost_margin;
	/** With a timer: CPU time that threads used after their last samples, or without any. */
	uint64_t unsampled_ns, sampled_ns;
};

/**
 * Stops sampling, writes what is left and seals the file; call it once, after a start. It returns
 * the first error of the whole run. What was written before that stays readable. `account` may be
 * NULL.
 */
RS_API RS_MUST_USE struct rs_error *rs_recorder_finish(struct rs_recorder *recorder,
						       struct rs_recorder_account *account);
/** A recording that was not finished is left readable but unsealed. */
RS_API void rs_recorder_close(struct rs_recorder *recorder);
RS_DEFINE_AUTO(rs_recorder, rs_recorder_close)

RS_END_DECLS
