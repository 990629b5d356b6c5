#pragma once

#include <stdio.h>

#include "command.h"

void help_list_commands(FILE *out);
void help_describe(FILE *out, const struct command *command);
