// The events that have the same name on every machine.
#pragma once

#include <ringside/event.h>

// Sets type and config for a hardware, software, cache or raw ("r1a8") event's name.
bool rs_generic_find(const char *name, struct perf_event_attr *attr);
// Visits every name of a class, whether this machine has the event or not.
RS_MUST_USE struct rs_error *rs_generic_each(enum rs_event_class which, rs_event_visitor *visit,
					     void *context);
