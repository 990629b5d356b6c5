// The queue of triggers. It is a pipe, which a signal handler may write to.
#pragma once

#include <ringside/flight.h>

enum rs_trigger_kind {
	RS_TRIGGER_AUTOMATIC, // Waits out the cooldown.
	RS_TRIGGER_ASKED,     // Waits only long enough to merge a burst.
	RS_TRIGGER_STOP,      // Ends the waiting, and the thread that waits.
};

struct rs_trigger {
	enum rs_trigger_kind kind;
	uint64_t time; // On the samples' clock; 0 for now.
	rs_snapshot_done *done;
	void *context;
	char reason[200];
};

struct rs_triggers {
	int read_fd, write_fd; // -1 until it is open.
	clockid_t clock;
};

RS_MUST_USE struct rs_error *rs_triggers_open(struct rs_triggers *triggers, clockid_t clock);
void rs_triggers_close(struct rs_triggers *triggers);
// False if the queue is full, which means that a snapshot is on its way. Async-signal-safe.
bool rs_triggers_put(const struct rs_triggers *triggers, struct rs_trigger trigger,
		     const char *reason);
void rs_triggers_fire(const struct rs_triggers *triggers, enum rs_trigger_kind kind, uint64_t time,
		      const char *reason_format, ...) RS_PRINTF(4);
bool rs_triggers_take(const struct rs_triggers *triggers, struct rs_trigger *ret);
