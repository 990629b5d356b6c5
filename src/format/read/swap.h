// Turns what a big-endian machine wrote into this machine's byte order, in place.
#pragma once

#include "format/layout.h"

static_assert(BYTE_ORDER == LITTLE_ENDIAN, "bit fields are converted in one direction only");

void rs_swap_attr(union rs_any_attr *any);
void rs_swap_words(uint64_t *words, size_t count);
// The header must be native already. False if the type's layout is unknown.
RS_MUST_USE bool rs_swap_body(const struct perf_event_attr *attr, struct perf_event_header *record);
