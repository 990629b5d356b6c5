#include "record/tracker.h"

#include <limits.h>
#include <poll.h>

#include "base/error.h"
#include "record/ordering.h"
#include "record/wall/wall.h"

enum {
	TICK_MS = 200,
	// Every tracking record wakes us, so after some, let the next few gather.
	NAP_MS = 2,
	LARGEST_TRACKING_RECORD = PATH_MAX + 256,
	// Repairs get at most this part of the time.
	REPAIR_SHARE = 20,
};

// A sample is stamped before it enters its ring, and its CPU may be a virtual one that stalls.
constexpr uint64_t KEPT_PAST_NS = RS_NS_PER_S;

struct rs_error *rs_tracker_init(struct rs_tracker *tracker, struct rs_run *run)
{
	tracker->run = run;
	tracker->overlap = (struct rs_overlap){ &run->plan, &run->target };
	if (run->target.may_overlap)
		RS_TRY(rs_process_view_new(run->processes, &tracker->overlap.view));
	RS_TRY(rs_poller_new(&tracker->poller));
	return rs_poller_add_fd(tracker->poller, run->tracker_fd);
}

struct rs_error *rs_tracker_add_ring(struct rs_tracker *tracker, struct rs_ring *ring)
{
	RS_TRY_ALLOC(rs_vec_push(&tracker->rings, ring));
	return rs_poller_add_ring(tracker->poller, ring);
}

void rs_tracker_free(struct rs_tracker *tracker)
{
	rs_poller_free(tracker->poller);
	rs_vec_free(&tracker->rings);
	rs_buf_free(&tracker->pending);
	rs_map_free(&tracker->alive);
	rs_process_view_free(tracker->overlap.view);
	rs_overlap_free(&tracker->overlap);
}

static struct rs_error *add_pending(void *context, const struct rs_record *record)
{
	struct rs_tracker *tracker = context;
	char *room = rs_buf_room(&tracker->pending, RS_RECORD_MAX);
	RS_TRY_ALLOC(room);
	tracker->pending.size +=
		rs_record_encode(tracker->run->plan.side_attr, record, room, RS_RECORD_MAX);
	return nullptr;
}

struct rs_error *rs_tracker_store(struct rs_tracker *tracker, const struct rs_record *record)
{
	RS_TRY(rs_run_store(tracker->run, tracker->feed, record));
	return tracker->feed->flush(tracker->feed);
}

static struct rs_error *describe(struct rs_tracker *tracker, const struct rs_threads *processes,
				 uint64_t time)
{
	for (size_t i = 0; i < rs_threads_count(processes); i++)
		RS_TRY((tracker->run->plan.side_attr->mmap_data ? rs_process_describe_with_data
								: rs_process_describe)(
			rs_threads_at(processes, i), time, add_pending, tracker));
	return nullptr;
}

struct rs_error *rs_tracker_describe_target(struct rs_tracker *tracker)
{
	const struct rs_target *target = &tracker->run->target;
	if (target->kind != RS_TARGET_CPUS)
		return target->kind == RS_TARGET_RUNNING ? describe(tracker, target->processes, 0)
							 : nullptr;
	RS_AUTO(rs_threads) *all = nullptr;
	RS_TRY(rs_threads_new(nullptr, 0, &all));
	RS_TRY(rs_add_all_processes(all));
	return describe(tracker, all, 0);
}

// Nothing says whose records were lost, so this describes every process that could be affected.
static struct rs_error *repair(struct rs_tracker *tracker)
{
	uint64_t began = rs_clock_ns(CLOCK_MONOTONIC);
	if (!tracker->run->needs_repair || (began < tracker->next_repair_ns && !tracker->stopping))
		return nullptr;
	tracker->run->needs_repair = false;
	// As early as the rounds allow, so that it serves samples that are already taken.
	tracker->newest_time = RS_MAX(tracker->newest_time, tracker->round_time);
	RS_AUTO(rs_threads) *suspects = nullptr;
	RS_TRY(rs_threads_new(nullptr, 0, &suspects));
	const struct rs_threads *targets = tracker->run->target.processes;
	for (size_t i = 0; i < rs_threads_count(targets); i++)
		RS_TRY(rs_threads_add(suspects, rs_threads_at(targets, i)));
	RS_MAP_EACH (entry, &tracker->alive)
		RS_TRY(rs_threads_add(suspects, (pid_t)entry->key));
	RS_TRY(tracker->run->target.kind == RS_TARGET_CPUS ? rs_add_all_processes(suspects)
							   : rs_add_descendants(suspects));
	RS_TRY(describe(tracker, suspects, tracker->newest_time));
	uint64_t ended = rs_clock_ns(CLOCK_MONOTONIC);
	tracker->next_repair_ns =
		ended + RS_MAX((ended - began) * REPAIR_SHARE, TICK_MS * RS_NS_PER_MS);
	return nullptr;
}

