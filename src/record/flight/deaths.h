// The trigger for a target that dies of a signal.
#pragma once

#include "record/flight/trigger.h"
#include "record/target.h"

struct rs_mortal {
	pid_t pid;
	int fd; // A pidfd; -1 once it has ended.
};

// A zeroed one watches nothing.
struct rs_deaths {
	RS_VEC(struct rs_mortal) processes;
	int epoll_fd; // Readable when one has ended. Valid if there are any.
};

// Watches the child, or the processes that the options name.
RS_MUST_USE struct rs_error *rs_deaths_open(struct rs_deaths *deaths,
					    const struct rs_recorder_opts *opts,
					    const struct rs_target *target);
void rs_deaths_close(struct rs_deaths *deaths);
// Fires for each that has died of a signal. Each that still runs gets `patience_ms` to end.
void rs_deaths_look(struct rs_deaths *deaths, const struct rs_triggers *triggers, int patience_ms);
