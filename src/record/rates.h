// How often each event is sampled.
#pragma once

#include "record/plan.h"

// Sets every channel's rate, within what the machine can bear, and the plan's demand to match.
RS_MUST_USE struct rs_error *rs_rates_set(struct rs_plan *plan, const struct rs_recorder_opts *opts,
					  const struct rs_machine *machine);
// Tracepoints and probes, whose every hit is wanted and which get no stacks by default.
bool rs_is_probe(struct rs_event *event);
bool rs_is_timer(const struct perf_event_attr *attr);
// How far the count goes between two samples; 0 if the kernel varies it.
uint64_t rs_fixed_period(const struct perf_event_attr *attr);
// A group's member that is only read when its leader takes a sample.
bool rs_is_read_by_leader(struct rs_event *event);
// Samples a second of a running thread; 0 if the program sets the pace.
uint64_t rs_steady_hz(const struct perf_event_attr *attr);
