#include <ringside/profile.h>
#include <stdlib.h>

#include "command.h"
#include "console.h"
#include "info/summary.h"

struct settings {
	const char *input;
	bool json, header, stats, strict, quiet, force;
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
	return NULL;
}

// Whether raw stack bytes reach a thread's first frame shows only when they are unwound.
static struct rs_error *unwind(const struct settings *settings, struct summary *summary)
{
	struct rs_analysis_opts analysis = { .size = sizeof(analysis) };
	struct rs_profile_opts opts = { .size = sizeof(opts), .analysis = &analysis };
	RS_AUTO(rs_profile) *profile = NULL;
	RS_TRY(rs_profile_load(&settings->input, 1, &opts, &profile));
	return count_truncated(profile, &summary->totals.truncated_stacks);
}

static struct rs_error *summarize(const struct settings *settings, struct summary *summary)
{
	bool has_raw_stacks = summary->totals.raw_stacks;
	summary->knows_truncated = !has_raw_stacks || rs_reader_header(summary->reader)->can_rewind;
	if (has_raw_stacks && summary->knows_truncated)
		RS_TRY(unwind(settings, summary));
	(settings->json ? summary_write_json : summary_write_text)(summary, stdout);
	return NULL;
}

static struct rs_error *run(void *given, char **operands, int *status)
{
	(void)operands, (void)status;
	const struct settings *settings = given;
	if (settings->json && (settings->header || settings->stats))
		return usage_error(
			"--json cannot be used with --header or --stats, whose facts it has");
	struct console console;
	console_init(&console, settings->quiet);
	struct rs_reader_opts opts = { .size = sizeof(opts),
				       .listener = &console.listener,
				       .guard_sigbus = true };
	RS_AUTO(rs_reader) *reader = NULL;
	RS_TRY(rs_reader_open(settings->input, &opts, &reader));
	if (settings->header)
		rs_describe_header(reader, stdout);
	if (settings->header && !settings->stats && !settings->strict)
		return NULL;
	struct summary summary = { .reader = reader };
	RS_TRY(rs_reader_total(reader, &summary.totals));
	if (settings->stats)
		rs_describe_records(reader, &summary.totals, stdout);
	else if (!settings->header)
		RS_TRY(summarize(settings, &summary));
	return settings->strict ? rs_reader_check_whole(reader) : NULL;
}

#define AT(field) offsetof(struct settings, field)

static const struct option_spec options[] = {
	{ 'i', "input", "FILE", parse_text, AT(input),
	  "the recording; - is standard input (default: perf.data)" },
	{ 0, "json", NULL, NULL, AT(json), "write one JSON object" },
	{ 0, "header", NULL, NULL, AT(header),
	  "show the headers, as perf report --header-only does" },
	{ 0, "header-only", NULL, NULL, AT(header) },
	{ 0, "stats", NULL, NULL, AT(stats), "count records by type, as perf report --stats does" },
	{ 0, "strict", NULL, NULL, AT(strict),
	  "exit with 1 if the recording is damaged or lost samples" },
	{ 'q', "quiet", NULL, NULL, AT(quiet), "show no warnings" },
	{ 'f', "force", NULL, NULL, AT(force) },
	{ 0 },
};

const struct command info_command = {
	.name = "info",
	.summary = "Say what a recording holds, and whether it is whole",
	.description = "Shows where and how a recording was made, its events, and how many samples "
		       "it has, "
		       "lost, or has with truncated stacks.",
	.groups = (const struct option_group[]){ { "Options", options, 0 }, { 0 } },
	.settings_size = sizeof(struct settings),
	.defaults = &(const struct settings){ .input = "perf.data" },
	.run = run,
};
