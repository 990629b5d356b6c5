// Records the time that threads spend off their CPUs.
//
//	switch rings, stack rings -> turns, by thread -> ledger -> sink
//
// A thread leaves one CPU and comes back on another, so one thread of ours reads all those rings.
#pragma once

#include "record/worker.h"

struct rs_wall;

// Once the plan's own rings are mapped.
RS_MUST_USE struct rs_error *rs_wall_open(struct rs_run *run, const struct rs_recorder_opts *opts,
					  const struct rs_machine *machine, struct rs_wall **ret);
// Before a command is released.
RS_MUST_USE struct rs_error *rs_wall_enable(struct rs_wall *wall);
// Once the sink and the tracker have started. The worker shares the sibling's unwind rules.
RS_MUST_USE struct rs_error *rs_wall_start(struct rs_wall *wall, const struct rs_worker *sibling);
// Its feed and tally are guarded by the run's `storing`.
struct rs_worker *rs_wall_worker(struct rs_wall *wall);

// The calls below take NULL for a recording without waits. The tracker must still be running.

// For any thread: stores every wait up to now, open ones too.
RS_MUST_USE struct rs_error *rs_wall_sync(struct rs_wall *wall);
RS_MUST_USE struct rs_error *rs_wall_set_paused(struct rs_wall *wall, bool paused);
void rs_wall_stop(struct rs_wall *wall);

// Every wait that ended before this round began is stored.
uint64_t rs_wall_stored_round(const struct rs_wall *wall);
// After a stop.
void rs_wall_account(const struct rs_wall *wall, struct rs_recorder_account *account);
void rs_wall_free(struct rs_wall *wall);
