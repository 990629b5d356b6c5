// Puts a recording's parts together, and starts and stops them in the right order.
#include "record/recorder.h"

#include <errno.h>

#include "base/error.h"
#include "base/opts.h"
#include "record/aux_trace.h"
#include "record/flight/store.h"
#include "record/loss.h"
#include "record/wall/wall.h"

static struct rs_error *map_rings(struct rs_recorder *recorder)
{
	const struct rs_plan *plan = &recorder->run.plan;
	struct rs_ring_hooks hooks = rs_aux_hooks(&recorder->aux);
	struct rs_ring_set_opts opts = {
		.size = sizeof(opts),
		.bytes = { [RS_RING_FORWARD] = plan->sizes.ring,
			   [RS_RING_BACKWARD] = plan->sizes.ring,
			   [RS_RING_TRACKING] = plan->sizes.tracking_ring },
		.hooks = plan->has_aux ? &hooks : nullptr,
	};
	return rs_ring_set_new(plan->list, &opts, &recorder->rings);
}

// The user's other profilers draw on the same allowance, and only a refusal tells how much. The
// size of the stack copy is fixed by opening, so smaller rings mean opening again.
static struct rs_error *open_events(struct rs_recorder *recorder, const char *cgroup,
				    uint64_t allowance)
{
	struct rs_plan *plan = &recorder->run.plan;
	RS_TRY(rs_plan_fit(plan, allowance));
	for (;;) {
		RS_TRY(rs_target_open(&recorder->run.target, cgroup, plan->list));
		RS_AUTO(rs_error) *refusal = map_rings(recorder);
		if (!refusal || rs_error_errno(refusal) != EPERM)
			return RS_MOVE(refusal);
		rs_event_list_close(plan->list);
		uint64_t refused = plan->sizes.ring;
		RS_AUTO(rs_error) *unfit = rs_plan_fit(plan, refused * plan->demand.sample_rings);
		if (unfit || plan->sizes.ring == refused)
			return RS_MOVE(refusal);
	}
}

static struct rs_error *give_ring(struct rs_recorder *recorder, struct rs_ring *ring,
				  struct rs_lane **lane_of_seat)
{
	size_t seat = rs_layout_owner(&recorder->layout, rs_ring_slot(ring));
	if (seat == RS_TRACKER_SEAT)
		return rs_tracker_add_ring(&recorder->tracker, ring);
	if (!lane_of_seat[seat]) {
		lane_of_seat[seat] = &recorder->lanes.items[recorder->lanes.count++];
		RS_TRY(rs_lane_init(lane_of_seat[seat], &recorder->run,
				    recorder->layout.seats.items[seat].affinity));
	}
	return rs_collector_add_ring(&lane_of_seat[seat]->collector, ring);
}

// A seat without rings gets no lane.
static struct rs_error *give_out_rings(struct rs_recorder *recorder)
{
	size_t seats = recorder->layout.seats.count;
	RS_AUTO_FREE struct rs_lane **lane_of_seat = calloc(seats, sizeof(*lane_of_seat));
	RS_TRY_ALLOC(lane_of_seat && rs_vec_reserve(&recorder->lanes, seats));
	RS_TRY(rs_tracker_init(&recorder->tracker, &recorder->run));
	for (size_t index = 0; index < rs_ring_set_count(recorder->rings); index++) {
		for (unsigned kind = 0; kind < RS_RING_KINDS; kind++) {
			struct rs_ring *ring = rs_ring_set_at(recorder->rings, index, kind);
			if (ring)
				RS_TRY(give_ring(recorder, ring, lane_of_seat));
		}
	}
	recorder->run.live_lanes = recorder->lanes.count;
	return nullptr;
}

