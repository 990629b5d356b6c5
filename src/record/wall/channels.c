#include "record/wall/channels.h"

#include "base/attr.h"
#include "base/error.h"

struct rs_error *rs_waits_add_timer(struct rs_event_list *list)
{
	struct rs_event *event;
	for (size_t i = 0; (event = rs_event_list_at(list, i)); i++)
		if (rs_counts_time(rs_event_attr(event)))
			return nullptr;
	return rs_event_list_parse(list, "cpu-clock");
}

struct rs_error *rs_waits_add_channels(struct rs_plan *plan, struct perf_event_attr common,
				       const struct rs_recorder_opts *opts,
				       const struct rs_target *target)
{
	static const char *const names[RS_WAIT_KINDS] = { "offcpu-time", "runqueue-time" };
	if (plan->has_aux)
		return rs_error_invalid(
			"a hardware trace is timed by the kernel's own clock, so it "
			"excludes --wall");
	if (opts->cpus)
		return rs_error_invalid("a thread on another CPU would seem to wait, so --wall "
					"excludes -C");
	RS_AUTO(rs_cpus) *one = nullptr;
	RS_TRY(rs_cpus_new(&(int){ rs_cpus_min(target->cpus) }, 1, &one));
	// They stay inherited: threads whose events all are switch among themselves at half the
	// cost.
	common.write_backward = plan->channels.items[0].attr->write_backward;
	for (size_t kind = 0; kind < RS_WAIT_KINDS; kind++) {
		struct rs_channel channel = { .stores_chain =
						      opts->call_graph != RS_CALL_GRAPH_NONE,
					      .is_wait = true };
		RS_TRY(rs_event_list_add(plan->list, &common, names[kind], &channel.event));
		rs_event_set_cpus(channel.event, target->per_thread ? nullptr : one);
		channel.attr = rs_event_attr(channel.event);
		RS_TRY_ALLOC(rs_vec_push(&plan->channels, channel));
	}
	return nullptr;
}

void rs_waits_describe_stored(struct rs_channel *channel)
{
	// perf would hide a dummy event.
	channel->stored.config = PERF_COUNT_SW_CONTEXT_SWITCHES;
	channel->stored.exclude_kernel = 0;
	channel->stored.sample_type |=
		PERF_SAMPLE_PERIOD | (channel->stores_chain ? PERF_SAMPLE_CALLCHAIN : 0);
}

bool rs_wait_clip(struct rs_sample *wait, uint64_t since, uint64_t until)
{
	uint64_t start = RS_MAX(wait->time - RS_MIN(wait->period, wait->time), since);
	wait->time = RS_MIN(wait->time, until);
	wait->period = wait->time - start;
	return start < wait->time;
}
