// Decides when triggers become a snapshot. Those that come while one is due share it.
#include <inttypes.h>
#include <poll.h>

#include "base/error.h"
#include "record/flight/state.h"

enum {
	BURST_NS = 250 * RS_NS_PER_MS,
	FORGET_EVERY_NS = RS_NS_PER_S,
	LEAST_SAVING_GAP_NS = 20 * RS_NS_PER_MS,
};

// Triggers that share a snapshot. There is none if `count` is 0.
struct group {
	uint64_t count;
	struct rs_trigger first;
	uint64_t end_time; // Of the window: `after_ns` past the last trigger.
	uint64_t due;
	struct rs_saving saving;
	RS_VEC(struct rs_trigger) waiters;
};

struct schedule {
	struct rs_flight *flight;
	uint64_t taken_at; // When the latest snapshot began, or will; or 0.
	uint64_t saved_at; // When backward rings were last read for a group that waits.
	bool is_stopping;
	// A group is open until it is due, and then waits, closed, for the end of its window.
	// So each trigger gets all of its `after_ns`, and yet no run of them puts a snapshot off.
	struct group open, closed;
};

static void merge(struct schedule *schedule, const struct rs_trigger *trigger)
{
	const struct rs_flight_opts *opts = &schedule->flight->opts;
	struct group *group = &schedule->open;
	uint64_t gap = opts->cooldown_ns;
	if (trigger->kind == RS_TRIGGER_ASKED)
		gap = RS_MIN(gap, BURST_NS);
	uint64_t end_time = trigger->time + opts->after_ns;
	uint64_t due = RS_MAX(end_time, schedule->taken_at ? schedule->taken_at + gap : 0);
	// Probes are read a while after their hits, so triggers come in no strict order.
	if (!group->count || trigger->time < group->first.time)
		group->first = *trigger;
	group->due = group->count++ ? RS_MIN(group->due, due) : due;
	group->end_time = RS_MAX(group->end_time, end_time);
	if (trigger->done && !rs_vec_push(&group->waiters, *trigger))
		trigger->done(trigger->context, nullptr, rs_error_no_memory());
}

static void take_snapshot(struct rs_flight *flight, struct group *group, uint64_t now)
{
	char reason[sizeof(group->first.reason) + 48];
	snprintf(reason, sizeof(reason), group->count > 1 ? "%s, and %" PRIu64 " more" : "%s",
		 group->first.reason, group->count - 1);
	struct rs_window window =
		rs_flight_window(flight, reason, group->first.time, RS_MIN(group->end_time, now));
	window.saving = group->saving;
	RS_AUTO(rs_error) *error = rs_flight_take(flight, window);
	++*(error ? &flight->failed_snapshots : &flight->snapshots);

	const char *path = error ? nullptr : flight->folder.latest;
	if (flight->opts.on_snapshot)
		flight->opts.on_snapshot(flight->opts.context, path, error);
	RS_VEC_EACH (waiter, &group->waiters)
		waiter->done(waiter->context, path, error);
	if (error && !flight->opts.on_snapshot)
		rs_warn(flight->recorder_opts.listener, RS_MOVE(error));
	rs_vec_free(&group->waiters);
	*group = (struct group){};
}

// When the next group is to be closed or written; UINT64_MAX if there is none.
static uint64_t next_step(const struct schedule *schedule)
{
	if (schedule->closed.count)
		return schedule->closed.end_time;
	return schedule->open.count ? schedule->open.due : UINT64_MAX;
}

static void take_due_steps(struct schedule *schedule)
{
	while (schedule->closed.count || schedule->open.count) {
		uint64_t now = rs_flight_now(schedule->flight);
		if (now < next_step(schedule) && !schedule->is_stopping)
			return;
		if (schedule->closed.count) {
			take_snapshot(schedule->flight, &schedule->closed, now);
			continue;
		}
		schedule->closed = schedule->open;
		schedule->open = (struct group){};
		schedule->taken_at = RS_MAX(now, schedule->closed.end_time);
	}
}

// Backward rings hold one window, so the kernel would overwrite that of a group that waits.
static uint64_t next_saving(const struct schedule *schedule, const struct group *group)
{
	const struct rs_flight *flight = schedule->flight;
	const struct rs_plan *plan = &flight->recorder->run.plan;
	if (!group->count || !plan->keeps_history || !plan->has_backward)
		return UINT64_MAX;
	if (!group->saving.time)
		return 0;
	uint64_t next = schedule->saved_at + (flight->opts.last_ns + flight->opts.after_ns) / 2;
	if (group->saving.time < group->end_time)
		next = RS_MIN(next, group->end_time);
	return RS_MAX(next, schedule->saved_at + LEAST_SAVING_GAP_NS);
}

static struct rs_error *save_rings(struct schedule *schedule, struct group *group)
{
	struct rs_saving saving = { .time = rs_flight_now(schedule->flight) };
	if (saving.time < next_saving(schedule, group))
		return nullptr;
	RS_TRY(rs_recorder_sync(schedule->flight->recorder, &saving.whole_since));
	schedule->saved_at = saving.time;
	if (group->saving.time < group->end_time)
		group->saving = saving;
	return nullptr;
}

static void await_triggers(struct schedule *schedule)
{
	struct rs_flight *flight = schedule->flight;
	uint64_t saving = RS_MIN(next_saving(schedule, &schedule->closed),
				 next_saving(schedule, &schedule->open));
	uint64_t next = RS_MIN(next_step(schedule), saving);
	uint64_t left = RS_MIN(rs_time_before(next, rs_flight_now(flight)), FORGET_EVERY_NS);
	poll(&(struct pollfd){ flight->triggers.read_fd, POLLIN }, 1,
	     (int)((left + RS_NS_PER_MS - 1) / RS_NS_PER_MS));
	// Bounded, so that a thread that triggers without pause cannot put the snapshot off.
	struct rs_trigger trigger;
	for (int more = 1024; more && rs_triggers_take(&flight->triggers, &trigger); more--) {
		if (trigger.kind == RS_TRIGGER_STOP)
			schedule->is_stopping = true;
		else
			merge(schedule, &trigger);
	}
}

// Keeps what the waiting groups need, and frees what nothing can need.
static struct rs_error *tend_history(struct schedule *schedule, uint64_t looked_at)
{
	uint64_t needed = looked_at;
	struct group *groups[] = { &schedule->closed, &schedule->open };
	for (size_t i = 0; i < RS_COUNT_OF(groups); i++) {
		RS_TRY(save_rings(schedule, groups[i]));
		if (groups[i]->count)
			needed = RS_MIN(needed, groups[i]->first.time);
	}
	return rs_flight_forget(schedule->flight, needed);
}

void *rs_flight_schedule(void *argument)
{
	struct rs_flight *flight = argument;
	struct schedule schedule = { .flight = flight };
	while (!schedule.is_stopping) {
		await_triggers(&schedule);
		// Triggers that come while a snapshot is written are still in the queue after it.
		uint64_t looked_at = rs_flight_now(flight);
		take_due_steps(&schedule);
		rs_run_fail(&flight->recorder->run, tend_history(&schedule, looked_at));
	}
	return nullptr;
}
