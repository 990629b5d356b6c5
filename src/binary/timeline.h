// Functions that took over their addresses at known times: JIT code, and a recording's own names.
#pragma once

#include <ringside/binary.h>

#include "binary/ranges.h"

// These numbers are stored in recordings.
enum rs_timeline_clock { RS_CLOCK_OF_SAMPLES, RS_CLOCK_MONOTONIC, RS_CLOCK_FOREIGN };

struct rs_tenant {
	const char *name; // NULL: only its bounds are known.
	uint64_t since;
};

// A zeroed one is empty. After adding, call rs_ranges_finish() on its ranges.
struct rs_timeline {
	rs_ranges ranges; // Each value indexes `tenants`.
	RS_VEC(struct rs_tenant) tenants;
	enum rs_timeline_clock clock;
};

// The name is borrowed. Of two with the same time, the one added later counts.
RS_MUST_USE bool rs_timeline_add(struct rs_timeline *timeline, struct rs_symbol symbol,
				 uint64_t since);
// `monotonic` says whether `time` is. Where the clocks differ, a reused address has no name.
bool rs_timeline_at(const struct rs_timeline *timeline, uint64_t address, uint64_t time,
		    bool monotonic, struct rs_symbol *ret);
// Adds to `into` every function that ever held the address of one of the hits.
RS_MUST_USE struct rs_error *rs_timeline_select(const struct rs_timeline *timeline,
						const struct rs_hit *hits, size_t count,
						struct rs_timeline *into);
void rs_timeline_free(struct rs_timeline *timeline);
