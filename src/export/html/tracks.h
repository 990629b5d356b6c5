// The samples, grouped into tracks. Within one, times and periods barely change from sample to
// sample and so pack small, and the page finds a range by binary search.
#pragma once

#include <ringside/profile.h>

#include "base/vec.h"

struct rs_track {
	uint32_t event, thread, state;
	size_t start, count; // In `order`.
};

struct rs_tracks {
	RS_VEC(struct rs_track) list;
	uint32_t *order; // Indexes of samples: by track, then by time.
	// Of the timeline, which takes in the start of each wait, and the trigger.
	uint64_t start_ns, end_ns;
};

// Fills zeroed tracks, which need rs_tracks_free() even after a failure.
RS_MUST_USE struct rs_error *rs_tracks_build(struct rs_tracks *tracks,
					     const struct rs_profile *profile);
void rs_tracks_free(struct rs_tracks *tracks);

// The page counts microseconds from the start. Times outside the tracks go to the nearer end.
static inline uint64_t rs_tracks_time(const struct rs_tracks *tracks, uint64_t time_ns)
{
	time_ns = RS_MIN(time_ns, tracks->end_ns);
	return time_ns < tracks->start_ns ? 0 : (time_ns - tracks->start_ns) / RS_NS_PER_US;
}
