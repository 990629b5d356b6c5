// A thread born while attaching may both inherit an event and be given its own, and then reports
// everything twice, under two ids. One such pair proves that the younger descriptor is redundant:
// all that it covers, heirs included, the older one covers too.
#pragma once

#include <ringside/process.h>

#include "record/plan.h"

struct rs_overlap_id {
	uint64_t seen, kept; // Of its samples.
	bool is_redundant;
};

// What one thread has learnt from the records that it reads.
struct rs_overlap {
	const struct rs_plan *plan;
	const struct rs_target *target;
	struct rs_process_view *view;
	RS_VEC(struct rs_overlap_id) ids;
	struct rs_map positions; // From an id to its place in `ids`, plus 1.
	// For each event, thread and CPU seen lately, the id that speaks for it.
	struct {
		uint64_t stream, id;
	} speakers[256];
};

RS_MUST_USE struct rs_error *rs_overlap_check(struct rs_overlap *overlap,
					      const struct rs_trailer *source, bool is_sample,
					      bool *is_repeat);
// Adds what `from` knows of an id to `sum`.
void rs_overlap_add_up(const struct rs_overlap *from, uint64_t id, struct rs_overlap_id *sum);
void rs_overlap_free(struct rs_overlap *overlap);
