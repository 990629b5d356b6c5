#include "record/rates.h"

#include <inttypes.h>
#include <string.h>

#include "base/attr.h"
#include "base/error.h"

enum {
	DEFAULT_HZ = 999,
	// A timer sample costs up to 25 us in a virtual machine, and the kernel's own limit lets
	// timers take a whole CPU.
	MOST_TIMER_HZ = 10000,
};

bool rs_is_probe(struct rs_event *event)
{
	const char *pmu = rs_event_pmu(event);
	return rs_event_attr(event)->type == PERF_TYPE_TRACEPOINT ||
	       (pmu && (strcmp(pmu, "uprobe") == 0 || strcmp(pmu, "kprobe") == 0));
}

bool rs_is_read_by_leader(struct rs_event *event)
{
	struct rs_event *leader = rs_event_leader(event);
	return leader != event && rs_event_terms(leader)->leader_samples;
}

bool rs_is_timer(const struct perf_event_attr *attr)
{
	return rs_counts_time(attr) && attr->sample_period;
}

uint64_t rs_steady_hz(const struct perf_event_attr *attr)
{
	if (attr->freq)
		return attr->sample_freq;
	return rs_is_timer(attr) ? RS_MAX(RS_NS_PER_S / attr->sample_period, 1) : 0;
}

uint64_t rs_fixed_period(const struct perf_event_attr *attr)
{
	if (!attr->freq)
		return attr->sample_period;
	return rs_is_timer(attr) ? RS_NS_PER_S / attr->sample_freq : 0;
}

static void set_rate(struct rs_event *event, const struct rs_recorder_opts *opts)
{
	struct perf_event_attr *attr = rs_event_attr(event);
	if (rs_is_read_by_leader(event)) {
		attr->freq = 0;
		attr->sample_period = 0;
	} else if (!rs_event_terms(event)->has_rate) {
		bool wants_every_hit = rs_is_probe(event) || attr->type == PERF_TYPE_BREAKPOINT;
		uint64_t period = opts->period;
		if (rs_event_has_aux(event) || (wants_every_hit && !period && !opts->frequency))
			period = 1;
		attr->freq = !period;
		attr->sample_period = period            ? period
				      : opts->frequency ? opts->frequency
							: DEFAULT_HZ;
	}
	// With this field, the kernel takes a software event's every hit, whatever its period.
	if (attr->freq || attr->sample_period <= 1 || rs_is_timer(attr))
		attr->sample_type |= PERF_SAMPLE_PERIOD;
}

// Returns the timers' summed rate if it had to be lowered, and else 0.
static uint64_t limit_timers(struct rs_plan *plan, uint64_t most)
{
	uint64_t sum = 0;
	RS_VEC_EACH (channel, &plan->channels)
		sum += rs_is_timer(channel->attr) ? rs_steady_hz(channel->attr) : 0;
	if (sum <= most)
		return 0;
	RS_VEC_EACH (channel, &plan->channels) {
		struct perf_event_attr *attr = channel->attr;
		if (!rs_is_timer(attr))
			continue;
		uint64_t hz = RS_MAX(rs_steady_hz(attr) * most / sum, 1);
		attr->sample_period = attr->freq ? hz : RS_NS_PER_S / hz;
	}
	return sum;
}

struct rs_error *rs_rates_set(struct rs_plan *plan, const struct rs_recorder_opts *opts,
			      const struct rs_machine *machine)
{
	if (opts->frequency && opts->period)
		return rs_error_invalid("a frequency (-F) and a period (-c) exclude each other");
	const struct rs_listener *listener =
		opts->frequency == RS_MAX_FREQUENCY ? nullptr : opts->listener;
	RS_VEC_EACH (channel, &plan->channels) {
		struct perf_event_attr *attr = channel->attr;
		set_rate(channel->event, opts);
		if (!attr->freq || attr->sample_freq <= machine->max_sample_rate)
			continue;
		attr->sample_freq = machine->max_sample_rate;
		if (!rs_is_timer(attr) || machine->max_sample_rate < MOST_TIMER_HZ)
			rs_warn(listener,
				rs_error_with_remedy(
					rs_error_unsupported("%s is lowered to %" PRIu32 " Hz",
							     rs_event_name(channel->event),
							     machine->max_sample_rate),
					"raise kernel.perf_event_max_sample_rate"));
	}
	uint64_t most = RS_MIN(machine->max_sample_rate, MOST_TIMER_HZ);
	if (limit_timers(plan, most))
		rs_warn(listener,
			rs_error_unsupported("timers are lowered to %" PRIu64 " Hz in all, "
					     "since more could starve a CPU",
					     most));
	RS_VEC_EACH (channel, &plan->channels) {
		plan->demand.rate += rs_steady_hz(channel->attr);
		plan->demand.bursty |= channel->attr->sample_period && !rs_steady_hz(channel->attr);
	}
	return nullptr;
}
