// The parts of a profile that come from recordings' headers, and not from their samples.
#pragma once

#include "profile/model/builder.h"

// Adds the recording's events to the profile's, and fills a route for each.
RS_MUST_USE struct rs_error *rs_store_add_events(struct rs_profile_store *store,
						 const struct rs_recording *input,
						 struct rs_event_route *routes);
// After the recording's last record.
RS_MUST_USE struct rs_error *rs_store_add_facts(struct rs_profile_store *store,
						const struct rs_recording *input);
// After the samples are in order.
RS_MUST_USE struct rs_error *rs_store_place_losses(struct rs_profile_store *store);
