// ringside annotate: a function's cost by source line and instruction.
#include <inttypes.h>
#include <ringside/annotate.h>
#include <ringside/text.h>

#include "output/annotation.h"
#include "reading/reading.h"

struct settings {
	struct reading reading;
	bool full, json, stdio;
};

static const struct option_spec options[] = {
	{ 0, "full", nullptr, nullptr, offsetof(struct settings, full),
	  "also show lines and instructions that are far from any sample" },
	{ 0, "json", nullptr, nullptr, offsetof(struct settings, json),
	  "print every line and instruction as JSON" },
	{ 0, "stdio", nullptr, nullptr, offsetof(struct settings, stdio), nullptr },
	{},
};

static void print_field(const char *key, const char *text)
{
	printf(", \"%s\": ", key);
	rs_text_write(stdout, RS_SYNTAX_JSON, text);
}

static void open_object(const char *before, struct rs_annotation_cost cost)
{
	printf("%s{\"self\": %" PRIu64 ", \"total\": %" PRIu64, before, cost.self, cost.total);
}

static void print_place(const struct rs_annotation_line *line)
{
	print_field("file", line->file);
	printf(", \"line\": %" PRIu32, line->number);
}

static void print_json(const struct rs_profile *profile, const struct rs_annotation *annotation)
{
	const struct rs_profile_function *function = &profile->functions[annotation->function];
	open_object("", annotation->cost);
	print_field("function", function->name);
	print_field("binary", profile->binaries[function->binary].name);
	print_field("event", profile->events[annotation->event].name);
	fputs(",\n\"lines\": [", stdout);
	for (size_t at = 0; at < annotation->line_count; at++) {
		open_object(at ? ",\n" : "\n", annotation->lines[at].cost);
		print_place(&annotation->lines[at]);
		print_field("text", annotation->lines[at].text);
		putchar('}');
	}
	fputs("],\n\"instructions\": [", stdout);
	for (size_t at = 0; at < annotation->instruction_count; at++) {
		const struct rs_annotation_instruction *one = &annotation->instructions[at];
		open_object(at ? ",\n" : "\n", one->cost);
		printf(", \"address\": \"0x%" PRIx64 "\"", one->address);
		print_field("text", one->text);
		if (*one->target)
			print_field("target", one->target);
		if (one->line != RS_NONE)
			print_place(&annotation->lines[one->line]);
		putchar('}');
	}
	puts("]}");
}

static struct rs_error *run(void *context, char **operands, int *)
{
	struct settings *settings = context;
	struct reading *reading = &settings->reading;
	if (operands[0] && operands[1])
		return rs_error_with_remedy(usage_error("annotate takes one function"),
					    "put quotes around a name that has spaces");
	reading_start(reading, RS_DETAIL_LINES);
	RS_AUTO(rs_profile) *profile = nullptr;
	RS_TRY(reading_load(reading, (struct rs_profile_opts){}, &profile));
	struct rs_annotate_opts opts = { sizeof(opts), &reading->console.listener };
	uint32_t function;
	RS_TRY(rs_annotate_find(profile, operands[0], &opts, &function));
	RS_AUTO(rs_annotation) *annotation = nullptr;
	RS_TRY(rs_annotate(profile, function, &opts, &annotation));
	if (settings->json)
		print_json(profile, annotation);
	else
		print_annotation(stdout, profile, annotation, settings->full);
	return nullptr;
}

const struct command annotate_command = {
	.name = "annotate",
	.summary = "Show a function's cost by source line and instruction",
	.operands = "[FUNCTION]",
	.description =
		"FUNCTION is a name as `ringside report` shows it, and may be an inlined one. "
		"The default is the function with the most samples.",
	.groups = (const struct option_group[]){ { "Output", options, 0 },
						 READING_GROUPS(offsetof(struct settings, reading)),
						 {} },
	.settings_size = sizeof(struct settings),
	.run = run,
};
