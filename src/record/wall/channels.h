// What a recording of waits adds to its plan.
#pragma once

#include "record/plan.h"

// Running time must be in ns too, so this appends cpu-clock unless the list has a timer.
RS_MUST_USE struct rs_error *rs_waits_add_timer(struct rs_event_list *list);
// Appends a channel for each rs_wait_kind. Their events report nothing, and only lend their ids.
RS_MUST_USE struct rs_error *rs_waits_add_channels(struct rs_plan *plan,
						   struct perf_event_attr common,
						   const struct rs_recorder_opts *opts,
						   const struct rs_target *target);
void rs_waits_describe_stored(struct rs_channel *channel);

// Cuts a wait's sample down to a window. False if nothing is left.
RS_MUST_USE bool rs_wait_clip(struct rs_sample *wait, uint64_t since, uint64_t until);
