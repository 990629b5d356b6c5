// What the examples on events share.
#pragma once

#include <ringside/event.h>
#include <stdio.h>
#include <time.h>

// Keeps the calling thread busy, mostly in its own code, for this much CPU time.
static inline void work_for(double seconds)
{
	clock_t end = clock() + (clock_t)(seconds * CLOCKS_PER_SEC);
	while (clock() < end)
		for (volatile int i = 0; i < 100000; i++)
			;
}

// `cpus` may be NULL, for wherever the thread runs.
static inline struct rs_error *open_on_this_thread(struct rs_event_list *list,
						   const struct rs_cpus *cpus)
{
	RS_AUTO(rs_threads) *self = nullptr;
	RS_TRY(rs_threads_new(&(pid_t){ RS_THIS_THREAD }, 1, &self));
	const struct rs_open_opts opts = { .size = sizeof(opts), .cpus = cpus, .threads = self };
	return rs_event_list_open(list, &opts);
}

// Shows and frees the error, if there is one.
static inline int exit_status(struct rs_error *error)
{
	if (!error)
		return 0;
	fprintf(stderr, "%s\n", rs_error_message(error));
	if (rs_error_remedy(error))
		fprintf(stderr, "%s\n", rs_error_remedy(error));
	rs_error_free(error);
	return 1;
}