static struct rs_error *gather(struct rs_tracker *tracker)
{
	size_t known = tracker->pending.size;
	RS_VEC_EACH (ring, &tracker->rings) {
		struct rs_batch batch;
		rs_ring_read(*ring, &batch);
		// The kernel tells of a loss only with its next record, which may never come.
		if (batch.end - batch.at > batch.mask / 2 &&
		    batch.end - batch.at + LARGEST_TRACKING_RECORD > batch.mask)
			tracker->run->needs_repair = true;
		rs_copy_records(&batch, &tracker->pending);
		rs_ring_release(*ring, batch.end);
	}
	for (size_t i = 0; tracker->run->plan.shares_rings && i < tracker->lane_count; i++)
		RS_TRY(rs_collector_take_tracking(&tracker->lanes[i].collector, &tracker->pending));
	RS_TRY(rs_buf_check(&tracker->pending));
	while (known < tracker->pending.size) {
		const struct perf_event_header *record =
			(const void *)(tracker->pending.bytes + known);
		uint64_t time = rs_record_time(tracker->run->plan.side_attr, record);
		tracker->newest_time = RS_MAX(tracker->newest_time, time);
		if (record->type == PERF_RECORD_LOST)
			tracker->run->needs_repair = true;
		known += record->size;
	}
	return nullptr;
}

static struct rs_error *follow_life(struct rs_tracker *tracker, const struct rs_record *record)
{
	tracker->exits += record->type == PERF_RECORD_EXIT;
	if (record->type == PERF_RECORD_EXIT && record->task.pid == record->task.tid)
		rs_map_remove(&tracker->alive, (uint64_t)record->task.pid);
	else if (record->type == PERF_RECORD_FORK)
		RS_TRY_ALLOC(rs_map_insert(&tracker->alive, (uint64_t)record->task.pid));
	else if (record->type == PERF_RECORD_COMM)
		RS_TRY_ALLOC(rs_map_insert(&tracker->alive, (uint64_t)record->comm.pid));
	return nullptr;
}

static struct rs_error *apply(void *context, const struct perf_event_header *header)
{
	struct rs_tracker *tracker = context;
	struct rs_run *run = tracker->run;
	struct rs_record record;
	if (!rs_record_decode(run->plan.side_attr, header, &record))
		return rs_error_corrupt("the kernel wrote a record that lacks some of its fields");
	// A reader would take these for lost samples.
	if (record.type == PERF_RECORD_LOST) {
		tracker->lost += record.lost.count;
		return nullptr;
	}
	RS_TRY(follow_life(tracker, &record));
	if (rs_processes_wants(record.type))
		RS_TRY(rs_processes_apply(run->processes, &record));
	// This tells of threads whose samples were all lost. A repeated record does no harm.
	if (tracker->overlap.view && record.trailer.id)
		RS_TRY(rs_overlap_check(&tracker->overlap, &record.trailer, false, &(bool){}));
	return tracker->feed->add(tracker->feed, header, header->size);
}

// Applies every record that was published before the call. Reading the rings in turn can find an
// effect and miss its cause on a ring read earlier, so they are read twice, and what is newer than
// the first reading waits for the next pass.
static struct rs_error *catch_up(struct rs_tracker *tracker, bool *was_busy)
{
	RS_TRY(gather(tracker));
	RS_TRY(repair(tracker));
	*was_busy = tracker->pending.size > 0;
	if (!*was_busy)
		return nullptr;
	uint64_t horizon = tracker->stopping ? UINT64_MAX : tracker->newest_time;
	RS_TRY(gather(tracker));
	RS_TRY(rs_visit_in_time_order(&tracker->pending, tracker->run->plan.side_attr, horizon,
				      apply, tracker));
	tracker->run->round_has_records = true;
	return tracker->feed->flush(tracker->feed);
}

