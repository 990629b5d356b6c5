// The options of every command that records, in groups that a command lists as it needs them.
#pragma once

#include <ringside/recorder.h>

#include "command.h"

enum { MOST_EVENT_OPTIONS = 128 };

struct target_settings {
	struct text_list pids, tids;
	const char *user, *cpus, *cgroup;
	bool all_cpus, per_thread, no_inherit;
};

struct event_choices {
	struct rs_recorder_event items[MOST_EVENT_OPTIONS];
	size_t count;
};

struct call_graph_choice {
	uint32_t kind, stack_bytes;
};

struct clock_choice {
	clockid_t id;
	bool given;
};

struct sampling_settings {
	struct event_choices events;
	uint64_t frequency, period, branch_filter;
	struct call_graph_choice call_graph;
	struct clock_choice clock;
	bool all_stacks, any_branch, data_address, sample_cpu, switches, wall;
};

struct ring_choice {
	uint64_t bytes, aux_bytes;
};

struct draining_settings {
	struct ring_choice rings;
	const char *threads;
};

// When to sample, and how much to say.
struct session_settings {
	int64_t delay_ms; // -1: until told.
	const char *control;
	bool quiet;
};

struct recording_settings {
	struct target_settings target;
	struct sampling_settings sampling;
	struct draining_settings draining;
	struct session_settings session;
};

extern const struct option_spec target_options[], sampling_options[], draining_options[],
	session_options[];

// For a command whose settings, of `type`, hold a struct recording_settings called `recording`.
// clang-format off
#define RECORDING_OPTION_GROUPS(type) \
	{ "What to record", target_options, offsetof(type, recording.target) }, \
	{ "Events and samples", sampling_options, offsetof(type, recording.sampling) }, \
	{ "Rings", draining_options, offsetof(type, recording.draining) }, \
	{ "Control", session_options, offsetof(type, recording.session) }
// clang-format on

option_parser parse_compression_level;   // int64_t
option_parser parse_event, parse_filter; // struct event_choices

// Whether there is a command, or the settings name another target.
bool has_target(const struct target_settings *target, char **command);

// The library's options, and what they point to.
struct recording_request {
	struct rs_recorder_opts opts;
	pid_t *pids, *tids;
	uid_t user;
	struct rs_cpus *cpus;
};

#define AUTO_REQUEST [[gnu::cleanup(request_free)]] struct recording_request

// `settings` must outlive the request, which starts zeroed.
RS_MUST_USE struct rs_error *request_init(struct recording_request *request,
					  const struct recording_settings *settings);
void request_free(struct recording_request *request);