static struct rs_error *prepare(struct rs_recorder *recorder, const struct rs_recorder_opts *opts,
				const struct rs_keeping *keeping)
{
	struct rs_run *run = &recorder->run;
	struct rs_machine machine = { .size = sizeof(machine) };
	RS_TRY(rs_run_init(run, opts->listener));
	RS_TRY(rs_machine_read(&machine));
	RS_TRY(rs_target_init(&run->target, opts));
	RS_TRY(rs_layout_init(&recorder->layout, opts->threads, run->target.cpus));
	RS_TRY(rs_plan_init(&run->plan, opts, keeping, &run->target, &machine));
	RS_TRY(rs_aux_trace_check(&run->plan));
	// Backward rings take their part of a history's memory.
	uint64_t history_bytes = keeping->max_memory / (run->plan.has_backward ? 2 : 1);
	RS_TRY(run->plan.keeps_history ? rs_store_open(history_bytes, &run->sink)
				       : rs_file_sink_open(opts, &run->sink));
	run->max_size = run->plan.keeps_history ? 0 : opts->max_size;

	recorder->aux =
		(struct rs_aux_opts){ .size = sizeof(recorder->aux), .bytes = opts->aux_bytes };
	// Half is left for the AUX areas.
	RS_TRY(open_events(recorder, opts->cgroup,
			   machine.locked_bytes / (run->plan.has_aux ? 2 : 1)));
	RS_TRY(rs_target_catch_up(&run->target, opts, recorder->rings));
	if (run->plan.has_waits)
		RS_TRY(rs_wall_open(run, opts, &machine, &run->wall));
	RS_TRY(rs_plan_settle(&run->plan));
	run->checks_overlap = run->target.may_overlap || run->plan.shares_rings;
	recorder->child = opts->child;
	recorder->flags = opts->flags;
	RS_VEC_EACH (channel, &run->plan.channels)
		recorder->kernel_hidden |=
			!machine.sees_kernel && !rs_event_terms(channel->event)->has_levels;
	return give_out_rings(recorder);
}

struct rs_error *rs_recorder_open_keeping(const struct rs_recorder_opts *opts,
					  const struct rs_keeping *keeping,
					  struct rs_recorder **ret)
{
	if (opts->flags >= RS_RECORDER_WALL << 1)
		return rs_error_unsupported(
			"this version lacks a flag that the recorder was given");
	RS_AUTO(rs_recorder) *recorder = calloc(1, sizeof(*recorder));
	RS_TRY_ALLOC(recorder);
	RS_TRY(prepare(recorder, opts, keeping));
	*ret = RS_MOVE(recorder);
	return nullptr;
}

struct rs_error *rs_recorder_open(const struct rs_recorder_opts *given, struct rs_recorder **ret)
{
	struct rs_recorder_opts opts;
	RS_TRY(rs_opts_import(&opts, given));
	return rs_recorder_open_keeping(&opts, &(struct rs_keeping){ RS_KEEP_ALL }, ret);
}

static struct rs_error *switch_event(const struct rs_recorder *recorder, struct rs_event *event,
				     bool on)
{
	// A thread born during the call can inherit the old state and yet miss the change.
	for (int left = recorder->run.target.inherits ? 2 : 1; left; left--)
		RS_TRY((on ? rs_event_enable : rs_event_disable)(event, RS_ALL_DESCRIPTORS));
	return nullptr;
}

// Members follow their leaders.
static struct rs_error *switch_sampling(const struct rs_recorder *recorder, bool on)
{
	const struct rs_plan *plan = &recorder->run.plan;
	struct rs_event *event;
	for (size_t i = 0; (event = rs_event_list_at(plan->list, i)); i++)
		if (event != plan->tracking && rs_event_leader(event) == event)
			RS_TRY(switch_event(recorder, event, on));
	return nullptr;
}

// Tracking is on before /proc is read: a mapping may be told twice, but never missed.
static struct rs_error *start_events(struct rs_recorder *recorder)
{
	struct rs_run *run = &recorder->run;
	if (recorder->kernel_hidden)
		recorder->kernel_ns_before = rs_target_kernel_ns(&run->target);
	if (run->target.kind != RS_TARGET_CHILD) {
		RS_TRY(switch_event(recorder, run->plan.tracking, true));
		RS_TRY(rs_tracker_describe_target(&recorder->tracker));
		if (!(recorder->flags & RS_RECORDER_PAUSED))
			RS_TRY(switch_sampling(recorder, true));
	}
	if (run->wall)
		RS_TRY(rs_wall_enable(run->wall));
	struct rs_error *error = recorder->child ? rs_child_release(recorder->child) : nullptr;
	if (error)
		rs_child_wait(recorder->child, true);
	return error;
}

// The sink starts last, so that a command that cannot run leaves an earlier file alone.
struct rs_error *rs_recorder_start(struct rs_recorder *recorder)
{
	struct rs_run *run = &recorder->run;
	if (!recorder->lanes.count || recorder->lanes.items[0].collects || recorder->tracker.feed)
		return rs_error_invalid("the recorder has started already, or has no ring to read");
	RS_VEC_EACH (lane, &recorder->lanes)
		RS_TRY(rs_lane_start_collecting(lane));
	RS_TRY(start_events(recorder));
	RS_TRY(run->sink->start(run->sink, &run->plan, recorder->rings));
	RS_TRY(rs_tracker_start(&recorder->tracker, recorder->lanes.items, recorder->lanes.count));
	RS_VEC_EACH (lane, &recorder->lanes)
		RS_TRY(rs_lane_start_working(lane,
					     lane == recorder->lanes.items ? nullptr : lane - 1));
	if (run->wall)
		RS_TRY(rs_wall_start(run->wall, &recorder->lanes.items[0].worker));
	recorder->started = true;
	return nullptr;
}

