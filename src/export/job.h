// What each format's writer is given.
#pragma once

#include <ringside/export.h>

struct rs_export_job {
	const struct rs_profile *profile;
	const struct rs_profile *baseline; // Or NULL.
	// The event to show where only one fits; 0 also in a profile that has no events.
	uint32_t event;
	uint32_t baseline_event; // The same event, in the baseline.
	const struct rs_export_opts *opts;
	FILE *out;
};
