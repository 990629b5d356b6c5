// Follows the calls of watched functions, from their entry and return probes.
//
// A return probe works by replacing the return address on the stack, which would cut every stack
// inside the very function that is slow. So the true addresses are kept, and put back in samples.
#pragma once

#include <ringside/process.h>

#include "base/map.h"

// A zeroed one is empty.
struct rs_calls {
	struct rs_map entry_times; // By thread, function and stack pointer.
	struct rs_map threads;     // From a tid to its return addresses.
};

// Adds the fields that the two calls below need to a probe's attr.
void rs_calls_ask_for_fields(struct perf_event_attr *attr, bool is_return);
// Samples come in time order. `function` tells the watched ones apart.
RS_MUST_USE struct rs_error *rs_calls_enter(struct rs_calls *calls, size_t function,
					    const struct rs_sample *sample);
// How long the call took; 0 if its entry was not seen.
uint64_t rs_calls_return(struct rs_calls *calls, size_t function, const struct rs_sample *sample);
// Changes the sample's stack bytes, which must be writable.
void rs_calls_mend_stack(const struct rs_calls *calls, struct rs_process_view *view,
			 const struct rs_sample *sample);
// Also for after a loss, when an entry and a return may be of different calls.
void rs_calls_clear(struct rs_calls *calls);
