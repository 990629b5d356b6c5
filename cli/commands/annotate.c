// ringside annotate: a function's cost by source line and instruction.
#include <inttypes.h>
#include <ringside/annotate.h>
#include <ringside/text.h>
#include <stdlib.h>
#include <string.h>

#include "reading/reading.h"

// Unless --full is given, rows show only this near to one that has a cost.
enum { CONTEXT_ROWS = 4 };

struct settings {
	struct reading reading;
	bool full, json, stdio;
};

static const struct option_spec options[] = {
	{ 0, "full", NULL, NULL, offsetof(struct settings, full),
	  "also show lines and instructions that are far from any sample" },
	{ 0, "json", NULL, NULL, offsetof(struct settings, json),
	  "print every line and instruction as JSON" },
	{ 0, "stdio", NULL, NULL, offsetof(struct settings, stdio), NULL },
	{ 0 },
};

static void print_name(const char *before, const char *name, const char *after)
{
	fputs(before, stdout);
	rs_text_write(stdout, RS_SYNTAX_PLAIN, name);
	fputs(after, stdout);
}

static double percent(uint64_t part, uint64_t whole)
{
	return whole ? 100.0 * (double)part / (double)whole : 0;
}

static void print_cost(const struct rs_annotation *annotation, struct rs_annotation_cost cost)
{
	const uint64_t parts[] = { cost.self, cost.total };
	for (size_t at = 0; at < 2; at++)
		if (parts[at])
			printf("%7.2f%%", percent(parts[at], annotation->cost.total));
		else
			printf("%8s", "");
}

// Whether a row is near one that has a cost. Lines and instructions both start with theirs.
static bool is_near_cost(const void *rows, size_t row_size, size_t count, size_t row)
{
	size_t first = row > CONTEXT_ROWS ? row - CONTEXT_ROWS : 0;
	for (size_t at = first; at < count && at <= row + CONTEXT_ROWS; at++)
		if (((const struct rs_annotation_cost *)((const char *)rows + at * row_size))
			    ->total)
			return true;
	return false;
}

static void print_lines(const struct rs_annotation *annotation, bool full)
{
	const struct rs_annotation_line *lines = annotation->lines, *last = NULL;
	for (size_t at = 0; at < annotation->line_count; at++) {
		const struct rs_annotation_line *line = &lines[at];
		if (!full && !is_near_cost(lines, sizeof(*line), annotation->line_count, at))
			continue;
		if (!last || strcmp(last->file, line->file) != 0)
			print_name("\n    Self   Total    Line  ", line->file, "\n");
		else if (last->number + 1 != line->number)
			printf("%24s\n", "...");
		print_cost(annotation, line->cost);
		printf("%8" PRIu32, line->number);
		print_name(*line->text ? "  " : "", line->text, "\n");
		last = line;
	}
}

static void print_instructions(const struct rs_annotation *annotation, bool full)
{
	const struct rs_annotation_instruction *all = annotation->instructions, *last = NULL;
	size_t count = annotation->instruction_count;
	if (!count)
		return;
	int digits = snprintf(NULL, 0, "%" PRIx64, all[count - 1].address);
	int width = digits < 6 ? 8 : digits + 2;
	printf("\n    Self   Total %*s  Instruction\n", width - 1, "Address");
	for (size_t at = 0; at < count; at++) {
		const struct rs_annotation_instruction *one = &all[at];
		if (!full && !is_near_cost(all, sizeof(*one), count, at))
			continue;
		if (last && last + 1 != one)
			printf("%*s\n", 16 + width, "...");
		if (one->line != RS_NONE && (!last || last->line != one->line)) {
			const struct rs_annotation_line *line = &annotation->lines[one->line];
			printf("%*s", 16 + width, "");
			print_name("  # ", basename(line->file), "");
			printf(":%" PRIu32, line->number);
			print_name(*line->text ? "  " : "", line->text + strspn(line->text, " "),
				   "\n");
		}
		print_cost(annotation, one->cost);
		printf("%*" PRIx64, width, one->address);
		print_name(*one->text ? "    " : "", one->text, "");
		if (*one->target)
			print_name(" <", one->target, ">");
		putchar('\n');
		last = one;
	}
}

static void print_text(const struct rs_profile *profile, const struct rs_annotation *annotation,
		       bool full)
{
	const struct rs_profile_function *function = &profile->functions[annotation->function];
	const struct rs_profile_event *event = &profile->events[annotation->event];
	print_name("", function->name, " in ");
	print_name("", profile->binaries[function->binary].name, ": ");
	printf("%.2f%% self, %.2f%% total",
	       percent(annotation->cost.self, event->unfiltered_period),
	       percent(annotation->cost.total, event->unfiltered_period));
	print_name(" of ", event->name, "\nThe shares below are of that total.\n");
	print_lines(annotation, full);
	print_instructions(annotation, full);
}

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

static struct rs_error *run(void *context, char **operands, int *status)
{
	(void)status;
	struct settings *settings = context;
	struct reading *reading = &settings->reading;
	if (operands[0] && operands[1])
		return rs_error_with_remedy(usage_error("annotate takes one function"),
					    "put quotes around a name that has spaces");
	reading_start(reading, RS_DETAIL_LINES);
	RS_AUTO(rs_profile) *profile = NULL;
	RS_TRY(reading_load(reading, (struct rs_profile_opts){ 0 }, &profile));
	struct rs_annotate_opts opts = { sizeof(opts), &reading->console.listener };
	uint32_t function;
	RS_TRY(rs_annotate_find(profile, operands[0], &opts, &function));
	RS_AUTO(rs_annotation) *annotation = NULL;
	RS_TRY(rs_annotate(profile, function, &opts, &annotation));
	if (settings->json)
		print_json(profile, annotation);
	else
		print_text(profile, annotation, settings->full);
	return NULL;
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
						 { 0 } },
	.settings_size = sizeof(struct settings),
	.run = run,
};
