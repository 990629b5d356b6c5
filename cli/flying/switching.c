#include "flying/switching.h"

#include <string.h>

// As in perf, "10m" is minutes and "10M" is megabytes.
static struct rs_error *parse_switch(const char *text, void *field)
{
	struct switch_choice *choice = field;
	choice->given = true;
	if (strcmp(text, "signal") == 0)
		return nullptr;
	if (strpbrk(text, "BKMG"))
		return parse_positive_size(text, &choice->bytes);
	struct rs_error *error = parse_positive_duration(text, &choice->every_ns);
	return error ? rs_error_with_remedy(error, "give signal, a size such as 100M, or a time "
						   "such as 30s")
		     : nullptr;
}

#define AT(field) offsetof(struct switching_settings, field)
const struct option_spec switching_options[] = {
	{ 0, "overwrite", nullptr, nullptr, AT(overwrite),
	  "Keep only the newest samples: a ring's worth, or 30 s of whole stacks" },
	{ 0, "switch-output", "WHEN", parse_switch, AT(output),
	  "Move the file to FILE.TIMESTAMP on SIGUSR2 (signal), or at a size or time", "signal" },
	{ 0, "switch-output-event", "EVENT", parse_event, AT(events),
	  "Do so when this event is hit" },
	{ 0, "switch-max-files", "COUNT", parse_positive_count, AT(max_files),
	  "Keep only the newest of those files" },
	{ 0, "timestamp-filename", nullptr, nullptr, AT(timestamp),
	  "Name the file FILE.TIMESTAMP" },
	{ 0, "tail-synthesize", nullptr, nullptr, AT(tail_synthesize),
	  "Always so: each file has the names and mappings that it needs" },
	{},
};

struct rs_error *switching_apply(const struct switching_settings *settings,
				 struct rs_flight_opts *opts)
{
	bool switches = settings->output.given || settings->events.count;
	if (settings->max_files && !switches)
		return usage_error("--switch-max-files needs --switch-output");
	if (!switches && !settings->timestamp && !settings->overwrite)
		return nullptr;
	opts->flags =
		RS_FLIGHT_SWITCH_OUTPUT | (settings->overwrite ? RS_FLIGHT_OVERWRITE : 0) |
		(switches || settings->timestamp ? RS_FLIGHT_TIMESTAMP_LAST : RS_FLIGHT_ONE_FILE);
	opts->switch_bytes = settings->output.bytes;
	opts->every_ns = settings->output.every_ns;
	opts->events = settings->events.items;
	opts->event_count = settings->events.count;
	opts->max_snapshots = settings->max_files;
	return nullptr;
}
