#pragma once

#include <stdio.h>

#include "command.h"

#define PRODUCT_SUMMARY "A profiler and flight recorder that reads and writes perf.data"

enum { OPTION_SPELLING_SIZE = 128 };

// As in "-o, --output FILE".
void help_spell_option(const struct option_spec *option, char spelling[OPTION_SPELLING_SIZE]);
void help_list_commands(FILE *out);
void help_describe(FILE *out, const struct command *command);
