// Splits a profile's samples by thread, for the formats that have a lane for each.
#pragma once

#include "base/vec.h"
#include "export/job.h"
#include "profile/sums/groups.h"

// One thread's samples of the job's event, by time. There is at least one.
struct rs_lane {
	const struct rs_profile_thread *thread;
	const uint32_t *samples; // Indexes into the profile's.
	size_t count;
	uint64_t period;
};

struct rs_lanes {
	RS_VEC(struct rs_lane) list;
	size_t busiest;
	struct rs_groups groups;
};

#define RS_AUTO_LANES [[gnu::cleanup(rs_lanes_free)]] struct rs_lanes

RS_MUST_USE struct rs_error *rs_lanes_make(struct rs_lanes *lanes, const struct rs_export_job *job);
void rs_lanes_free(struct rs_lanes *lanes);

// The caller's title, else the name of the busiest thread.
const char *rs_lanes_title(const struct rs_lanes *lanes, const struct rs_export_job *job);
