/** What a recording holds beside its records: given to the writer, and returned by the reader. */
#pragma once

#include <ringside/sample.h>

RS_BEGIN_DECLS

/** One event of a recording. */
struct rs_file_event {
	const struct perf_event_attr *attr;
	const char *name;    /**< From the reader, never NULL. */
	const uint64_t *ids; /**< One per descriptor. */
	size_t id_count;
	uint32_t group_size;    /**< On a leader: how many events, from this one on. Else 0. */
	const char *group_name; /**< May be NULL. */
	/** For a tracepoint: its system, and the text of its tracefs `format` file. Else NULL. */
	const char *trace_system, *trace_format;
};

struct rs_file_build_id {
	const char *path; /**< As in the mapping; "[kernel.kallsyms]" for the kernel. */
	uint8_t bytes[RS_BUILD_ID_MAX];
	uint8_t size;
	bool is_kernel; /**< The kernel or a module. */
};

/** The parts of ringside's private section, which perf ignores. */
enum rs_private_tag {
	RS_PRIVATE_ACCOUNT = 1, /**< struct rs_file_account. */
	RS_PRIVATE_SNAPSHOT,    /**< struct rs_file_snapshot. */
	RS_PRIVATE_NAMES,       /**< From rs_names_encode(). */
	RS_PRIVATE_STACKS,      /**< From rs_pack(): the call chains of raw stacks. */
	RS_PRIVATE_DAMAGED,     /**< Empty: what rs_pack() was given was damaged. */
	RS_PRIVATE_TAG_COUNT,
};

/** The recorder's closing figures. New ones are appended. */
struct rs_file_account {
	uint64_t first_time, last_time; /**< Of samples. */
	uint64_t samples;
	uint64_t lost;          /**< Samples that the kernel dropped. */
	uint64_t lost_tracking; /**< Other records that it dropped. */
	uint64_t throttled;
	uint64_t truncated_stacks;
	uint64_t inferred_stacks;
	uint64_t shortened_stacks; /**< Of the truncated: given up in order to keep pace. */
};

/** Why a snapshot was taken, and what it covers. Times are on the samples' clock. */
struct rs_file_snapshot {
	uint64_t trigger_time;
	uint64_t asked_ns;
	uint64_t start_time, end_time;
	char trigger[256];
	char why_less[256]; /**< Empty if it covers all that was asked. */
};

RS_END_DECLS