static bool have_lanes_ended_round(const struct rs_tracker *tracker)
{
	for (size_t i = 0; i < tracker->lane_count; i++)
		if (tracker->lanes[i].backlog.stored_round < tracker->run->round)
			return false;
	if (rs_wall_stored_round(tracker->run->wall) < tracker->run->round)
		return false;
	// A backward ring keeps its records until the end, so no round is ever over.
	return !tracker->run->plan.has_backward;
}

static void tick(struct rs_tracker *tracker)
{
	const struct perf_event_attr *attr = tracker->run->plan.side_attr;
	uint64_t now = rs_clock_ns(CLOCK_MONOTONIC);
	if (now < tracker->next_tick_ns || !attr->use_clockid)
		return;
	tracker->next_tick_ns = now + TICK_MS / 2 * RS_NS_PER_MS;
	rs_binaries_tick(tracker->run->binaries, rs_clock_ns(attr->clockid));
}

// At the end of a round. A file has no use for the model's past once the samples are stored.
static void release_past(struct rs_tracker *tracker)
{
	struct rs_run *run = tracker->run;
	const struct perf_event_attr *attr = run->plan.side_attr;
	bool can_step_back = attr->clockid == CLOCK_TAI ||
			     (attr->use_clockid && attr->clockid == CLOCK_REALTIME);
	if (!can_step_back && tracker->round_began > run->forgotten + 2 * KEPT_PAST_NS)
		run->forget_before = tracker->round_began - KEPT_PAST_NS;
	tracker->round_began = RS_MAX(tracker->round_time, tracker->newest_time);
}

static struct rs_error *make_pass(struct rs_tracker *tracker, bool *was_busy)
{
	struct rs_run *run = tracker->run;
	RS_READ_LOCKED(&run->storing);
	uint64_t pass = rs_run_begin_pass(run);
	bool ends_round = have_lanes_ended_round(tracker);
	RS_TRY(catch_up(tracker, was_busy));
	rs_run_end_pass(run, pass);
	tick(tracker);
	if (ends_round && run->sink->end_round && atomic_exchange(&run->round_has_records, false)) {
		RS_TRY(run->sink->end_round(run->sink));
		tracker->round_time = run->newest_sample;
		release_past(tracker);
		run->round++;
	}
	return nullptr;
}

// If the model is being read, it tries again after the next pass.
static void forget(struct rs_run *run)
{
	uint64_t before = run->forget_before;
	if (before <= run->forgotten || pthread_rwlock_trywrlock(&run->storing) != 0)
		return;
	run->forgotten = before;
	rs_processes_forget(run->processes, before);
	pthread_rwlock_unlock(&run->storing);
}

static struct rs_error *track(struct rs_tracker *tracker)
{
	bool sees_kernel = false;
	RS_VEC_EACH (channel, &tracker->run->plan.channels)
		sees_kernel |= !channel->attr->exclude_kernel;
	if (sees_kernel)
		RS_TRY(rs_kernel_describe(0, add_pending, tracker));
	for (;;) {
		bool is_last = tracker->stopping;
		bool was_busy;
		RS_TRY(make_pass(tracker, &was_busy));
		if (is_last)
			return nullptr;
		forget(tracker->run);
		if (tracker->stopping)
			continue;
		if (was_busy)
			poll(&(struct pollfd){ tracker->run->tracker_fd, POLLIN }, 1, NAP_MS);
		else
			RS_TRY(rs_poller_wait(tracker->poller, TICK_MS));
	}
}

static void *run_tracker(void *argument)
{
	struct rs_tracker *tracker = argument;
	rs_take_priority();
	rs_run_fail(tracker->run, track(tracker));
	rs_run_end_pass(tracker->run, UINT64_MAX); // No worker may wait for us now.
	return nullptr;
}

struct rs_error *rs_tracker_start(struct rs_tracker *tracker, struct rs_lane *lanes,
				  size_t lane_count)
{
	struct rs_run *run = tracker->run;
	tracker->lanes = lanes;
	tracker->lane_count = lane_count;
	RS_TRY(run->sink->open_feed(run->sink, run->processes, &tracker->feed));
	RS_TRY(rs_thread_start("rs-track", run_tracker, tracker, &tracker->thread));
	tracker->runs = true;
	return nullptr;
}

void rs_tracker_stop(struct rs_tracker *tracker)
{
	if (!tracker->runs)
		return;
	tracker->stopping = true;
	rs_run_request_pass(tracker->run);
	pthread_join(tracker->thread, nullptr);
	tracker->runs = false;
}
