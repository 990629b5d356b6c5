// A recorder in the foreground: its command, signals, delay and control channel.
#pragma once

#include "console.h"
#include "recording/control.h"
#include "recording/options.h"

struct session {
	struct console console;
	struct control control;
	struct rs_child *child; // Or NULL.
	struct rs_recorder *recorder;
	int signal_fd;
	int64_t resume_at_ms; // Or 0.
	int unshared_signal;  // It asked us to stop, and the command has not had it.
	bool interrupted;     // From the terminal, so the command has been told too.
	bool over;
};

#define AUTO_SESSION __attribute__((cleanup(session_close))) struct session
#define NEW_SESSION                                                                                \
	{                                                                                          \
		.control = NO_CONTROL, .signal_fd = -1                                             \
	}

// Starts recording, and `command` if it has a first word. It adds its own parts to `opts`.
// If the command cannot be run, *status becomes what a shell would give.
RS_MUST_USE struct rs_error *session_start(struct session *session,
					   const struct session_settings *settings,
					   struct rs_recorder_opts *opts, char **command,
					   int *status);
// Waits for one thing to happen, and sees to it. Call it until `over` is set.
RS_MUST_USE struct rs_error *session_wait(struct session *session);
// Once the recording is finished: ends the command if need be, and returns the exit status.
int session_end_command(struct session *session);
void session_close(struct session *session);
