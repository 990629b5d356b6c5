#include "flying/triggers.h"

#include <ringside/text.h>
#include <string.h>

// Splits "WHAT,TIME". `what` has room for LONGEST_FUNCTION bytes.
static struct rs_error *parse_with_time(const char *text, const char *example, char *what,
					uint64_t *ns)
{
	const char *comma = strrchr(text, ',');
	if (!comma || comma - text >= LONGEST_FUNCTION)
		return rs_error_with_remedy(usage_error("'%s' lacks a length of time", text),
					    "write it as in %s", example);
	snprintf(what, LONGEST_FUNCTION, "%.*s", (int)(comma - text), text);
	return rs_parse_duration(comma + 1, ns);
}

static struct rs_error *parse_slow_call(const char *text, void *field)
{
	struct slow_call_choices *calls = field;
	if (calls->count == MOST_SLOW_CALLS)
		return usage_error("at most %d functions can be timed", MOST_SLOW_CALLS);
	struct rs_slow_call *call = &calls->items[calls->count];
	char *function = calls->functions[calls->count++];
	call->function = function;
	return parse_with_time(text, "./server:handle,50ms", function, &call->limit_ns);
}

static struct rs_error *parse_cpu_use(const char *text, void *field)
{
	struct cpu_choice *cpu = field;
	char level[LONGEST_FUNCTION];
	double percent = 0;
	RS_TRY(parse_with_time(text, "80%,5s", level, &cpu->for_ns));
	RS_TRY(parse_real(level, &percent));
	if (percent < 1 || percent > 1e6)
		return usage_error("the level is a percentage of one CPU, from 1 up");
	cpu->percent = (uint64_t)percent;
	return nullptr;
}

static struct rs_error *parse_cooldown(const char *text, void *field)
{
	RS_TRY(parse_duration(text, field));
	*(uint64_t *)field += !*(uint64_t *)field; // 0 would mean the default.
	return nullptr;
}

#define AT(field) offsetof(struct trigger_settings, field)
const struct option_spec trigger_options[] = {
	{ 0, "on-event", "EVENT", parse_event, AT(events),
	  "When a tracepoint or other event is hit" },
	{ 0, "on-filter", "FILTER", parse_filter, AT(events),
	  "Only hits of the last --on-event that pass this" },
	{ 0, "on-call", "BINARY:FUNCTION", parse_event, AT(events), "When a function is called" },
	{ 0, "on-slow", "BINARY:FUNCTION,TIME", parse_slow_call, AT(slow_calls),
	  "When a call of a function has taken longer" },
	{ 0, "on-cpu", "PERCENT,TIME", parse_cpu_use, AT(cpu),
	  "When the target uses more of a CPU for that long" },
	{ 0, "every", "TIME", parse_positive_duration, AT(every_ns), "On a timer" },
	{ 0, "on-exit", nullptr, nullptr, AT(at_exit), "When the recording ends" },
	{ 0, "no-on-crash", nullptr, nullptr, AT(ignores_crashes),
	  "Not when the target dies of a signal" },
	{ 0, "after", "TIME", parse_duration, AT(after_ns),
	  "Keep recording this long past a trigger" },
	{ 0, "cooldown", "TIME", parse_cooldown, AT(cooldown_ns),
	  "--on-* triggers this soon after a snapshot share the next (5s)" },
	{},
};

void triggers_apply(const struct trigger_settings *settings, struct rs_flight_opts *opts)
{
	opts->events = settings->events.items;
	opts->event_count = settings->events.count;
	opts->slow_calls = settings->slow_calls.items;
	opts->slow_call_count = settings->slow_calls.count;
	opts->cpu_percent = settings->cpu.percent;
	opts->cpu_for_ns = settings->cpu.for_ns;
	opts->every_ns = settings->every_ns;
	opts->after_ns = settings->after_ns;
	opts->cooldown_ns = settings->cooldown_ns;
	opts->flags |= (settings->ignores_crashes ? RS_FLIGHT_IGNORE_CRASHES : 0) |
		       (settings->at_exit ? RS_FLIGHT_AT_FINISH : 0);
}
