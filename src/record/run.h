// What the threads of one recording share.
//
//	sample rings   -> collector -> backlog -> worker -> sink    (one such lane per seat)
//	tracking rings -> tracker -> process model, sink
//
// A record that a sample depends on was published before that sample. So once the tracker has made
// a pass that began after a batch was copied, the model is complete up to the batch's last sample.
// That holds on any clock, and no sample is sorted.
#pragma once

#include <stdatomic.h>

#include "base/thread.h"
#include "record/sink.h"

struct rs_run {
	const struct rs_listener *listener;
	struct rs_target target;
	struct rs_plan plan;
	struct rs_sink *sink;
	struct rs_binaries *binaries;
	struct rs_processes *processes;
	uint64_t max_size;               // Of the sink; or 0.
	bool checks_overlap;             // Samples are counted by id: see record/overlap.h.
	struct rs_wall *wall;            // Follows waits; or NULL.
	struct rs_probes *return_probes; // Whose marks on stacks are to be undone; or NULL.

	// Held to read by whoever uses a feed or asks the model about the past, and to write for
	// changing the sink or forgetting.
	pthread_rwlock_t storing;
	uint64_t forgotten;             // The model knows no earlier time.
	_Atomic uint64_t forget_before; // What it may be.
	struct {
		_Atomic uint64_t samples, lost, truncated_stacks;
	} live;

	int over_fd;    // Readable once the recording should end.
	int tracker_fd; // Readable while a pass is wanted.
	_Atomic(struct rs_error *) error;
	atomic_bool failed;
	atomic_size_t live_lanes;
	atomic_bool needs_repair;       // The model may lack mappings or names.
	_Atomic uint64_t newest_sample; // The time of the newest that is stored.

	_Atomic uint64_t round; // How many round markers are written, plus 1.
	atomic_bool round_has_records;

	_Atomic uint64_t passes_begun;
	pthread_mutex_t lock;
	pthread_cond_t passed;
	uint64_t passes_done;
};

// The run is to be freed even after an error.
RS_MUST_USE struct rs_error *rs_run_init(struct rs_run *run, const struct rs_listener *listener);
void rs_run_free(struct rs_run *run);

void rs_run_end(struct rs_run *run);
// Unless `error` is NULL: keeps it if it is the first, and ends the run. Returns whether it did.
bool rs_run_fail(struct rs_run *run, struct rs_error *error);

bool rs_run_is_full(const struct rs_run *run);
// Stores the model's records from `since` on. The caller holds `storing`.
RS_MUST_USE struct rs_error *rs_run_replay(const struct rs_run *run, uint64_t since,
					   struct rs_feed *feed);
// Encodes and stores one record that is not a sample.
RS_MUST_USE struct rs_error *rs_run_store(const struct rs_run *run, struct rs_feed *feed,
					  const struct rs_record *record);

void rs_run_note_sample(struct rs_run *run, uint64_t time);

// Asks for a pass over the tracking rings, and returns its number.
uint64_t rs_run_request_pass(struct rs_run *run);
void rs_run_await_pass(struct rs_run *run, uint64_t pass);
uint64_t rs_run_begin_pass(struct rs_run *run);
void rs_run_end_pass(struct rs_run *run, uint64_t pass);

RS_MUST_USE struct rs_error *rs_doorbell_open(int *ret);
void rs_doorbell_ring(int doorbell);
// Lets the calling thread run ahead of the programs that feed it, if this user may.
void rs_take_priority(void);
