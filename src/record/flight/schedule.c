// Decides when triggers become a snapshot. Those that come while one is due share it.
#include <inttypes.h>
#include <poll.h>

#include "base/error.h"
#include "record/flight/state.h"

enum { BURST_NS = 250 * RS_NS_PER_MS, FORGET_EVERY_MS = 1000 };

struct schedule {
	struct rs_flight *flight;
	uint64_t taken_at; // When the previous snapshot began; or 0.
	bool is_stopping;

	// The snapshot that is due, if `count` is not 0.
	uint64_t count;
	struct rs_trigger first;
	uint64_t last_time, due;
	RS_VEC(struct rs_trigger) waiters;
};

static void merge(struct schedule *schedule, const struct rs_trigger *trigger)
{
	const struct rs_flight_opts *opts = &schedule->flight->opts;
	uint64_t gap = opts->cooldown_ns;
	if (trigger->kind == RS_TRIGGER_ASKED)
		gap = RS_MIN(gap, BURST_NS);
	uint64_t due = RS_MAX(trigger->time + opts->after_ns,
			      schedule->taken_at ? schedule->taken_at + gap : 0);
	if (!schedule->count++) {
		schedule->first = *trigger;
		schedule->last_time = 0;
		schedule->due = due;
	}
	schedule->due = RS_MIN(schedule->due, due);
	schedule->last_time = RS_MAX(schedule->last_time, trigger->time);
	if (trigger->done && !rs_vec_push(&schedule->waiters, *trigger))
		trigger->done(trigger->context, NULL, rs_error_no_memory());
}

static void take_snapshot(struct schedule *schedule, uint64_t now)
{
	struct rs_flight *flight = schedule->flight;
	char reason[sizeof(schedule->first.reason) + 48];
	snprintf(reason, sizeof(reason), schedule->count > 1 ? "%s, and %" PRIu64 " more" : "%s",
		 schedule->first.reason, schedule->count - 1);
	uint64_t end_time = RS_MIN(schedule->last_time + flight->opts.after_ns, now);
	RS_AUTO(rs_error) *error = rs_flight_take(
		flight, rs_flight_window(flight, reason, schedule->first.time, end_time));
	++*(error ? &flight->failed_snapshots : &flight->snapshots);

	const char *path = error ? NULL : flight->folder.latest;
	if (flight->opts.on_snapshot)
		flight->opts.on_snapshot(flight->opts.context, path, error);
	RS_VEC_EACH (waiter, &schedule->waiters)
		waiter->done(waiter->context, path, error);
	if (error && !flight->opts.on_snapshot)
		rs_warn(flight->recorder_opts.listener, RS_MOVE(error));
	schedule->count = schedule->waiters.count = 0;
	schedule->taken_at = now;
}

static void await_triggers(struct schedule *schedule)
{
	struct rs_flight *flight = schedule->flight;
	uint64_t timeout_ms = FORGET_EVERY_MS;
	if (schedule->count) {
		uint64_t left = rs_time_before(schedule->due, rs_flight_now(flight));
		timeout_ms = RS_MIN(timeout_ms, (left + RS_NS_PER_MS - 1) / RS_NS_PER_MS);
	}
	poll(&(struct pollfd){ flight->triggers.read_fd, POLLIN }, 1, (int)timeout_ms);
	// Bounded, so that a thread that triggers without pause cannot put the snapshot off.
	struct rs_trigger trigger;
	for (int left = 1024; left && rs_triggers_take(&flight->triggers, &trigger); left--) {
		if (trigger.kind == RS_TRIGGER_STOP)
			schedule->is_stopping = true;
		else
			merge(schedule, &trigger);
	}
}

void *rs_flight_schedule(void *argument)
{
	struct rs_flight *flight = argument;
	struct schedule schedule = { .flight = flight };
	while (!schedule.is_stopping) {
		await_triggers(&schedule);
		uint64_t now = rs_flight_now(flight);
		if (schedule.count && (now >= schedule.due || schedule.is_stopping))
			take_snapshot(&schedule, now);
		rs_run_fail(&flight->recorder->run,
			    rs_flight_forget(flight, schedule.count ? schedule.first.time : now));
	}
	rs_vec_free(&schedule.waiters);
	return NULL;
}