struct rs_error *rs_recorder_set_paused(struct rs_recorder *recorder, bool paused)
{
	if (!recorder->started || !(recorder->flags & (RS_RECORDER_PAUSED | RS_RECORDER_PAUSABLE)))
		return rs_error_invalid(
			"only a running recorder that was opened as pausable can pause");
	RS_TRY(rs_wall_set_paused(recorder->run.wall, paused));
	return switch_sampling(recorder, !paused);
}

int rs_recorder_fd(const struct rs_recorder *recorder)
{
	return recorder->run.over_fd;
}

struct rs_worker *rs_recorder_worker(const struct rs_recorder *recorder, size_t index)
{
	if (index < recorder->lanes.count)
		return &recorder->lanes.items[index].worker;
	struct rs_wall *wall = recorder->run.wall;
	return wall && index == recorder->lanes.count ? rs_wall_worker(wall) : nullptr;
}

static void stop_threads(struct rs_recorder *recorder)
{
	rs_wall_stop(recorder->run.wall);
	RS_VEC_EACH (lane, &recorder->lanes)
		rs_lane_stop(lane);
	RS_VEC_EACH (lane, &recorder->lanes)
		rs_lane_join(lane);
	rs_tracker_stop(&recorder->tracker);
}

static struct rs_recorder_account draw_up_account(const struct rs_recorder *recorder,
						  const struct rs_tally *tally)
{
	const struct rs_sizes *sizes = &recorder->run.plan.sizes;
	uint64_t kernel_ns =
		recorder->kernel_hidden ? rs_target_kernel_ns(&recorder->run.target) : 0;
	return (struct rs_recorder_account){
		.samples = tally->figures.samples,
		.lost = tally->figures.lost,
		.lost_tracking = tally->figures.lost_tracking,
		.throttled = tally->figures.throttled,
		.truncated_stacks = tally->figures.truncated_stacks,
		.shortened_stacks = tally->figures.shortened_stacks,
		.outgrown_stacks = tally->outgrown_stacks,
		.unseen_kernel_ns = kernel_ns - RS_MIN(kernel_ns, recorder->kernel_ns_before),
		.ring_bytes = sizes->ring,
		.stack_bytes = sizes->stack,
		.kernel_hidden = recorder->kernel_hidden,
		.rings_limited = sizes->limited,
		.reached_max_size = rs_run_is_full(&recorder->run),
	};
}

struct rs_error *rs_recorder_finish(struct rs_recorder *recorder, struct rs_recorder_account *ret)
{
	struct rs_run *run = &recorder->run;
	if (!recorder->started)
		return rs_error_invalid("the recorder is not running");
	recorder->started = false;
	rs_run_fail(run, rs_event_list_disable(run->plan.list));
	rs_run_fail(run, rs_wall_set_paused(run->wall, true));
	stop_threads(recorder);
	if (run->failed)
		return atomic_exchange(&run->error, nullptr);

	struct rs_tally tally = RS_EMPTY_TALLY;
	const struct rs_worker *worker;
	for (size_t i = 0; (worker = rs_recorder_worker(recorder, i)); i++)
		rs_tally_add(&tally, &worker->tally);
	uint64_t lost_margin = 0;
	RS_TRY(rs_loss_settle(recorder, &tally.figures, &lost_margin));
	struct rs_file_account figures = rs_tally_figures(&tally);
	rs_tally_add(&tally, &recorder->switched);
	struct rs_recorder_account account = draw_up_account(recorder, &tally);
	account.lost_margin = lost_margin;
	RS_TRY(rs_loss_find_unsampled(recorder, &account));
	rs_wall_account(run->wall, &account);
	if (run->sink->finish)
		RS_TRY(run->sink->finish(run->sink, &figures, nullptr, &account));
	if (ret)
		rs_opts_export(ret, &account);
	return nullptr;
}

void rs_recorder_close(struct rs_recorder *recorder)
{
	if (!recorder)
		return;
	stop_threads(recorder);
	RS_VEC_EACH (lane, &recorder->lanes)
		rs_lane_free(lane);
	rs_vec_free(&recorder->lanes);
	rs_wall_free(recorder->run.wall);
	rs_tracker_free(&recorder->tracker);
	rs_ring_set_free(recorder->rings);
	rs_layout_free(&recorder->layout);
	rs_run_free(&recorder->run);
	free(recorder);
}
