#include "record/lane.h"

#include <errno.h>
#include <sched.h>

#include "base/error.h"

struct rs_error *rs_lane_init(struct rs_lane *lane, struct rs_run *run,
			      const struct rs_cpus *affinity)
{
	*lane = (struct rs_lane){ .backlog = RS_EMPTY_BACKLOG, .affinity = affinity };
	return rs_collector_init(&lane->collector, run, &lane->backlog);
}

static struct rs_error *pin(pthread_t thread, const struct rs_cpus *cpus)
{
	if (!cpus)
		return nullptr;
	cpu_set_t sets[RS_MAX_CPUS / CPU_SETSIZE] = {};
	for (size_t i = 0; i < rs_cpus_count(cpus); i++)
		CPU_SET_S((size_t)rs_cpus_at(cpus, i), sizeof(sets), sets);
	int cause = pthread_setaffinity_np(thread, sizeof(sets), sets);
	return cause ? rs_error_os(cause,
				   "a drain thread runs anywhere, since it cannot have CPU %d",
				   rs_cpus_min(cpus))
		     : nullptr;
}

static void *collect(void *argument)
{
	struct rs_lane *lane = argument;
	rs_collector_run(&lane->collector);
	return nullptr;
}

struct rs_error *rs_lane_start_collecting(struct rs_lane *lane)
{
	RS_TRY(rs_thread_start("rs-collect", collect, lane, &lane->collector_thread));
	lane->collects = true;
	struct rs_error *unpinned = pin(lane->collector_thread, lane->affinity);
	if (unpinned)
		rs_warn(lane->collector.run->listener, unpinned);
	return nullptr;
}

static void *chase(void *argument)
{
	rs_collector_chase(argument);
	return nullptr;
}

static void start_chasing(struct rs_lane *lane)
{
	lane->chases =
		!rs_run_fail(lane->worker.run, rs_thread_start("rs-chase", chase, &lane->collector,
							       &lane->chaser_thread));
}

static void *work(void *argument)
{
	struct rs_lane *lane = argument;
	struct rs_run *run = lane->worker.run;
	if (run->plan.demand.bursty)
		rs_take_priority();
	for (const struct rs_load *load; (load = rs_backlog_peek(&lane->backlog));) {
		rs_run_await_pass(run, load->pass);
		// After a failure, loads are still retired: a snapshot may be waiting for that.
		if (!run->failed)
			rs_run_fail(run, rs_worker_store(&lane->worker, load));
		run->round_has_records = true;
		if (lane->worker.wants_live_stacks)
			lane->collector.hurried = true;
		if (lane->worker.wants_chaser && !lane->chases && !run->failed)
			start_chasing(lane);
		rs_backlog_retire(&lane->backlog);
	}
	return nullptr;
}

struct rs_error *rs_lane_start_working(struct rs_lane *lane, const struct rs_lane *sibling)
{
	RS_TRY(rs_worker_init(&lane->worker, lane->collector.run,
			      sibling ? &sibling->worker : nullptr));
	lane->worker.chase = &lane->collector.chase;
	RS_TRY(rs_thread_start("rs-store", work, lane, &lane->worker_thread));
	lane->works = true;
	rs_error_free(pin(lane->worker_thread, lane->affinity)); // The collector has warned.
	return nullptr;
}

void rs_lane_stop(struct rs_lane *lane)
{
	if (lane->collects)
		rs_doorbell_ring(lane->collector.stop_fd);
}

void rs_lane_join(struct rs_lane *lane)
{
	if (lane->collects)
		pthread_join(lane->collector_thread, nullptr);
	// Only now: after a collector has failed, a snapshot may still hand the worker a load.
	rs_backlog_close(&lane->backlog);
	if (lane->works)
		pthread_join(lane->worker_thread, nullptr);
	if (lane->chases) {
		rs_chase_end(&lane->collector.chase);
		pthread_join(lane->chaser_thread, nullptr);
	}
	lane->collects = lane->works = lane->chases = false;
}

void rs_lane_free(struct rs_lane *lane)
{
	rs_worker_free(&lane->worker);
	rs_collector_free(&lane->collector);
	rs_backlog_free(&lane->backlog);
}
