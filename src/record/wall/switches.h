// The events that tell when threads leave a CPU and come back, and their rings.
//
// Stacks have rings of their own, so a flood of them costs neither a switch nor a timer sample.
#pragma once

#include "record/plan.h"

// In the order in which they can share a time.
enum rs_turn_kind {
	RS_TURN_BORN,
	RS_TURN_IN,
	RS_TURN_STACK, // A sample taken on the way out, if its ring had room.
	RS_TURN_PLACE, // The same with only two registers.
	RS_TURN_PREEMPTED,
	RS_TURN_BLOCKED,
	RS_TURN_EXITED,
	RS_TURN_EXECUTED,
};

struct rs_turn {
	uint64_t time;
	const struct perf_event_header *record;
	int32_t pid, tid;
	enum rs_turn_kind kind;
};

struct rs_switches {
	struct rs_event_list *list;
	struct rs_ring_set *rings;
	const struct perf_event_attr *place_attr;
	const struct perf_event_attr *stack_attr; // NULL if this user may not sample the kernel.
	RS_VEC(struct rs_batch) batches;
	RS_VEC(struct rs_turn) turns; // By thread, then by time.
	uint64_t lost;                // Records that are not stacks.
};

// `switches` starts zeroed, and is to be freed even after an error.
RS_MUST_USE struct rs_error *rs_switches_open(struct rs_switches *switches,
					      const struct rs_plan *plan, struct rs_target *target,
					      const struct rs_recorder_opts *opts,
					      const struct rs_machine *machine);
void rs_switches_free(struct rs_switches *switches);

// Fills `turns` up to `horizon`, which the clock has passed. One that is still being written may be
// missed, but then its thread's next is later than the horizon: each thread's come in order.
RS_MUST_USE struct rs_error *rs_switches_read(struct rs_switches *switches, uint64_t horizon);
// Gives the turns' records back to the kernel.
void rs_switches_release(struct rs_switches *switches);
