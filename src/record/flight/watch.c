#include "record/flight/watch.h"

#include <poll.h>

#include "base/error.h"

enum {
	SLOW_CALL_INTERVAL_NS = 100 * RS_NS_PER_MS,
	SIZE_INTERVAL_NS = 10 * RS_NS_PER_MS,
	NAP_MS = 2,
	// A process's events hang up a moment before it has ended.
	DYING_MS = 500,
};

struct rs_error *rs_watch_open(struct rs_watch *watch, const struct rs_flight_opts *opts,
			       struct rs_run *run, const struct rs_triggers *triggers)
{
	*watch = (struct rs_watch){ .run = run,
				    .triggers = triggers,
				    .every_ns = opts->every_ns,
				    .switch_bytes = opts->switch_bytes,
				    .interval_ns = 3600 * RS_NS_PER_S };
	RS_TRY(rs_poller_new(&watch->poller));
	RS_TRY(rs_doorbell_open(&watch->stop_fd));
	RS_TRY(rs_poller_add_fd(watch->poller, watch->stop_fd));
	RS_TRY(rs_probes_open(opts, &run->target, triggers, &watch->probes));
	if (watch->probes)
		RS_TRY(rs_probes_add_to_poller(watch->probes, watch->poller));
	RS_TRY(rs_cpu_watch_open(&watch->cpu, opts, &run->target, triggers->clock));
	if (!(opts->flags & RS_FLIGHT_IGNORE_CRASHES))
		RS_TRY(rs_deaths_open(&watch->deaths, opts->recorder, &run->target));
	if (watch->deaths.processes.count)
		RS_TRY(rs_poller_add_fd(watch->poller, watch->deaths.epoll_fd));

	if (opts->cpu_percent)
		watch->interval_ns = rs_cpu_watch_interval_ns(&watch->cpu);
	if (opts->slow_call_count) {
		watch->interval_ns = RS_MIN(watch->interval_ns, SLOW_CALL_INTERVAL_NS);
		run->return_probes = watch->probes;
	}
	if (opts->switch_bytes)
		watch->interval_ns = SIZE_INTERVAL_NS;
	return nullptr;
}

static void look_at_size(struct rs_watch *watch)
{
	RS_READ_LOCKED(&watch->run->storing);
	const struct rs_sink *sink = watch->run->sink;
	if (sink != watch->outgrown && sink->size(sink) >= watch->switch_bytes) {
		watch->outgrown = sink;
		rs_triggers_fire(watch->triggers, RS_TRIGGER_AUTOMATIC, 0, "the file's size");
	} else if (sink != watch->outgrown) {
		watch->outgrown = nullptr; // Its address may come again.
	}
}

// Returns how long until the timer is next due.
static uint64_t look_at_timer(struct rs_watch *watch)
{
	uint64_t now = rs_clock_ns(CLOCK_MONOTONIC);
	if (!watch->every_ns)
		return UINT64_MAX;
	if (!watch->next_timer_ns)
		watch->next_timer_ns = now + watch->every_ns;
	if (now >= watch->next_timer_ns) {
		rs_triggers_fire(watch->triggers, RS_TRIGGER_ASKED, 0, "the timer");
		watch->next_timer_ns =
			now + watch->every_ns - (now - watch->next_timer_ns) % watch->every_ns;
	}
	return watch->next_timer_ns - now;
}

static struct rs_error *keep_watch(struct rs_watch *watch)
{
	for (bool is_last = false; !is_last;) {
		RS_TRY(rs_cpu_watch_look(&watch->cpu, watch->triggers));
		uint64_t until_timer = look_at_timer(watch);
		if (watch->switch_bytes)
			look_at_size(watch);
		uint64_t sleep_ns = RS_MIN(until_timer, watch->interval_ns);
		RS_TRY(rs_poller_wait(watch->poller, (int)(sleep_ns / RS_NS_PER_MS) + 1));
		is_last = rs_poller_is_ready(watch->poller, watch->stop_fd);
		rs_deaths_look(&watch->deaths, watch->triggers,
			       is_last && !watch->run->live_lanes ? DYING_MS : 0);
		if (watch->probes) {
			RS_TRY(rs_probes_catch_up(watch->probes));
			poll(&(struct pollfd){ watch->stop_fd, POLLIN }, 1, NAP_MS);
		}
	}
	return nullptr;
}

static void *run_watch(void *argument)
{
	struct rs_watch *watch = argument;
	rs_take_priority();
	rs_run_fail(watch->run, keep_watch(watch));
	return nullptr;
}

struct rs_error *rs_watch_start(struct rs_watch *watch)
{
	RS_TRY(rs_thread_start("rs-watch", run_watch, watch, &watch->thread));
	watch->runs = true;
	return nullptr;
}

void rs_watch_stop(struct rs_watch *watch)
{
	if (!watch->runs)
		return;
	rs_doorbell_ring(watch->stop_fd);
	pthread_join(watch->thread, nullptr);
	watch->runs = false;
}

void rs_watch_close(struct rs_watch *watch)
{
	if (watch->poller)
		rs_drop_fd(&watch->stop_fd);
	rs_poller_free(watch->poller);
	rs_probes_free(watch->probes);
	rs_cpu_watch_close(&watch->cpu);
	rs_deaths_close(&watch->deaths);
}
