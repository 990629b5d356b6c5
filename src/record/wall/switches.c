#include "record/wall/switches.h"

#include <errno.h>

#include "base/error.h"
#include "record/wall/proc.h"

// A switch takes 88 bytes of its ring, so this lasts half a second at 100,000 a second.
enum { SWITCH_RING = 4 * RS_MIB, SMALLEST_RING = 16 * RS_KIB, ALL_SWITCH_RINGS = 64 * RS_MIB };

static struct perf_event_attr switch_attr(const struct rs_plan *plan,
					  const struct rs_target *target)
{
	return (struct perf_event_attr){
		.size = sizeof(struct perf_event_attr),
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_CONTEXT_SWITCHES,
		.sample_period = 1,
		.sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_TIME,
		.inherit = target->inherits,
		.enable_on_exec = target->kind == RS_TARGET_CHILD,
		.use_clockid = 1,
		.clockid = plan->side_attr->clockid,
		.disabled = 1,
		.sample_id_all = 1,
		.watermark = 1,
		.exclude_hv = 1,
	};
}

static struct rs_error *add_place_event(struct rs_switches *switches, struct perf_event_attr attr,
					bool sees_kernel, uint64_t ring)
{
	attr.context_switch = attr.task = attr.comm = attr.comm_exec = 1;
	attr.wakeup_watermark = (uint32_t)(ring / 8);
	attr.sample_type |= PERF_SAMPLE_REGS_USER;
	attr.sample_regs_user = RS_PLACE_REGISTERS;
	// A switch happens in the kernel, so without it only the records come.
	attr.exclude_kernel = !sees_kernel;
	struct rs_event *event;
	RS_TRY(rs_event_list_add(switches->list, &attr, "context-switches", &event));
	rs_event_set_tracking(event);
	switches->place_attr = rs_event_attr(event);
	return nullptr;
}

static struct rs_error *add_stack_event(struct rs_switches *switches, struct perf_event_attr attr,
					const struct rs_sizes *sizes)
{
	attr.wakeup_watermark = (uint32_t)(sizes->ring / 4);
	attr.sample_type |= PERF_SAMPLE_IP | PERF_SAMPLE_CALLCHAIN;
	if (sizes->stack)
		rs_ask_for_stack_copy(&attr);
	attr.sample_stack_user = sizes->stack;
	struct rs_event *event;
	RS_TRY(rs_event_list_add(switches->list, &attr, "context-switches", &event));
	switches->stack_attr = rs_event_attr(event);
	return nullptr;
}

static struct rs_error *open_within(struct rs_switches *switches, const struct rs_plan *plan,
				    const struct rs_target *target,
				    const struct rs_recorder_opts *opts, bool sees_kernel,
				    struct rs_demand demand)
{
	uint64_t for_switches = RS_MIN(demand.allowance / (sees_kernel ? 4 : 1), ALL_SWITCH_RINGS);
	uint64_t ring = SWITCH_RING;
	while (ring > SMALLEST_RING && ring * demand.sample_rings > for_switches)
		ring /= 2;
	demand.allowance -= for_switches;
	struct rs_sizes sizes = {};
	RS_TRY(rs_event_list_new(nullptr, &switches->list));
	RS_TRY(add_place_event(switches, switch_attr(plan, target), sees_kernel, ring));
	if (sees_kernel) {
		RS_TRY(rs_sizes_choose(&demand, &sizes));
		RS_TRY(add_stack_event(switches, switch_attr(plan, target), &sizes));
	}
	RS_TRY(rs_target_open(target, opts->cgroup, switches->list));
	struct rs_ring_set_opts ring_opts = {
		.size = sizeof(ring_opts),
		.bytes = { [RS_RING_FORWARD] = sizes.ring, [RS_RING_TRACKING] = ring },
	};
	return rs_ring_set_new(switches->list, &ring_opts, &switches->rings);
}

struct rs_error *rs_switches_open(struct rs_switches *switches, const struct rs_plan *plan,
				  struct rs_target *target, const struct rs_recorder_opts *opts,
				  const struct rs_machine *machine)
{
	struct rs_demand demand = {
		.allowance = machine->locked_bytes / RS_WALL_SHARE,
		.sample_rings = target->per_thread ? rs_threads_count(target->threads)
						   : rs_cpus_count(target->cpus),
		.bursty = true,
		.copies_stacks = opts->call_graph < RS_CALL_GRAPH_FP,
		.stack_bytes =
			(uint32_t)RS_MIN(rs_align_up(opts->stack_bytes, 8), RS_LARGEST_STACK_COPY),
	};
	// Only a refusal tells how much of the allowance the user's other profilers have taken.
	for (;; demand.allowance = RS_MIN(demand.allowance, ALL_SWITCH_RINGS) / 2) {
		RS_AUTO(rs_error) *refusal =
			open_within(switches, plan, target, opts, machine->sees_kernel, demand);
		if (!refusal)
			return rs_target_catch_up(target, opts, switches->rings);
		if (rs_error_errno(refusal) != EPERM || demand.allowance < SMALLEST_RING)
			return rs_error_with_context(RS_MOVE(refusal), "cannot follow waits");
		rs_switches_free(switches);
	}
}

