// Puts records in time order. Each ring's records already are, so a chunk is a few ascending runs,
// and merging those takes memory for each run and none for each record.
#pragma once

#include "profile/input.h"
#include "profile/pipeline/holdback.h"

struct rs_timed_record {
	const struct perf_event_header *record;
	uint64_t time;
};

// Consecutive records in time order.
struct rs_merged {
	RS_VEC(struct rs_timed_record) records;
	struct rs_held_chunk *spent; // Chunks that no later record comes from.
};

struct rs_run {
	uint64_t time;     // Of its next record.
	uint64_t position; // Of that record, which breaks ties.
	uint64_t end;
	struct rs_held_chunk *held;
};

struct rs_merger {
	const struct rs_recording *input;
	struct rs_holdback *holdback;
	uint64_t types; // A bit for each type of the kernel's that is wanted.
	bool wants_rounds;
	RS_VEC(struct rs_run) heap;
};

// Takes the chunk over, also on failure.
RS_MUST_USE struct rs_error *rs_merger_add(struct rs_merger *merger, struct rs_held_chunk *held);
// Appends one worker's share of the records up to `settled`, which may be none.
RS_MUST_USE struct rs_error *rs_merger_take(struct rs_merger *merger, uint64_t settled,
					    struct rs_merged *into);
void rs_merger_free(struct rs_merger *merger);
