#pragma once

#include "command.h"

// A command line, parsed for one command.
struct arguments {
	const struct command *command;
	void *settings;
	char **operands;
	bool wants_help;
};

// `argv` starts with the command's name. Call arguments_free() whatever the result.
RS_MUST_USE struct rs_error *arguments_parse(struct arguments *arguments, int argc, char **argv);
void arguments_free(struct arguments *arguments);
