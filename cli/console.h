// Everything that goes to standard error: errors, warnings and progress.
#pragma once

#include <pthread.h>
#include <ringside/base.h>

struct console {
	struct rs_listener listener; // Give its address to the library.
	pthread_mutex_t lock;
	bool quiet;
	bool is_terminal;
	bool shows_progress;
	uint64_t next_progress_ms;
};

// A quiet console drops warnings and progress.
void console_init(struct console *console, bool quiet);
// Prints "ringside: LABEL: message" and the remedy, with names made safe.
void console_explain(const char *label, const struct rs_error *error);
// Shows a warning and frees it.
void console_warn(struct console *console, struct rs_error *warning);
