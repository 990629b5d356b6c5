// Writers of the man pages and shell completions, from the same tables as --help.
#pragma once

#include <stdio.h>

#include "command.h"

void man_overview(FILE *out);
void man_command(FILE *out, const struct command *command);

void complete_bash(FILE *out);
void complete_zsh(FILE *out);
void complete_fish(FILE *out);
