#include "command.h"
#include "command_names.h"

#define DECLARE(name) extern const struct command name##_command;
#define ADDRESS(name) &name##_command,

COMMAND_NAMES(DECLARE)

const struct command *const commands[] = { COMMAND_NAMES(ADDRESS) nullptr };
