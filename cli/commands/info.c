// ringside info: what a recording holds, and whether it is whole.
#include <stdlib.h>
#include <string.h>

#include "info/summary.h"
#include "reading/preamble.h"
#include "reading/streams.h"

struct settings {
	struct reading reading;
	bool json, header, stats;
};

static struct rs_error *count_truncated(const struct rs_profile *profile, uint64_t *ret)
{
	bool *is_cut = calloc(profile->stack_count + 1, sizeof(*is_cut));
	if (!is_cut)
		return rs_error_no_memory();
	for (size_t i = 0; i < profile->stack_count; i++) {
		const struct rs_profile_stack *stack = &profile->stacks[i];
		uint32_t function = profile->frames[stack->frame].function;
		is_cut[i] = stack->parent == RS_NONE
				    ? profile->functions[function].kind == RS_FUNCTION_TRUNCATED
				    : is_cut[stack->parent];
	}
	*ret = 0;
	for (size_t i = 0; i < profile->sum_count; i++)
		*ret += is_cut[profile->sums[i].stack] ? profile->sums[i].count : 0;
	free(is_cut);
	return nullptr;
}

// Replaces the totals by those of the samples that passed. `by_event` holds their two arrays.
static void take_filtered(const struct rs_profile *profile, struct summary *summary,
			  uint64_t *by_event)
{
	const struct rs_file_header *header = rs_reader_header(summary->reader);
	struct rs_file_totals *totals = &summary->totals;
	uint64_t *samples = by_event, *periods = by_event + header->event_count;
	*totals = (struct rs_file_totals){ .event_samples = samples, .event_periods = periods };
	for (const struct rs_profile_event *event = profile->events;
	     event < profile->events + profile->event_count; event++) {
		totals->samples += event->count;
		totals->period += event->period;
		size_t i = 0;
		while (i < header->event_count && strcmp(header->events[i].name, event->name) != 0)
			i++;
		if (i == header->event_count)
			continue;
		samples[i] = event->count;
		periods[i] = event->period;
	}
	if (profile->sample_count) {
		totals->first_time = profile->samples[0].time_ns;
		totals->last_time = profile->samples[profile->sample_count - 1].time_ns;
	}
}

static struct rs_error *write_summary(const struct settings *settings, struct summary *summary,
				      const char *path, uint64_t *by_event)
{
	const struct reading *reading = &settings->reading;
	bool is_filtered = reading_has_filters(reading);
	// Whether raw stack bytes reach a thread's first frame shows only when they are unwound.
	if (is_filtered || summary->totals.raw_stacks) {
		RS_AUTO(rs_profile) *profile = nullptr;
		struct rs_profile_opts wanted = { .flags = is_filtered ? RS_PROFILE_SAMPLES : 0 };
		RS_TRY(reading_load_path(reading, path, wanted, &profile));
		if (is_filtered)
			take_filtered(profile, summary, by_event);
		RS_TRY(count_truncated(profile, &summary->totals.truncated_stacks));
	}
	(settings->json ? summary_write_json : summary_write_text)(summary, stdout);
	return nullptr;
}

static struct rs_error *summarize(const struct settings *settings, size_t input)
{
	const struct reading *reading = &settings->reading;
	RS_AUTO(rs_reader) *reader = nullptr;
	RS_TRY(reading_open(reading, input, false, &reader));
	struct summary summary = { .reader = reader };
	RS_TRY(rs_reader_total(reader, &summary.totals));
	uint64_t *by_event = calloc(2 * rs_reader_header(reader)->event_count, sizeof(*by_event));
	struct rs_error *error =
		by_event ? write_summary(settings, &summary, reading->paths[input], by_event)
			 : rs_error_no_memory();
	free(by_event);
	return error || !reading->strict ? error : rs_reader_check_whole(reader);
}

static struct rs_error *run(void *given, char **operands, int *status)
{
	(void)operands, (void)status;
	struct settings *settings = given;
	struct reading *reading = &settings->reading;
	if (settings->json && (settings->header || settings->stats))
		return usage_error(
			"--json cannot be used with --header or --stats, whose facts it has");
	reading_start(reading,
		      reading_filters_functions(reading) ? RS_DETAIL_INLINES : RS_DETAIL_FUNCTIONS);
	streams_detect(reading);
	if (settings->header || settings->stats)
		return describe_files(reading, settings->header, settings->stats);
	// The first reading gives the warnings, and the verdict of --strict follows the summary.
	reading->analysis.listener = nullptr;
	reading->analysis.flags &= ~(uint32_t)RS_ANALYSIS_STRICT;
	RS_TRY(streams_keep(reading));
	for (size_t i = 0; i < reading->path_count; i++)
		RS_TRY(summarize(settings, i));
	return nullptr;
}

#define AT(field) offsetof(struct settings, field)

static const struct option_spec options[] = {
	{ 0, "json", nullptr, nullptr, AT(json), "write one JSON object" },
	{ 0, "header", nullptr, nullptr, AT(header),
	  "show the headers, as perf report --header-only does" },
	{ 0, "header-only", nullptr, nullptr, AT(header) },
	{ 0, "stats", nullptr, nullptr, AT(stats),
	  "count records by type, as perf report --stats does" },
	{},
};

const struct command info_command = {
	.name = "info",
	.summary = "Say what a recording holds, and whether it is whole",
	.description = "Shows where and how a recording was made, its events, and how many samples "
		       "it has, lost, or has with truncated stacks. With filters, the samples, "
		       "period, duration and truncated stacks are those that pass.",
	.groups = (const struct option_group[]){ { "Output", options, 0 },
						 READING_GROUPS(AT(reading)),
						 {} },
	.settings_size = sizeof(struct settings),
	.run = run,
};
