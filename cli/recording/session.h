// A recorder in the foreground: its command, signals, delay and control channel.
#pragma once

#include <ringside/flight.h>

#include "console.h"
#include "recording/control.h"
#include "recording/options.h"

struct session {
	struct console console;
	struct control control;
	struct rs_child *child;   // Or NULL.
	struct rs_flight *flight; // Or NULL. It owns the recorder.
	struct rs_recorder *recorder;
	int64_t delay_ms;
	int signal_fd;
	int64_t resume_at_ms; // Or 0.
	int unshared_signal;  // It asked us to stop, and the command has not had it.
	bool interrupted;     // From the terminal, so the command has been told too.
	bool over;
};

#define AUTO_SESSION [[gnu::cleanup(session_close)]] struct session
#define NEW_SESSION { .control = NO_CONTROL, .signal_fd = -1 }

// Holds `command`, if it has a first word, and opens a recorder: a flight recorder unless `flight`
// is NULL. It adds its own parts to the options.
RS_MUST_USE struct rs_error *session_open(struct session *session,
					  const struct session_settings *settings,
					  struct rs_recorder_opts *opts,
					  struct rs_flight_opts *flight, char **command);
// If the command cannot be run, *status becomes what a shell would give.
RS_MUST_USE struct rs_error *session_start(struct session *session, int *status);
// Waits for one thing to happen, and sees to it. Call it until `over` is set.
RS_MUST_USE struct rs_error *session_wait(struct session *session);
// Sees to what happens in the next `ms`, or until `over` is set.
RS_MUST_USE struct rs_error *session_wait_for(struct session *session, int64_t ms);
// Finishes the recording and ends the command if need be. *status becomes the command's.
RS_MUST_USE struct rs_error *session_finish(struct session *session,
					    struct rs_recorder_account *account, int *status);
void session_close(struct session *session);
