// Says that a snapshot was written, and runs the user's command on it.
#pragma once

#include <ringside/flight.h>

#include "command.h"
#include "console.h"

enum { MOST_RUNNING_COMMANDS = 8 };

struct announcer {
	struct console *console;
	const char *program; // Or NULL.
	struct text_list arguments;
	// Commands run beside the recorder. None is waited for, or one that hangs would stop
	// all snapshots.
	struct rs_child *running[MOST_RUNNING_COMMANDS];
};

#define AUTO_ANNOUNCER [[gnu::cleanup(announcer_finish)]] struct announcer

rs_snapshot_done announce_snapshot;
// Waits for the commands that still run.
void announcer_finish(struct announcer *announcer);
