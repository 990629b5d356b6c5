// The recorder, as the flight recorder drives it.
#pragma once

#include <ringside/aux.h>

#include "record/layout.h"
#include "record/tracker.h"

struct rs_recorder {
	struct rs_run run;
	struct rs_aux_opts aux;
	struct rs_ring_set *rings;
	struct rs_layout layout;
	RS_VEC(struct rs_lane) lanes;
	struct rs_tracker tracker;
	struct rs_child *child;
	uint64_t flags;
	bool kernel_hidden, started;
	uint64_t kernel_ns_before;
	bool has_switched;
	struct rs_tally switched; // What went to earlier sinks.
};

// `opts` are imported already.
RS_MUST_USE struct rs_error *rs_recorder_open_keeping(const struct rs_recorder_opts *opts,
						      const struct rs_keeping *keeping,
						      struct rs_recorder **ret);
// Each lane's, and then the one for waits; NULL past the last.
struct rs_worker *rs_recorder_worker(const struct rs_recorder *recorder, size_t index);
// Returns once all that the rings hold, backward ones too, is in the sink. Any thread may call it.
// Before *whole_since, a backward ring overwrote records that were never read.
RS_MUST_USE struct rs_error *rs_recorder_sync(struct rs_recorder *recorder, uint64_t *whole_since);
// Sends records to *sink from now on, after the process model's from `since`. *sink becomes the
// earlier one, not yet finished, and *figures its figures. After an error nothing has changed.
RS_MUST_USE struct rs_error *rs_recorder_switch_sink(struct rs_recorder *recorder, uint64_t since,
						     struct rs_sink **sink,
						     struct rs_file_account *figures);
