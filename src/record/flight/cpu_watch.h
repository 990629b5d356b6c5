// The trigger for a target that stays busy.
#pragma once

#include "record/flight/trigger.h"
#include "record/target.h"

// A zeroed one watches nothing.
struct rs_cpu_watch {
	uint64_t percent, for_ns;
	const struct rs_cpus *whole_cpus; // Whose idle time counts; NULL if `counter` does.
	struct rs_event_list *counter;
	uint64_t looked_at, used_ns; // At the last look.
	uint64_t busy_since;         // Or 0.
	bool has_fired;              // It fires again only after a calm.
};

RS_MUST_USE struct rs_error *rs_cpu_watch_open(struct rs_cpu_watch *watch,
					       const struct rs_flight_opts *opts,
					       const struct rs_target *target, clockid_t clock);
void rs_cpu_watch_close(struct rs_cpu_watch *watch);
// How often to look.
uint64_t rs_cpu_watch_interval_ns(const struct rs_cpu_watch *watch);
RS_MUST_USE struct rs_error *rs_cpu_watch_look(struct rs_cpu_watch *watch,
					       const struct rs_triggers *triggers);
