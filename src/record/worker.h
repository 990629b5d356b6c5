// The half of a lane that may take its time: it unwinds, counts and stores what was collected.
#pragma once

#include "record/backlog.h"
#include "record/chase.h"
#include "record/outlook.h"
#include "record/overlap.h"
#include "record/run.h"
#include "record/tally.h"
#include "stack/cut.h"

struct rs_worker {
	struct rs_run *run;
	struct rs_feed *feed;
	struct rs_unwinder *unwinder;
	struct rs_process_view *view;
	struct rs_overlap overlap;
	struct rs_tally tally;
	const struct rs_channel *channel; // Of the latest sample.
	struct rs_sample sample;
	struct rs_chase *chase;    // Its collector's, or NULL.
	struct rs_aftermath after; // Of the record in hand.
	struct rs_outlook outlook;
	bool reads_rings; // No collector drains them while it waits. Set before rs_worker_init().
	bool wants_live_stacks; // Of the latest load.
	bool wants_chaser;
};

// The sink must have started. The worker starts zeroed, and is to be freed even after an error.
RS_MUST_USE struct rs_error *rs_worker_init(struct rs_worker *worker, struct rs_run *run,
					    const struct rs_worker *sibling);
void rs_worker_free(struct rs_worker *worker);
RS_MUST_USE struct rs_error *rs_worker_store(struct rs_worker *worker, const struct rs_load *load);

// The steps of that, for samples from elsewhere. The caller holds the run's `storing`.
RS_MUST_USE struct rs_error *rs_worker_begin_batch(struct rs_worker *worker);
void rs_worker_find_chain(struct rs_worker *worker, const struct perf_event_attr *attr,
			  struct rs_sample *sample, struct rs_chain *ret);
// Counts a sample, and shows it to the feed.
RS_MUST_USE struct rs_error *rs_worker_observe(struct rs_worker *worker,
					       const struct rs_sample *sample,
					       const struct rs_chain *chain, uint32_t stack_limit);
// `before` is the tally's figures as the batch began.
RS_MUST_USE struct rs_error *rs_worker_end_batch(struct rs_worker *worker,
						 const struct rs_file_account *before);
