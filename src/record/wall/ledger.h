// Turns each thread's comings and goings into samples of its waits.
#pragma once

#include "record/wall/stacks.h"

struct rs_ledger {
	struct rs_stack_finder finder;
	struct rs_map threads;
	bool follows_births;
	bool is_paused;     // Waits are followed, but not stored.
	bool needs_tending; // A wait may lack its stack, or an ended thread may be kept.
	uint64_t settled;   // Every turn up to this time is taken.
	uint64_t earliest;  // No sample may be stamped before it.
	uint64_t next_tending;

	// Waits shorter than the grain are sampled: one for each grain of time that they take.
	uint64_t grain;
	uint64_t budget; // Samples a second.
	uint64_t window_start, window_samples;

	uint64_t blocked_ns, runnable_ns, stackless_ns;
};

// The ledger starts zeroed, and is to be freed even after an error.
RS_MUST_USE struct rs_error *rs_ledger_init(struct rs_ledger *ledger, struct rs_worker *worker,
					    const struct rs_switches *switches);
void rs_ledger_free(struct rs_ledger *ledger);

// Takes on a thread that was there before its events were enabled at `time`.
RS_MUST_USE struct rs_error *rs_ledger_adopt(struct rs_ledger *ledger, int32_t tid, uint64_t time);
// Takes the turns that were read up to `horizon`.
RS_MUST_USE struct rs_error *rs_ledger_advance(struct rs_ledger *ledger, uint64_t horizon);
// After lost turns: asks /proc whether the threads that seem to wait still do.
void rs_ledger_recheck(struct rs_ledger *ledger);
// Reads the stacks that open waits lack: of all if `is_urgent`, and else as time allows.
RS_MUST_USE struct rs_error *rs_ledger_tend(struct rs_ledger *ledger, bool is_urgent);
// Stores what every thread has waited up to the last horizon. Open waits go on from there.
RS_MUST_USE struct rs_error *rs_ledger_cut(struct rs_ledger *ledger);
