// The thread that watches for triggers, so that none is missed while a snapshot is written.
#pragma once

#include "record/flight/cpu_watch.h"
#include "record/flight/deaths.h"
#include "record/flight/probes.h"
#include "record/run.h"

// A zeroed one watches nothing.
struct rs_watch {
	struct rs_run *run;
	const struct rs_triggers *triggers;
	struct rs_probes *probes;
	struct rs_cpu_watch cpu;
	struct rs_deaths deaths;
	uint64_t every_ns, next_timer_ns;
	uint64_t switch_bytes;
	const struct rs_sink *outgrown; // The sink that switch_bytes has fired for.
	uint64_t interval_ns;           // The longest that it may sleep.
	struct rs_poller *poller;
	int stop_fd; // Valid with `poller`.
	pthread_t thread;
	bool runs;
};

// The watch is to be closed even after an error.
RS_MUST_USE struct rs_error *rs_watch_open(struct rs_watch *watch,
					   const struct rs_flight_opts *opts, struct rs_run *run,
					   const struct rs_triggers *triggers);
RS_MUST_USE struct rs_error *rs_watch_start(struct rs_watch *watch);
// Takes a last look first.
void rs_watch_stop(struct rs_watch *watch);
void rs_watch_close(struct rs_watch *watch);
