// The history in memory: a sink that keeps each lane's newest records, as a list of segments.
// Mappings and names are left to the process model.
#pragma once

#include "record/flight/segment.h"
#include "record/sink.h"

RS_MUST_USE struct rs_error *rs_store_open(uint64_t max_bytes, struct rs_sink **ret);

// The rest take a sink from rs_store_open() whose feeds are all open. Any thread may call them.
RS_MUST_USE struct rs_error *rs_store_forget(struct rs_sink *sink, uint64_t before);
// Records up to this time were dropped to stay within max_bytes; or 0.
uint64_t rs_store_dropped_until(struct rs_sink *sink);
// Visits, in no order, the records from `since` to `until`. The lanes go on meanwhile. A long
// history is shared among the visitors, each on a thread of its own.
// *dropped_until is as above, at the moment that counts for this visit.
RS_MUST_USE struct rs_error *rs_store_read(struct rs_sink *sink, uint64_t since, uint64_t until,
					   const struct rs_segment_visitor *visitors,
					   size_t visitor_count, uint64_t *dropped_until);
