// Merges the records of several rings by time.
#pragma once

#include <ringside/sample.h>

#include "base/buf.h"

// Visits the records of `pending` up to `horizon`, oldest first, and leaves it the later ones.
RS_MUST_USE struct rs_error *rs_visit_in_time_order(
	struct rs_buf *pending, const struct perf_event_attr *attr, uint64_t horizon,
	struct rs_error *(*visit)(void *context, const struct perf_event_header *record),
	void *context);
