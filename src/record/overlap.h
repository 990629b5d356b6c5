// A thread that has both inherited an event and been given its own reports everything twice, under
// two ids. This keeps, for each event, thread and CPU, the id that spoke first.
#pragma once

#include <ringside/process.h>

#include "record/plan.h"

struct rs_overlap {
	const struct rs_plan *plan;
	struct rs_process_view *view;
	struct rs_map first_ids;
};

RS_MUST_USE struct rs_error *rs_overlap_check(struct rs_overlap *overlap,
					      const struct rs_trailer *source, bool *is_repeat);
