// Turns the recording options into the library's.
#include <pwd.h>
#include <ringside/text.h>
#include <stdlib.h>
#include <string.h>

#include "recording/options.h"

static struct rs_error *add_ids(const char *list, pid_t **ids, size_t *count)
{
	for (const char *at = list;;) {
		char *end;
		long id = strtol(at, &end, 10);
		if (id <= 0 || id > INT32_MAX || (*end && *end != ','))
			return usage_error("'%s' is not a list of ids such as 12,34", list);
		pid_t *grown = reallocarray(*ids, *count + 1, sizeof(*grown));
		if (!grown)
			return rs_error_no_memory();
		grown[(*count)++] = (pid_t)id;
		*ids = grown;
		if (!*end)
			return nullptr;
		at = end + 1;
	}
}

static struct rs_error *find_user(const char *name, uid_t *ret)
{
	const struct passwd *entry = getpwnam(name);
	uint32_t number = entry ? entry->pw_uid : 0;
	RS_AUTO(rs_error) *unknown = entry ? nullptr : parse_u32(name, &number);
	*ret = number;
	return unknown ? usage_error("there is no user '%s'", name) : nullptr;
}

static struct rs_error *set_target(struct recording_request *request,
				   const struct target_settings *target)
{
	struct rs_recorder_opts *opts = &request->opts;
	for (size_t i = 0; i < target->pids.count; i++)
		RS_TRY(add_ids(target->pids.items[i], &request->pids, &opts->pid_count));
	for (size_t i = 0; i < target->tids.count; i++)
		RS_TRY(add_ids(target->tids.items[i], &request->tids, &opts->tid_count));
	if (target->user)
		RS_TRY(find_user(target->user, &request->user));
	if (target->cpus)
		RS_TRY(rs_cpus_parse(target->cpus, &request->cpus));
	if (target->cgroup && strchr(target->cgroup, ','))
		return usage_error("-G takes one cgroup, for all events");
	opts->pids = request->pids;
	opts->tids = request->tids;
	opts->user = target->user ? &request->user : nullptr;
	opts->cpus = request->cpus;
	opts->cgroup = target->cgroup;
	opts->flags |= (target->all_cpus ? RS_RECORDER_ALL_CPUS : 0) |
		       (target->per_thread ? RS_RECORDER_PER_THREAD : 0) |
		       (target->no_inherit ? RS_RECORDER_NO_INHERIT : 0);
	return nullptr;
}

static void set_sampling(struct rs_recorder_opts *opts, const struct sampling_settings *sampling)
{
	opts->events = sampling->events.items;
	opts->event_count = sampling->events.count;
	opts->frequency = sampling->frequency;
	opts->period = sampling->period;
	opts->branch_filter =
		sampling->branch_filter | (sampling->any_branch ? PERF_SAMPLE_BRANCH_ANY : 0);
	opts->clock = sampling->clock.given ? &sampling->clock.id : nullptr;
	opts->call_graph = sampling->call_graph.kind;
	if (!opts->call_graph && sampling->all_stacks)
		opts->call_graph = RS_CALL_GRAPH_ALL;
	opts->stack_bytes = sampling->call_graph.stack_bytes;
	opts->flags |= (sampling->data_address ? RS_RECORDER_DATA_ADDRESS : 0) |
		       (sampling->sample_cpu ? RS_RECORDER_SAMPLE_CPU : 0) |
		       (sampling->wall ? RS_RECORDER_WALL : 0) |
		       (sampling->switches ? RS_RECORDER_SWITCHES : 0);
}

struct rs_error *request_init(struct recording_request *request,
			      const struct recording_settings *settings)
{
	const struct session_settings *session = &settings->session;
	if (session->delay_ms < 0 && !session->control)
		return rs_error_with_remedy(
			usage_error("after -D -1, nothing could start the sampling"),
			"add --control");
	request->opts = (struct rs_recorder_opts){
		.size = sizeof(request->opts),
		.flags = (session->delay_ms ? RS_RECORDER_PAUSED : 0) |
			 (session->control ? RS_RECORDER_PAUSABLE : 0),
		.ring_bytes = settings->draining.rings.bytes,
		.aux_bytes = settings->draining.rings.aux_bytes,
		.threads = settings->draining.threads,
	};
	set_sampling(&request->opts, &settings->sampling);
	return set_target(request, &settings->target);
}

void request_free(struct recording_request *request)
{
	free(request->pids);
	free(request->tids);
	rs_cpus_unref(request->cpus);
}

bool has_target(const struct target_settings *target, char **command)
{
	return *command || target->pids.count || target->tids.count || target->user ||
	       target->cpus || target->cgroup || target->all_cpus;
}
