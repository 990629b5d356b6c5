// One open recording, with what is needed to make sense of its samples.
#pragma once

#include <ringside/process.h>

#include "base/thread.h"
#include "profile/filter.h"
#include "profile/pack/chains.h"

struct rs_recording_loss {
	uint64_t time, count;
	int32_t tid; // Of the first record that fitted again.
};

struct rs_recording {
	const struct rs_analysis_opts *opts;
	const struct rs_filter *filter;
	struct rs_reader *reader;
	const struct rs_file_header *header;
	struct rs_binaries *binaries;
	struct rs_processes *processes;
	struct rs_chains packed_chains;
	// Some records have no time, so each one's position in the data serves as its time.
	bool is_untimed;
	// Every event keeps its time in the same place, so any attr finds it.
	bool is_uniform;
	// perf's --off-cpu ends a file with samples of threads that may be long dead.
	bool has_summaries;
	bool has_unreadable; // Some record did not decode.

	RS_VEC(struct rs_recording_loss) losses;
	pthread_mutex_t lock;  // For what follows.
	struct rs_map cgroups; // Paths by id.
	struct rs_arena arena;
};

// Copies a caller's options, checks them, and settles the thread count.
RS_MUST_USE struct rs_error *rs_analysis_import(const struct rs_analysis_opts *given,
						struct rs_analysis_opts *ret);

// Aims `filter` at the recording. Both it and `opts` must outlive the input, and so must
// `earlier`, which may be NULL: the registry of a recording that is likely to have the same code.
RS_MUST_USE struct rs_error *rs_recording_open(const char *path,
					       const struct rs_analysis_opts *opts,
					       struct rs_filter *filter,
					       struct rs_binaries *earlier,
					       struct rs_recording **ret);
// After the last record: takes the names that end a stream, and reports loss and damage.
RS_MUST_USE struct rs_error *rs_recording_finish(struct rs_recording *input);
void rs_recording_close(struct rs_recording *input);
RS_DEFINE_AUTO(rs_recording, rs_recording_close)

// The time of any record; 0 if it has none.
uint64_t rs_recording_time(const struct rs_recording *input,
			   const struct perf_event_header *record);

RS_MUST_USE struct rs_error *rs_recording_add_cgroup(struct rs_recording *input,
						     const struct rs_cgroup_record *cgroup);
// NULL if the recording has not said. Any thread may ask.
const char *rs_recording_cgroup(struct rs_recording *input, uint64_t id);
