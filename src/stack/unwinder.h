// What the recorder adds to rs_unwind(), since it can read a process right after a sample.
#pragma once

#include <ringside/unwind.h>

#include "stack/sequels.h"

// Whether an event's samples show where a thread spends its time. Others fall where the program
// chooses, however steady their rate.
bool rs_samples_time(const struct perf_event_attr *attr);
// Of a sample from this machine; 0 if it has none.
uint64_t rs_stack_pointer(const struct rs_sample *sample);

// For a live unwinder.
struct rs_sequel_wish rs_unwind_knowing(struct rs_unwinder *unwinder,
					const struct perf_event_attr *attr,
					const struct rs_sample *sample,
					const struct rs_aftermath *after, struct rs_chain *ret);
