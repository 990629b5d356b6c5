#include "recording/options.h"

#include <ringside/text.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

// Copies the text before the first comma, and returns what follows that comma: NULL if none does.
static const char *split_word(const char *text, char word[static 32])
{
	size_t length = strcspn(text, ",");
	snprintf(word, 32, "%.*s", (int)length, text);
	return text[length] ? text + length + 1 : nullptr;
}

struct rs_error *parse_event(const char *text, void *field)
{
	struct event_choices *events = field;
	if (events->count == MOST_EVENT_OPTIONS)
		return rs_error_with_remedy(usage_error("it is given too often"),
					    "join events with commas");
	events->items[events->count++].text = text;
	return nullptr;
}

struct rs_error *parse_filter(const char *text, void *field)
{
	struct event_choices *events = field;
	if (!events->count)
		return usage_error("it must follow the event that it filters");
	if (events->items[events->count - 1].filter)
		return rs_error_with_remedy(usage_error("that event has a filter already"),
					    "join the conditions with &&");
	events->items[events->count - 1].filter = text;
	return nullptr;
}

static struct rs_error *parse_frequency(const char *text, void *field)
{
	*(uint64_t *)field = RS_MAX_FREQUENCY;
	return strcmp(text, "max") == 0 ? nullptr : parse_positive_count(text, field);
}

static struct rs_error *parse_call_graph(const char *text, void *field)
{
	static const char *const names[] = { "dwarf", "fp", "lbr", "none", nullptr };
	struct call_graph_choice *choice = field;
	char name[32];
	const char *size = split_word(text, name);
	unsigned index;
	RS_TRY(parse_choice(strcmp(name, "no") == 0 ? "none" : name, names, &index));
	*choice = (struct call_graph_choice){ .kind = RS_CALL_GRAPH_DWARF + index };
	if (!size)
		return nullptr;
	if (choice->kind != RS_CALL_GRAPH_DWARF)
		return usage_error("only dwarf takes a size");
	uint64_t bytes;
	RS_TRY(rs_parse_size(size, &bytes));
	if (!bytes || bytes > 64 << 10)
		return usage_error("the kernel copies from 8 bytes to 64 KiB of a stack");
	choice->stack_bytes = (uint32_t)bytes;
	return nullptr;
}

static struct rs_error *parse_branch_filter(const char *text, void *field)
{
	// In the order of the PERF_SAMPLE_BRANCH_ bits.
	static const char *const names[] = { "u",         "k",        "hv",       "any",
					     "any_call",  "any_ret",  "ind_call", "abort_tx",
					     "in_tx",     "no_tx",    "cond",     "stack",
					     "ind_jmp",   "call",     "no_flags", "no_cycles",
					     "save_type", "hw_index", "priv",     nullptr };
	uint64_t *bits = field;
	while (text) {
		char name[32];
		unsigned bit;
		text = split_word(text, name);
		RS_TRY(parse_choice(name, names, &bit));
		*bits |= UINT64_C(1) << bit;
	}
	if (!(*bits & ~(uint64_t)PERF_SAMPLE_BRANCH_PLM_ALL))
		*bits |= PERF_SAMPLE_BRANCH_ANY;
	return nullptr;
}

static struct rs_error *parse_clock(const char *text, void *field)
{
	static const char *const names[] = { "monotonic", "mono", "monotonic_raw", "raw",
					     "realtime",  "real", "boottime",      "boot",
					     "tai",       nullptr };
	static const clockid_t ids[] = { CLOCK_MONOTONIC, CLOCK_MONOTONIC_RAW, CLOCK_REALTIME,
					 CLOCK_BOOTTIME, CLOCK_TAI };
	struct clock_choice *choice = field;
	choice->given = true;
	if (strncasecmp(text, "CLOCK_", strlen("CLOCK_")) == 0)
		text += strlen("CLOCK_");
	for (unsigned i = 0; names[i]; i++) {
		char number[16];
		choice->id = ids[i / 2];
		snprintf(number, sizeof(number), "%d", choice->id);
		if (strcasecmp(text, names[i]) == 0 || strcmp(text, number) == 0)
			return nullptr;
	}
	return parse_choice(text, names, &(unsigned){});
}

// A bare number counts pages.
static struct rs_error *parse_pages(const char *text, uint64_t *bytes)
{
	if (text[strspn(text, "0123456789")])
		RS_TRY(rs_parse_size(text, bytes));
	else
		RS_TRY(rs_parse_count(text, bytes));
	if (!*bytes || *bytes > UINT32_MAX)
		return usage_error("'%s' is not a size that a ring can have", text);
	if (!text[strspn(text, "0123456789")])
		*bytes *= (uint64_t)getpagesize();
	return nullptr;
}

