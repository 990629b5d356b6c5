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

void help_spell_option(const struct option_spec *option, char spelling[OPTION_SPELLING_SIZE])
{
	char letter[3] = { option->letter ? '-' : '\0', option->letter };
	const char *dashes = option->letter ? ", --" : "--";
	const char *optional = option->name ? "[=" : "[";
	const char *before_value = option->implied ? optional : " ";
	snprintf(spelling, OPTION_SPELLING_SIZE, "%s%s%s%s%s%s", letter, option->name ? dashes : "",
		 option->name ? option->name : "", option->value ? before_value : "",
		 option->value ? option->value : "", option->implied ? "]" : "");
}

static void print_option(FILE *out, const struct option_spec *option)
{
	char spelling[OPTION_SPELLING_SIZE];
	help_spell_option(option, spelling);
	int column = fprintf(out, "%*s%s", option->letter ? 2 : 6, "", spelling);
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
		if (option == option_kept(group, group->options))
			fprintf(out, "\n%s:\n", group->title);
		if (option->help)
			print_option(out, option);
	}
}

void help_list_commands(FILE *out)
{
	fputs("usage: ringside COMMAND [OPTIONS]\n\n" PRODUCT_SUMMARY ".\n\nCommands:\n", out);
	for (const struct command *const *command = commands; *command; command++)
		fprintf(out, "  %-10s %s\n", (*command)->name, (*command)->summary);
	fputs("\n`ringside COMMAND --help` describes one.\n", out);
}
