// What follows an event's name: the terms between slashes, and the modifier letters.
#pragma once

#include "event/pmu.h"

// Applies "name=value,..." to an event. `pmu` is NULL unless the event was named through one.
RS_MUST_USE struct rs_error *rs_terms_apply(struct rs_event *event, const struct rs_pmu *pmu,
					    const char *terms);
// The length of the text before the first `stop` that is not in quotes.
size_t rs_terms_span(const char *text, char stop);
RS_MUST_USE struct rs_error *rs_modifiers_apply(struct rs_event *event, const char *letters);
