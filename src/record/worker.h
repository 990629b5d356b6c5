// The half of a lane that may take its time: it unwinds, counts and stores what was collected.
#pragma once

#include "record/backlog.h"
#include "record/overlap.h"
#include "record/run.h"
#include "record/tally.h"

struct rs_worker {
	struct rs_run *run;
	struct rs_feed *feed;
	struct rs_unwinder *unwinder;
	struct rs_process_view *view;
	struct rs_overlap overlap;
	struct rs_tally tally;
	bool wants_live_stacks; // Of the latest load.
};

// The sink must have started. The worker starts zeroed, and is to be freed even after an error.
RS_MUST_USE struct rs_error *rs_worker_init(struct rs_worker *worker, struct rs_run *run,
					    const struct rs_worker *sibling);
void rs_worker_free(struct rs_worker *worker);
RS_MUST_USE struct rs_error *rs_worker_store(struct rs_worker *worker, const struct rs_load *load);
