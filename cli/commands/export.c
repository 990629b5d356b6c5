// ringside export: a profile in another format.
#include <ringside/export.h>
#include <string.h>
#include <unistd.h>

#include "output/detail.h"
#include "output/file.h"

enum { MOST_FORMATS = 16 };

struct settings {
	struct reading reading;
	const char *format, *output, *title;
	bool source;
};

static struct rs_error *choose_format(const struct settings *settings, unsigned *ret)
{
	const char *names[MOST_FORMATS + 1] = {};
	for (uint32_t i = 0; i < MOST_FORMATS && rs_export_describe(i); i++)
		names[i] = rs_export_describe(i)->name;
	const char *suffix = settings->output ? strrchr(settings->output, '.') : nullptr;
	const char *name = settings->format ? settings->format : suffix ? suffix + 1 : "";
	RS_AUTO(rs_error) *error = parse_choice(name, names, ret);
	if (!error || !rs_error_remedy(error))
		return RS_MOVE(error);
	if (settings->format)
		return rs_error_with_context(RS_MOVE(error), "--format");
	return rs_error_with_remedy(usage_error("export needs --format"), "%s",
				    rs_error_remedy(error));
}

static struct rs_error *load(struct settings *settings, const struct rs_export_info *info,
			     struct rs_profile **ret)
{
	struct reading *reading = &settings->reading;
	reading_start(reading, export_detail(reading, info, settings->source));
	for (size_t i = 0; i < reading->path_count; i++)
		RS_TRY(output_spare_input(settings->output, reading->paths[i]));
	return reading_load(reading, (struct rs_profile_opts){ .flags = info->profile_flags }, ret);
}

static struct rs_error *run(void *context, char **, int *)
{
	struct settings *settings = context;
	unsigned format = 0;
	RS_TRY(choose_format(settings, &format));
	const struct rs_export_info *info = rs_export_describe(format);
	if (info->is_binary && !settings->output && isatty(STDOUT_FILENO))
		return rs_error_with_remedy(usage_error("the %s format is binary", info->name),
					    "give -o FILE, or redirect the output");
	RS_AUTO(rs_profile) *profile = nullptr;
	RS_TRY(load(settings, info, &profile));

	struct rs_export_opts opts = {
		.size = sizeof(opts),
		.format = format,
		.flags = settings->source ? RS_EXPORT_SOURCE : 0,
		.title = settings->title ? settings->title : basename(settings->reading.paths[0]),
		.listener = &settings->reading.console.listener,
	};
	AUTO_OUTPUT output = {};
	RS_TRY(output_open(&output, settings->output));
	RS_TRY(rs_export(profile, &opts, output.stream));
	return output_commit(&output);
}

#define AT(field) offsetof(struct settings, field)
static const struct option_spec options[] = {
	{ 0, "format", "FORMAT", parse_text, AT(format),
	  "folded, svg, html, pprof, firefox, speedscope or perfetto (default: the suffix of -o)" },
	{ 'o', "output", "FILE", parse_text, AT(output), "write here (default: standard output)" },
	{ 0, "title", "TEXT", parse_text, AT(title),
	  "the profile's name, where the format has one" },
	{ 0, "source", nullptr, nullptr, AT(source),
	  "html: put the source text of hot lines in the page" },
	{},
};

static const struct option_group groups[] = {
	{ "Output", options, 0 },
	READING_GROUPS(AT(reading)),
	{},
};

const struct command export_command = {
	.name = "export",
	.summary = "Write a flame graph, folded stacks or another tool's format",
	.description =
		"Several -i options merge their recordings into one profile. The html and pprof "
		"formats hold every event; the others hold the first that has samples, or the one "
		"that -e names. A file given with -o appears whole or not at all.\n\n"
		"    ringside export --format svg -o flame.svg",
	.groups = groups,
	.settings_size = sizeof(struct settings),
	.run = run,
};
