// The triggers that are events: any hit of a tracepoint or uprobe, and calls that take too long.
// They have rings of their own, so that they are neither recorded nor crowd out what is.
#pragma once

#include <ringside/process.h>

#include "record/flight/trigger.h"
#include "record/plan.h"

struct rs_probes;

// Opens them on the target, which `triggers` must outlive. *ret is NULL if `opts` has none.
RS_MUST_USE struct rs_error *rs_probes_open(const struct rs_flight_opts *opts,
					    const struct rs_target *target,
					    const struct rs_triggers *triggers,
					    struct rs_probes **ret);
void rs_probes_free(struct rs_probes *probes);
RS_DEFINE_AUTO(rs_probes, rs_probes_free)
RS_MUST_USE struct rs_error *rs_probes_add_to_poller(struct rs_probes *probes,
						     struct rs_poller *poller);

// Any thread may call these two. The first reads the rings, and fires what they call for.
RS_MUST_USE struct rs_error *rs_probes_catch_up(struct rs_probes *probes);
// Undoes what return probes did to a sample taken before the last catching up, as in mend.h.
void rs_probes_mend_stack(struct rs_probes *probes, struct rs_process_view *view,
			  struct rs_sample *sample);

// For an event that only watches the target: it starts when the target's recording does, or sooner.
void rs_follow_target(struct rs_event *event, const struct rs_target *target, clockid_t clock);
