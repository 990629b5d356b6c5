// The text of --help.
#include "help.h"

#include <string.h>

enum { PAGE_WIDTH = 96, HELP_COLUMN = 32 };

// Prints one line of `text` wrapped, starting in `column`, and returns the text after it.
static const char *print_wrapped(FILE *out, const char *text, int column, int indent)
{
	for (bool first = true; *text && *text != '\n'; first = false) {
		int length = (int)strcspn(text, " \n");
		if (!first && column + 1 + length > PAGE_WIDTH)
			column = fprintf(out, "\n%*s", indent, "") - 1;
		else if (!first)
			column += fprintf(out, " ");
		column += fprintf(out, "%.*s", length, text);
		text += length + (text[length] == ' ');
	}
	fputc('\n', out);
	return text + (*text == '\n');
}

static void print_option(FILE *out, const struct option_spec *option)
{
	int column = option->letter
			     ? fprintf(out, "  -%c%s", option->letter, option->name ? ", " : "")
			     : fprintf(out, "      ");
	if (option->name)
		column += fprintf(out, "--%s", option->name);
	if (option->value && option->implied)
		column += fprintf(out, "[%s%s]", option->name ? "=" : "", option->value);
	else if (option->value)
		column += fprintf(out, " %s", option->value);
	if (column + 2 > HELP_COLUMN) {
		fputc('\n', out);
		column = 0;
	}
	fprintf(out, "%*s", HELP_COLUMN - column, "");
	print_wrapped(out, option->help, HELP_COLUMN, HELP_COLUMN);
}

void help_describe(FILE *out, const struct command *command)
{
	fprintf(out, "usage: ringside %s [OPTIONS]%s%s\n\n", command->name,
		command->operands ? " " : "", command->operands ? command->operands : "");
	for (const char *text = command->description; *text;)
		text = print_wrapped(out, text, 0, 0);
	EACH_OPTION (group, option, command) {
		if (option == group->options)
			fprintf(out, "\n%s:\n", group->title);
		if (option->help)
			print_option(out, option);
	}
}

void help_list_commands(FILE *out)
{
	fputs("usage: ringside COMMAND [OPTIONS]\n\n"
	      "A profiler and flight recorder that reads and writes perf.data.\n\nCommands:\n",
	      out);
	for (const struct command *const *command = commands; *command; command++)
		fprintf(out, "  %-10s %s\n", (*command)->name, (*command)->summary);
	fputs("\n`ringside COMMAND --help` describes one.\n", out);
}
