// The options that say when a flight recorder writes a file.
#pragma once

#include <ringside/flight.h>

#include "recording/options.h"

#define DEFAULT_SNAPSHOT_FOLDER "snapshots"

enum { MOST_SLOW_CALLS = 16, LONGEST_FUNCTION = 4096 };

struct slow_call_choices {
	struct rs_slow_call items[MOST_SLOW_CALLS];
	char functions[MOST_SLOW_CALLS][LONGEST_FUNCTION];
	size_t count;
};

struct cpu_choice {
	uint64_t percent, for_ns;
};

struct trigger_settings {
	struct event_choices events;
	struct slow_call_choices slow_calls;
	struct cpu_choice cpu;
	uint64_t every_ns, after_ns, cooldown_ns;
	bool ignores_crashes, at_exit;
};

extern const struct option_spec trigger_options[];

// `settings` must outlive `opts`.
void triggers_apply(const struct trigger_settings *settings, struct rs_flight_opts *opts);
