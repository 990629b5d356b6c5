#include <string.h>

#include "help.h"
#include "manual/manual.h"

// Prints one line of `text` as roff, and returns the text after it.
static const char *print_line(FILE *out, const char *text)
{
	fputs("\\&", out);
	for (; *text && *text != '\n'; text++) {
		if (*text == '-')
			fputs("\\-", out);
		else if (*text == '\\')
			fputs("\\e", out);
		else if (*text == '`')
			fputs("\\(ga", out);
		else if (*text == '\'')
			fputs("\\(aq", out);
		else
			fputc(*text, out);
	}
	fputc('\n', out);
	return text + (*text == '\n');
}

static void print_head(FILE *out, const char *command, const char *summary, const char *operands)
{
	const char *dash = *command ? "-" : "";
	fprintf(out, ".TH ringside%s%s 1 \"\" \"ringside %s\"\n.nh\n.ad l\n", dash, command,
		rs_version());
	fprintf(out, ".SH NAME\nringside%s%s \\- %s\n", dash, command, summary);
	fprintf(out, ".SH SYNOPSIS\n.B ringside %s\n[OPTIONS]\n", *command ? command : "COMMAND");
	if (operands)
		print_line(out, operands);
}

void man_command(FILE *out, const struct command *command)
{
	print_head(out, command->name, command->summary, command->operands);
	fputs(".SH DESCRIPTION\n", out);
	for (const char *text = command->description; *text;) {
		if (*text == '\n') {
			fputs(".PP\n", out);
			text++;
		} else {
			fputs(".br\n", out);
			text = print_line(out, text);
		}
	}
	fputs(".SH OPTIONS\n", out);
	EACH_OPTION (group, option, command) {
		if (option == option_kept(group, group->options))
			fprintf(out, ".SS %s\n", group->title);
		if (!option->help)
			continue;
		char spelling[OPTION_SPELLING_SIZE];
		help_spell_option(option, spelling);
		fputs(".TP\n\\fB", out);
		print_line(out, spelling);
		fputs("\\fR", out);
		print_line(out, option->help);
	}
	fputs(".SH SEE ALSO\n.BR ringside (1)\n", out);
}

void man_overview(FILE *out)
{
	print_head(out, "", PRODUCT_SUMMARY, nullptr);
	fputs(".SH COMMANDS\n", out);
	for (const struct command *const *command = commands; *command; command++) {
		fprintf(out, ".TP\n.BR ringside-%s (1)\n", (*command)->name);
		print_line(out, (*command)->summary);
	}
	fputs(".SH EXIT STATUS\n0 for success, 1 for failure and 2 for wrong usage. A command that "
	      "runs a program passes on that program's status.\n",
	      out);
}
