// Finds the subcommand, runs it, and turns its error into a message and an exit status.
#include <errno.h>
#include <ringside/text.h>
#include <stdlib.h>
#include <string.h>

#include "arguments.h"
#include "console.h"
#include "help.h"

static struct rs_error *find_command(const char *name, const struct command **ret)
{
	const char *near = nullptr;
	for (const struct command *const *command = commands; *command; command++) {
		unsigned distance = rs_edit_distance(name, (*command)->name);
		if (distance == 0) {
			*ret = *command;
			return nullptr;
		}
		if (distance == 1)
			near = (*command)->name;
	}
	struct rs_error *error = usage_error("there is no command '%s'", name);
	return near ? rs_error_with_remedy(error, "did you mean `ringside %s`?", near)
		    : rs_error_with_remedy(error, "`ringside --help` lists the commands");
}

static struct rs_error *run_command(int argc, char **argv, int *status)
{
	[[gnu::cleanup(arguments_free)]] struct arguments arguments = {};
	RS_TRY(find_command(argv[0], &arguments.command));
	RS_TRY(arguments_parse(&arguments, argc, argv));
	if (!arguments.wants_help)
		return arguments.command->run(arguments.settings, arguments.operands, status);
	help_describe(stdout, arguments.command);
	return nullptr;
}

static bool is_word(const char *text, const char *word, const char *letter)
{
	return strcmp(text + (strncmp(text, "--", 2) == 0 ? 2 : 0), word) == 0 ||
	       strcmp(text, letter) == 0;
}

static struct rs_error *run(int argc, char **argv, int *status)
{
	if (argc == 0) {
		help_list_commands(stderr);
		*status = EXIT_USAGE;
	} else if (is_word(argv[0], "version", "-v")) {
		printf("ringside %s\n", rs_version());
	} else if (!is_word(argv[0], "help", "-h")) {
		RS_TRY(run_command(argc, argv, status));
	} else if (argc == 1) {
		help_list_commands(stdout);
	} else {
		RS_TRY(run_command(2, (char *[]){ argv[1], "--help", nullptr }, status));
	}
	if (fflush(stdout) != 0 || ferror(stdout))
		return rs_error_os(errno, "cannot write the output");
	return nullptr;
}

int main(int argc, char **argv)
{
	// Whole lines, so that ours do not mix with a recorded program's.
	setvbuf(stderr, nullptr, _IOLBF, 0);
	int status = EXIT_SUCCESS;
	RS_AUTO(rs_error) *error = run(argc - 1, argv + 1, &status);
	if (!error)
		return status;
	console_explain("error", error);
	if (status == EXIT_SUCCESS)
		status = rs_error_kind(error) == RS_ERROR_INVALID ? EXIT_USAGE : EXIT_FAILURE;
	return status;
}
