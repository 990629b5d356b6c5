// Chooses the event for an answer that holds only one, since unlike units cannot be added.
#pragma once

#include <ringside/profile.h>

// The first event that has samples, else 0. If others have samples too, `listener` is told.
uint32_t rs_events_choose(const struct rs_profile *profile, const struct rs_listener *listener);

// Finds the event of `other` that counts the same as `event`.
RS_MUST_USE struct rs_error *rs_events_match(const struct rs_profile_event *event,
					     const struct rs_profile *other, uint32_t *ret);
