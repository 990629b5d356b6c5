// Decides which changes between two runs are more than sampling noise and machine drift.
#pragma once

#include "base/common.h"

// Some samples of one run.
struct rs_tally {
	double period;  // Their sum.
	double squares; // The sum of their squared periods, which estimates that sum's variance.
};

struct rs_trial {
	struct rs_tally before, after;
	bool is_erratic; // Its cost is known to differ widely between equal runs.
	double p_value;
	bool significant;
};

// Judges each trial, and also `total`, whose tallies it fills. `drift` is a fraction.
RS_MUST_USE struct rs_error *rs_trials_judge(struct rs_trial *trials, size_t count, double drift,
					     struct rs_trial *total);
