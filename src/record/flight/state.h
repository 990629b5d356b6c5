// What the parts of a flight recorder share.
//
//	watch, signal, socket -> triggers -> schedule -> snapshot of the store, or a new sink ->
// folder
#pragma once

#include "record/flight/folder.h"
#include "record/flight/snapshot.h"
#include "record/flight/watch.h"

struct rs_flight {
	struct rs_flight_opts opts; // With defaults filled in. Pointers end with opening.
	struct rs_recorder_opts recorder_opts; // The same.
	struct rs_recorder *recorder;
	struct rs_folder folder;
	struct rs_triggers triggers;
	struct rs_watch watch;
	struct rs_sink *last_sink; // With a history and perf's names: for what is left at the end.
	pthread_t thread;
	atomic_bool runs;
	atomic_bool has_stopped; // Until then, triggers are queued, even before the start.
	uint64_t began;          // On the samples' clock, as is the next.
	uint64_t switched_at;    // When the file that is being written began.
	_Atomic uint64_t snapshots, failed_snapshots;
};

static inline uint64_t rs_flight_now(const struct rs_flight *flight)
{
	return rs_clock_ns(flight->triggers.clock);
}

// `length` before `time`, or 0.
static inline uint64_t rs_time_before(uint64_t time, uint64_t length)
{
	return time - RS_MIN(time, length);
}

// The thread that takes triggers and writes snapshots, until RS_TRIGGER_STOP. Takes the flight.
void *rs_flight_schedule(void *argument);
// The window for triggers from `first_time` on, that ends at `end_time`.
struct rs_window rs_flight_window(const struct rs_flight *flight, const char *reason,
				  uint64_t first_time, uint64_t end_time);
// Makes the folder's next file.
RS_MUST_USE struct rs_error *rs_flight_take(struct rs_flight *flight, struct rs_window window);
// Frees what no snapshot of a trigger from `time` on can need.
RS_MUST_USE struct rs_error *rs_flight_forget(struct rs_flight *flight, uint64_t time);
