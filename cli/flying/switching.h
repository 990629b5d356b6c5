// perf's spellings for a flight recorder, which `record` takes.
#pragma once

#include "flying/triggers.h"

struct switch_choice {
	bool given;
	uint64_t bytes, every_ns;
};

struct switching_settings {
	struct switch_choice output;
	struct event_choices events;
	uint64_t max_files;
	bool overwrite, timestamp, tail_synthesize;
};

extern const struct option_spec switching_options[];

// Leaves opts->flags 0 if the settings ask for a plain recording.
RS_MUST_USE struct rs_error *switching_apply(const struct switching_settings *settings,
					     struct rs_flight_opts *opts);
