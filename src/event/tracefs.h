// The kernel's list of tracepoints.
#pragma once

#include <ringside/event.h>
#include <ringside/machine.h>

// `tracepoint` is "system/name". The error's errno is ENOENT if there is none.
RS_MUST_USE struct rs_error *rs_tracepoint_id(int tracefs, const char *tracepoint, uint64_t *ret);
// Visits each "system:name" that matches the glob `pattern`, in order.
RS_MUST_USE struct rs_error *rs_tracepoints_each(const char *pattern, rs_event_visitor *visit,
						 void *context);
