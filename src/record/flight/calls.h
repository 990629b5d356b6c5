// Follows the calls of watched functions, from their entry and return probes.
#pragma once

#include <ringside/sample.h>

#include "record/flight/entry_log.h"

// A zeroed one is empty.
struct rs_calls {
	struct rs_map entry_times;   // By thread, function and stack pointer.
	struct rs_entry_log entries; // For mending samples.
};

// Where a thread is. Zeros if its registers do not tell.
struct rs_spot {
	uint64_t sp, ip;
};

struct rs_spot rs_spot_of(const struct rs_registers *registers);
// The registers must have both, and be writable.
void rs_spot_set(const struct rs_registers *registers, struct rs_spot spot);

// Adds the fields that the three calls below need to a probe's attr.
void rs_calls_ask_for_fields(struct perf_event_attr *attr, bool is_entry);
// Samples come in time order. `function` tells the watched ones apart.
RS_MUST_USE struct rs_error *rs_calls_enter(struct rs_calls *calls, size_t function,
					    const struct rs_sample *sample);
// How long the call took; 0 if its entry was not seen.
uint64_t rs_calls_return(struct rs_calls *calls, size_t function, const struct rs_sample *sample);
// Takes the hit of any other event, which may be a probe whose instruction is stepped next.
RS_MUST_USE struct rs_error *rs_calls_pass(struct rs_calls *calls, const struct rs_sample *sample);
// Also for after a loss, when an entry and a return may be of different calls.
void rs_calls_clear(struct rs_calls *calls);