static struct rs_error *parse_rings(const char *text, void *field)
{
	struct ring_choice *choice = field;
	char first[32];
	const char *aux = split_word(text, first);
	if (*first || !aux)
		RS_TRY(parse_pages(first, &choice->bytes));
	return aux ? parse_pages(aux, &choice->aux_bytes) : nullptr;
}

static struct rs_error *parse_delay(const char *text, void *field)
{
	uint32_t milliseconds = 0;
	bool until_told = strcmp(text, "-1") == 0;
	if (!until_told)
		RS_TRY(parse_u32(text, &milliseconds));
	*(int64_t *)field = until_told ? -1 : (int64_t)milliseconds;
	return nullptr;
}

struct rs_error *parse_compression_level(const char *text, void *field)
{
	enum { HIGHEST = 22 };
	uint32_t level;
	RS_TRY(parse_u32(text, &level));
	*(int64_t *)field = level;
	return level > HIGHEST ? usage_error("zstd's levels go from 1 to %d", HIGHEST) : nullptr;
}

#define AT(field) offsetof(struct target_settings, field)
const struct option_spec target_options[] = {
	{ 'p', "pid", "PID,...", parse_text_list, AT(pids), "Running processes" },
	{ 't', "tid", "TID,...", parse_text_list, AT(tids), "Running threads" },
	{ 'u', "uid", "USER", parse_text, AT(user), "A user's running threads" },
	{ 'a', "all-cpus", nullptr, nullptr, AT(all_cpus), "The whole machine" },
	{ 'C', "cpu", "LIST", parse_text, AT(cpus), "Only these CPUs, as in 0-3,7" },
	{ 'G', "cgroup", "NAME", parse_text, AT(cgroup), "A cgroup" },
	{ 0, "per-thread", nullptr, nullptr, AT(per_thread),
	  "A ring per thread; new ones are left out" },
	{ 'i', "no-inherit", nullptr, nullptr, AT(no_inherit),
	  "Leave out new threads and children" },
	{},
};
#undef AT

#define AT(field) offsetof(struct sampling_settings, field)
const struct option_spec sampling_options[] = {
	{ 'e', "event", "EVENT", parse_event, AT(events), "What to sample (cycles, or cpu-clock)" },
	{ 0, "filter", "FILTER", parse_filter, AT(events), "A condition for the -e before it" },
	{ 'F', "freq", "HZ", parse_frequency, AT(frequency), "Samples a second, or max (999)" },
	{ 'c', "count", "PERIOD", parse_positive_count, AT(period),
	  "One sample for so many events" },
	{ 'g', nullptr, nullptr, nullptr, AT(all_stacks),
	  "Frame-pointer stacks for tracepoints too" },
	{ 0, "call-graph", "KIND", parse_call_graph, AT(call_graph),
	  "dwarf[,SIZE], fp, lbr or none" },
	{ 0, "wall", nullptr, nullptr, AT(wall), "Time blocked and waiting for a CPU too" },
	{ 0, "off-cpu", nullptr, nullptr, AT(wall), "The same, as perf spells it" },
	{ 'b', "branch-any", nullptr, nullptr, AT(any_branch), "The last branches taken" },
	{ 'j', "branch-filter", "KIND,...", parse_branch_filter, AT(branch_filter),
	  "The last branches of these kinds" },
	{ 'd', "data", nullptr, nullptr, AT(data_address), "The address that was accessed" },
	{ 0, "sample-cpu", nullptr, nullptr, AT(sample_cpu), "The CPU of each sample" },
	{ 0, "switch-events", nullptr, nullptr, AT(switches), "Context switches" },
	{ 'k', "clockid", "CLOCK", parse_clock, AT(clock), "The clock for times (monotonic)" },
	{},
};
#undef AT

#define AT(field) offsetof(struct draining_settings, field)
const struct option_spec draining_options[] = {
	{ 'm', "mmap-pages", "SIZE[,AUX]", parse_rings, AT(rings),
	  "Each ring's size, in pages or as in 8M" },
	{ 0, "threads", "LAYOUT", parse_text, AT(threads),
	  "Drain by cpu, core, package, numa or CPUS/AFFINITY:...", "cpu" },
	{},
};
#undef AT

#define AT(field) offsetof(struct session_settings, field)
const struct option_spec session_options[] = {
	{ 'D', "delay", "MS", parse_delay, AT(delay_ms),
	  "Sample only after this long; -1: when told" },
	{ 0, "control", "CHANNEL", parse_text, AT(control),
	  "Take commands from fifo:CTL[,ACK] or fd:CTL[,ACK]" },
	{ 'q', "quiet", nullptr, nullptr, AT(quiet), "Say nothing but errors" },
	{},
};