void rs_switches_free(struct rs_switches *switches)
{
	rs_ring_set_free(switches->rings);
	rs_event_list_free(switches->list);
	rs_vec_free(&switches->batches);
	rs_vec_free(&switches->turns);
	*switches = (struct rs_switches){};
}

static enum rs_turn_kind direction_of(const struct perf_event_header *record)
{
	if (!(record->misc & PERF_RECORD_MISC_SWITCH_OUT))
		return RS_TURN_IN;
	return record->misc & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT ? RS_TURN_PREEMPTED
								  : RS_TURN_BLOCKED;
}

// The turn's tid stays 0, like the idle task's, if the record is of no interest.
static bool decode_turn(const struct perf_event_attr *attr, const struct perf_event_header *header,
			struct rs_turn *turn, uint64_t *lost)
{
	*turn = (struct rs_turn){ .record = header };
	if (header->type == PERF_RECORD_SAMPLE) {
		struct rs_sample sample;
		if (!rs_sample_decode(attr, header, &sample))
			return false;
		*turn = (struct rs_turn){ sample.time, header, sample.pid, sample.tid,
					  attr->context_switch ? RS_TURN_PLACE : RS_TURN_STACK };
		return true;
	}
	struct rs_record record;
	if (!rs_record_decode(attr, header, &record))
		return false;
	uint64_t time = record.trailer.time;
	if (record.type == PERF_RECORD_SWITCH || record.type == PERF_RECORD_SWITCH_CPU_WIDE)
		*turn = (struct rs_turn){ time, header, record.trailer.pid, record.trailer.tid,
					  direction_of(header) };
	else if (record.type == PERF_RECORD_FORK || record.type == PERF_RECORD_EXIT)
		*turn = (struct rs_turn){ time, header, record.task.pid, record.task.tid,
					  record.type == PERF_RECORD_FORK ? RS_TURN_BORN
									  : RS_TURN_EXITED };
	else if (record.type == PERF_RECORD_COMM && header->misc & PERF_RECORD_MISC_COMM_EXEC)
		*turn = (struct rs_turn){ time, header, record.trailer.pid, record.trailer.tid,
					  RS_TURN_EXECUTED };
	else if (record.type == PERF_RECORD_LOST && attr->context_switch)
		*lost += record.lost.count;
	return true;
}

static struct rs_error *read_ring(struct rs_switches *switches, struct rs_ring *ring,
				  const struct perf_event_attr *attr, uint64_t horizon)
{
	struct rs_batch batch;
	rs_ring_read(ring, &batch);
	struct rs_batch ahead = batch;
	for (const struct perf_event_header *record; (record = rs_batch_next(&ahead));) {
		struct rs_turn turn;
		if (!decode_turn(attr, record, &turn, &switches->lost))
			return rs_error_corrupt("the kernel wrote a switch that lacks some fields");
		if (turn.time > horizon)
			break;
		batch.at = ahead.at;
		if (turn.tid > 0)
			RS_TRY_ALLOC(rs_vec_push(&switches->turns, turn));
	}
	RS_TRY_ALLOC(rs_vec_push(&switches->batches, batch));
	return rs_ring_check(ring);
}

static int by_thread_and_time(const void *first, const void *second)
{
	const struct rs_turn *a = first;
	const struct rs_turn *b = second;
	if (a->tid != b->tid)
		return RS_COMPARE(a->tid, b->tid);
	return a->time != b->time ? RS_COMPARE(a->time, b->time) : RS_COMPARE(a->kind, b->kind);
}

struct rs_error *rs_switches_read(struct rs_switches *switches, uint64_t horizon)
{
	switches->turns.count = switches->batches.count = 0;
	for (size_t i = 0; i < rs_ring_set_count(switches->rings); i++) {
		struct rs_ring *places = rs_ring_set_at(switches->rings, i, RS_RING_TRACKING);
		struct rs_ring *stacks = rs_ring_set_at(switches->rings, i, RS_RING_FORWARD);
		if (places)
			RS_TRY(read_ring(switches, places, switches->place_attr, horizon));
		if (stacks)
			RS_TRY(read_ring(switches, stacks, switches->stack_attr, horizon));
	}
	rs_vec_sort(&switches->turns, by_thread_and_time);
	return nullptr;
}

void rs_switches_release(struct rs_switches *switches)
{
	RS_VEC_EACH (batch, &switches->batches)
		rs_ring_release(batch->ring, batch->at);
}
