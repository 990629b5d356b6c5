// ringside diff: what changed between two recordings.
#include <ringside/export.h>
#include <string.h>

#include "output/file.h"
#include "reading/reading.h"
#include "report/changes.h"
#include "report/screen.h"

enum { COMMENT_LINES = 9, DOUBTFUL_PERCENT = 15 };

struct settings {
	struct reading reading;
	const char *svg;
	double fail_above, drift; // Percentages; negative unless given.
	bool json, all;
};

static struct rs_error *write_flame_graph(const char *path, const struct rs_profile *before,
					  const struct rs_profile *after)
{
	struct rs_export_opts opts = { .size = sizeof(opts),
				       .format = RS_EXPORT_SVG,
				       .baseline = before };
	AUTO_OUTPUT output = {};
	RS_TRY(output_open(&output, path));
	RS_TRY(rs_export(after, &opts, output.stream));
	return output_commit(&output);
}

static struct rs_error *check_growth(const struct rs_diff *diff, double limit)
{
	for (size_t i = 0; i <= diff->function_count; i++) {
		const struct rs_change *change =
			i < diff->function_count ? &diff->functions[i] : diff->total;
		double percent = growth_of_total(diff, change);
		if (change->significant && percent > limit)
			return rs_error_new(
				RS_ERROR_SYSTEM,
				"%s grew by %.1f%% of the old total, and the limit is %g%%",
				change->name, percent, limit);
	}
	return nullptr;
}

// One pair of runs cannot tell a slower program from a slower machine, but the user may know.
static void warn_of_doubt(struct settings *settings, const struct rs_diff *diff)
{
	double percent = growth_of_total(diff, diff->total);
	if (diff->total->significant || diff->functions[0].significant ||
	    (percent < DOUBTFUL_PERCENT && percent > -DOUBTFUL_PERCENT))
		return;
	console_warn(&settings->reading.console,
		     rs_error_with_remedy(rs_error_new(RS_ERROR_UNSUPPORTED,
						       "the total changed by %+.0f%%, which noise "
						       "or the machine's speed could explain",
						       percent),
					  "record for longer or with a higher -F; on a quiet "
					  "machine, give --drift 3"));
}

static struct rs_error *compare(struct settings *settings, const struct rs_profile *before,
				const struct rs_profile *after)
{
	struct rs_diff_opts opts = { .size = sizeof(opts),
				     .listener = &settings->reading.console.listener };
	if (settings->drift >= 0)
		opts.drift = settings->drift > 0 ? settings->drift / 100 : -1;
	RS_AUTO(rs_diff) *diff = nullptr;
	RS_TRY(rs_diff_make(before, after, &opts, &diff));
	if (settings->svg)
		RS_TRY(write_flame_graph(settings->svg, before, after));
	const struct rs_profile_event *event = &after->events[diff->after_event];
	size_t height = screen_size().ws_row;
	size_t rows = height > COMMENT_LINES ? height - COMMENT_LINES : 1;
	if (settings->json)
		write_changes_json(diff, event);
	else
		write_changes(diff, event, settings->all ? SIZE_MAX : rows);
	fflush(stdout); // So that a verdict comes last; main() checks for errors.
	if (settings->fail_above >= 0)
		RS_TRY(check_growth(diff, settings->fail_above));
	warn_of_doubt(settings, diff);
	return nullptr;
}

// In perf diff, -c is --compute, whose values would pass for the names of threads.
static bool is_computation(const char *text)
{
	static const char *const words[] = { "delta", "delta-abs", "ratio", "cycles" };
	for (size_t i = 0; i < sizeof(words) / sizeof(*words); i++)
		if (strcmp(text, words[i]) == 0)
			return true;
	return strncmp(text, "wdiff:", strlen("wdiff:")) == 0;
}

static struct rs_error *run(void *context, char **operands, int *)
{
	struct settings *settings = context;
	struct reading *reading = &settings->reading;
	if (reading->inputs.count || (operands[0] && (!operands[1] || operands[2])))
		return rs_error_with_remedy(usage_error("diff compares two recordings"),
					    "run `ringside diff OLD NEW`");
	if (reading->filter.comms && is_computation(reading->filter.comms))
		return rs_error_with_remedy(usage_error("diff does not support perf's --compute"),
					    "leave out -c, which here is --comms");
	const char *old_path = operands[0] ? operands[0] : "perf.data.old";
	const char *new_path = operands[0] ? operands[1] : "perf.data";
	RS_TRY(output_spare_input(settings->svg, old_path));
	RS_TRY(output_spare_input(settings->svg, new_path));

	reading_start(reading, settings->svg ? RS_DETAIL_INLINES : RS_DETAIL_FUNCTIONS);
	RS_AUTO(rs_profile) *before = nullptr;
	RS_AUTO(rs_profile) *after = nullptr;
	RS_TRY(reading_load_path(reading, old_path, (struct rs_profile_opts){}, &before));
	RS_TRY(reading_load_path(reading, new_path, (struct rs_profile_opts){}, &after));
	return compare(settings, before, after);
}

#define AT(field) offsetof(struct settings, field)
static const struct option_spec options[] = {
	{ 0, "json", nullptr, nullptr, AT(json), "print every function as JSON" },
	{ 0, "all", nullptr, nullptr, AT(all), "list every function, not just a screenful" },
	{ 0, "svg", "FILE", parse_text, AT(svg), "also write a differential flame graph" },
	{ 0, "fail-above", "PERCENT", parse_real, AT(fail_above),
	  "exit 1 if a significant increase is more than this share of the old total" },
	{ 0, "drift", "PERCENT", parse_real, AT(drift),
	  "how much the machine's speed may differ between the runs (default: 30)" },
	{},
};

static const struct option_group groups[] = {
	{ "Comparison", options, 0 },
	READING_GROUPS(AT(reading)),
	{},
};

static const struct settings defaults = { .fail_above = -1, .drift = -1 };

const struct command diff_command = {
	.name = "diff",
	.summary = "Show which functions changed between two recordings",
	.operands = "[OLD NEW]",
	.description =
		"Compares each function's absolute self cost, so both recordings should cover the "
		"same work. Functions are matched by name, across rebuilt binaries. A change is "
		"significant when neither sampling noise nor a drift in the machine's speed "
		"explains "
		"it. The default recordings are perf.data.old and perf.data.\n\n"
		"    ringside diff main.data branch.data --fail-above 5 --svg change.svg",
	.groups = groups,
	.settings_size = sizeof(struct settings),
	.defaults = &defaults,
	.run = run,
};
