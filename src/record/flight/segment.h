// A stretch of one lane's history. Its stacks are interned in a prefix tree of its own, so that
// dropping a segment frees all that its samples alone needed.
#pragma once

#include <stdatomic.h>

#include "base/buf.h"
#include "record/plan.h"

// Compressed, and never changed.
struct rs_segment {
	struct rs_segment *newer;
	atomic_uint references;
	uint64_t oldest_time, newest_time;
	size_t raw_size, size;
	char bytes[];
};

// A segment being filled. A zeroed one is empty.
struct rs_segment_builder {
	struct rs_buf raw;
	struct rs_map addresses; // To their numbers, from 1.
	struct rs_map nodes;     // From a parent's and an address's number to a node's, from 1.
	uint64_t oldest_time, newest_time, previous_time;
};

RS_MUST_USE struct rs_error *rs_segment_add_sample(struct rs_segment_builder *builder,
						   const struct rs_channel *channel,
						   const struct rs_sample *sample);
RS_MUST_USE struct rs_error *rs_segment_add_other(struct rs_segment_builder *builder,
						  const struct rs_plan *plan,
						  const struct perf_event_header *record);
size_t rs_segment_builder_bytes(const struct rs_segment_builder *builder);
// Copies what the builder holds into a segment with one reference.
RS_MUST_USE struct rs_error *rs_segment_make(const struct rs_segment_builder *builder,
					     struct rs_segment **ret);
void rs_segment_builder_clear(struct rs_segment_builder *builder);
void rs_segment_builder_free(struct rs_segment_builder *builder);
void rs_segment_unref(struct rs_segment *segment);

struct rs_segment_visitor {
	void *context;
	struct rs_error *(*sample)(void *context, const struct rs_channel *channel,
				   const struct rs_sample *sample);
	struct rs_error *(*other)(void *context, const struct perf_event_header *record);
};

// Visits the records whose times are from `since` to `until`.
RS_MUST_USE struct rs_error *rs_segment_read(const struct rs_segment *segment,
					     const struct rs_plan *plan, uint64_t since,
					     uint64_t until,
					     const struct rs_segment_visitor *visitor);
