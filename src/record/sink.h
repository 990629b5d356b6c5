// Where a recording's records go. This is all that the drain threads and the tracker know of it.
#pragma once

#include <ringside/recorder.h>
#include <ringside/unwind.h>
#include <ringside/writer.h>

#include "record/plan.h"

// One thread's way into a sink. Records are laid out as their channel's `stored` attr says.
struct rs_feed {
	// Is shown each sample before it is stored, with its whole chain. May be NULL.
	struct rs_error *(*observe)(struct rs_feed *feed, const struct rs_sample *sample,
				    const struct rs_chain *chain);
	// Stores a run of whole records of any type.
	struct rs_error *(*add)(struct rs_feed *feed, const void *records, size_t size);
	struct rs_error *(*add_sample)(struct rs_feed *feed, const struct rs_channel *channel,
				       const struct rs_sample *sample);
	struct rs_error *(*add_aux)(struct rs_feed *feed, const struct rs_aux_data *data);
	// Ends a batch. What it held must now survive the recorder.
	struct rs_error *(*flush)(struct rs_feed *feed);
};

struct rs_sink {
	// Comes before any record, once the target is known to run.
	struct rs_error *(*start)(struct rs_sink *sink, const struct rs_plan *plan,
				  const struct rs_ring_set *rings);
	// After the start. The sink owns the feed.
	struct rs_error *(*open_feed)(struct rs_sink *sink, struct rs_processes *processes,
				      struct rs_feed **ret);
	// Nothing to come is older than the newest record before the previous call. May be NULL.
	struct rs_error *(*end_round)(struct rs_sink *sink);
	uint64_t (*size)(const struct rs_sink *sink);
	// Comes when every feed is flushed and idle. It adds what it knows to `account`. It may be
	// NULL, as may `snapshot` and `account`.
	struct rs_error *(*finish)(struct rs_sink *sink, const struct rs_file_account *figures,
				   const struct rs_file_snapshot *snapshot,
				   struct rs_recorder_account *account);
	void (*free)(struct rs_sink *sink);
};

static inline void rs_sink_free(struct rs_sink *sink)
{
	if (sink)
		sink->free(sink);
}
RS_DEFINE_AUTO(rs_sink, rs_sink_free)

// A perf.data file, as the options' last group describes it.
RS_MUST_USE struct rs_error *rs_file_sink_open(const struct rs_recorder_opts *opts,
					       struct rs_sink **ret);
// The same on a copy of `fd`. `name` is for messages.
RS_MUST_USE struct rs_error *rs_file_sink_open_fd(const struct rs_recorder_opts *opts, int fd,
						  const char *name, struct rs_sink **ret);
