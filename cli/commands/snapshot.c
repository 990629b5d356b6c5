// ringside snapshot: asks a running flight recorder for one.
#include <ringside/control.h>
#include <ringside/text.h>
#include <stdlib.h>

#include "flying/triggers.h"

struct settings {
	const char *folder, *reason;
};

static const struct option_spec options[] = {
	{ 'o', "output", "FOLDER", parse_text, offsetof(struct settings, folder),
	  "The same as the operand (" DEFAULT_SNAPSHOT_FOLDER ")" },
	{ 0, "reason", "TEXT", parse_text, offsetof(struct settings, reason),
	  "What the snapshot stores as its trigger" },
	{},
};

static struct rs_error *run(void *given, char **operands, int *)
{
	const struct settings *settings = given;
	if (operands[0] && operands[1])
		return usage_error("snapshot takes one folder");
	char *path;
	RS_TRY(rs_control_snapshot(operands[0] ? operands[0] : settings->folder, settings->reason,
				   &path));
	rs_text_write(stdout, RS_SYNTAX_PLAIN, path);
	putchar('\n');
	free(path);
	return nullptr;
}

const struct command snapshot_command = {
	.name = "snapshot",
	.summary = "Ask a running flight recorder for a snapshot",
	.operands = "[FOLDER]",
	.description = "FOLDER is the one that `ringside flight` was given with -o. The snapshot's "
		       "path is printed once it is written.",
	.groups = (const struct option_group[]){ { "Options", options }, {} },
	.settings_size = sizeof(struct settings),
	.defaults = &(const struct settings){ DEFAULT_SNAPSHOT_FOLDER, "ringside snapshot" },
	.run = run,
};
