#include "output/annotation.h"

#include <inttypes.h>
#include <ringside/text.h>
#include <string.h>

#include "output/percent.h"

// Unless --full is given, rows show only this near to one that has a cost.
enum { CONTEXT_ROWS = 4 };

static void print_name(FILE *out, const char *before, const char *name, const char *after)
{
	fputs(before, out);
	rs_text_write(out, RS_SYNTAX_PLAIN, name);
	fputs(after, out);
}

static void print_cost(FILE *out, const struct rs_annotation *annotation,
		       struct rs_annotation_cost cost)
{
	const uint64_t parts[] = { cost.self, cost.total };
	for (size_t at = 0; at < 2; at++)
		if (parts[at])
			fprintf(out, "%7.2f%%", percent_of(parts[at], annotation->cost.total));
		else
			fprintf(out, "%8s", "");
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

static void print_lines(FILE *out, const struct rs_annotation *annotation, bool full)
{
	const struct rs_annotation_line *lines = annotation->lines, *last = nullptr;
	for (size_t at = 0; at < annotation->line_count; at++) {
		const struct rs_annotation_line *line = &lines[at];
		if (!full && !is_near_cost(lines, sizeof(*line), annotation->line_count, at))
			continue;
		if (!last || strcmp(last->file, line->file) != 0)
			print_name(out, "\n    Self   Total    Line  ", line->file, "\n");
		else if (last->number + 1 != line->number)
			fprintf(out, "%24s\n", "...");
		print_cost(out, annotation, line->cost);
		fprintf(out, "%8" PRIu32, line->number);
		print_name(out, *line->text ? "  " : "", line->text, "\n");
		last = line;
	}
}

static void print_instructions(FILE *out, const struct rs_annotation *annotation, bool full)
{
	const struct rs_annotation_instruction *all = annotation->instructions, *last = nullptr;
	size_t count = annotation->instruction_count;
	if (!count)
		return;
	int digits = snprintf(nullptr, 0, "%" PRIx64, all[count - 1].address);
	int width = digits < 6 ? 8 : digits + 2;
	fprintf(out, "\n    Self   Total %*s  Instruction\n", width - 1, "Address");
	for (size_t at = 0; at < count; at++) {
		const struct rs_annotation_instruction *one = &all[at];
		if (!full && !is_near_cost(all, sizeof(*one), count, at))
			continue;
		if (last && last + 1 != one)
			fprintf(out, "%*s\n", 16 + width, "...");
		if (one->line != RS_NONE && (!last || last->line != one->line)) {
			const struct rs_annotation_line *line = &annotation->lines[one->line];
			fprintf(out, "%*s", 16 + width, "");
			print_name(out, "  # ", basename(line->file), "");
			fprintf(out, ":%" PRIu32, line->number);
			print_name(out, *line->text ? "  " : "",
				   line->text + strspn(line->text, " "), "\n");
		}
		print_cost(out, annotation, one->cost);
		fprintf(out, "%*" PRIx64, width, one->address);
		print_name(out, *one->text ? "    " : "", one->text, "");
		if (*one->target)
			print_name(out, " <", one->target, ">");
		fputc('\n', out);
		last = one;
	}
}

void print_annotation(FILE *out, const struct rs_profile *profile,
		      const struct rs_annotation *annotation, bool full)
{
	const struct rs_profile_function *function = &profile->functions[annotation->function];
	const struct rs_profile_event *event = &profile->events[annotation->event];
	print_name(out, "", function->name, " in ");
	print_name(out, "", profile->binaries[function->binary].name, ": ");
	fprintf(out, "%.2f%% self, %.2f%% total",
		percent_of(annotation->cost.self, event->unfiltered_period),
		percent_of(annotation->cost.total, event->unfiltered_period));
	print_name(out, " of ", event->wall ? "wall time" : event->name,
		   "\nThe shares below are of that total.\n");
	print_lines(out, annotation, full);
	print_instructions(out, annotation, full);
}
