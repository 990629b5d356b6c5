#include "record/collector.h"

#include <sys/prctl.h>

#include "base/error.h"
#include "record/aux_trace.h"

enum {
	// Leaves the worker most of the quarter of a second that a kill may cost.
	HANDOVER_MS = 80,
	HURRIED_MS = 8,
	HURRY_LASTS_MS = 200,
	FULL_LOAD = 256 * RS_KIB,
	FULL_LOAD_OF_STACKS = RS_MIB,
	SHORT_STACK = 4096,
	SHORTEST_STACK = 256,
};

struct rs_error *rs_collector_init(struct rs_collector *collector, struct rs_run *run,
				   struct rs_backlog *backlog)
{
	*collector = (struct rs_collector){
		.run = run,
		.backlog = backlog,
		.stop_fd = -1,
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.chase = RS_NO_CHASE,
	};
	RS_TRY(rs_doorbell_open(&collector->stop_fd));
	RS_TRY(rs_poller_new(&collector->poller));
	return rs_poller_add_fd(collector->poller, collector->stop_fd);
}

void rs_collector_free(struct rs_collector *collector)
{
	if (collector->load)
		rs_backlog_put(collector->backlog, collector->load);
	rs_poller_free(collector->poller);
	rs_drop_fd(&collector->stop_fd);
	rs_vec_free(&collector->errands);
	rs_vec_free(&collector->rings);
	rs_buf_free(&collector->tracking);
}

struct rs_error *rs_collector_add_ring(struct rs_collector *collector, struct rs_ring *ring)
{
	RS_TRY_ALLOC(rs_vec_push(&collector->rings, ring));
	return rs_poller_add_ring(collector->poller, ring);
}

static size_t backlog_limit(const struct rs_collector *collector)
{
	return collector->run->plan.demand.bursty ? 256 * RS_MIB : 32 * RS_MIB;
}

// Past its limit the backlog takes nothing more, and the kernel counts what the rings drop.
static bool is_swamped(const struct rs_collector *collector)
{
	return collector->backlog->bytes >= backlog_limit(collector);
}

// Long before that, samples give up their depth: they then take less room and less work.
static uint32_t stack_limit(const struct rs_collector *collector)
{
	size_t waiting = collector->backlog->bytes;
	size_t limit = backlog_limit(collector);
	if (waiting < limit / 2)
		return UINT32_MAX;
	return waiting < limit / 4 * 3 ? SHORT_STACK : SHORTEST_STACK;
}

void rs_copy_records(const struct rs_batch *batch, struct rs_buf *into)
{
	struct iovec spans[2];
	int count = rs_batch_spans(batch, batch->at, batch->end, spans);
	for (int i = 0; i < count; i++)
		rs_buf_add(into, spans[i].iov_base, spans[i].iov_len);
}

// Leaves out the part of the stack copy that the kernel did not fill, which is most of it, and
// which may hold another process's bytes.
static void copy_sample(struct rs_collector *collector, const struct rs_channel *channel,
			const struct perf_event_header *record)
{
	struct rs_load *load = collector->load;
	struct rs_sample sample;
	if (!channel->copies_stack || !rs_sample_decode(channel->attr, record, &sample)) {
		rs_buf_add(&load->records, record, record->size);
		return;
	}
	struct rs_errand errand;
	if (sample.stack_size <= load->stack_limit &&
	    rs_chase_spot(&collector->chase, channel->attr, &sample, &errand)) {
		errand.place = load->records.size;
		load->sequels.failed |= !rs_vec_push(&collector->errands, errand);
	}
	sample.stack_size = RS_MIN(sample.stack_size, load->stack_limit);
	char *room = rs_buf_room(&load->records, record->size);
	if (room)
		load->records.size += rs_sample_encode(channel->attr, &sample, room, record->size);
}

static void copy_batch(struct rs_collector *collector, struct rs_batch *batch)
{
	const struct rs_plan *plan = &collector->run->plan;
	struct rs_load *load = collector->load;
	if (!plan->demand.copies_stacks && !plan->shares_rings) {
		rs_copy_records(batch, &load->records);
		return;
	}
	for (const struct perf_event_header *record; (record = rs_batch_next(batch));) {
		if (record->type == PERF_RECORD_SAMPLE) {
			copy_sample(collector, rs_plan_channel(plan, record), record);
			continue;
		}
		bool is_tracking = rs_processes_wants(record->type);
		if (!is_tracking)
			rs_buf_add(&load->records, record, record->size);
		if (plan->shares_rings && (is_tracking || record->type == PERF_RECORD_LOST))
			rs_buf_add(&collector->tracking, record, record->size);
	}
}

static struct rs_error *read_backward_ring(struct rs_collector *collector, struct rs_ring *ring)
{
	struct rs_batch batch;
	bool overwritten;
	RS_TRY(rs_ring_snapshot(ring, true, &batch, &overwritten));
	struct rs_batch bookmark = batch;
	const struct perf_event_header *oldest = overwritten ? rs_batch_next(&bookmark) : nullptr;
	uint64_t time = oldest ? rs_record_time(collector->run->plan.side_attr, oldest) : 0;
	collector->whole_since = RS_MAX(collector->whole_since, time);
	copy_batch(collector, &batch);
	return nullptr;
}

static struct rs_error *read_ring(struct rs_collector *collector, struct rs_ring *ring,
				  bool takes_all)
{
	if (rs_ring_slot(ring)->kind == RS_RING_BACKWARD)
		return takes_all ? read_backward_ring(collector, ring) : nullptr;
	struct rs_batch batch;
	rs_ring_read(ring, &batch);
	copy_batch(collector, &batch);
	rs_ring_release(ring, batch.end);
	if (collector->run->plan.has_aux)
		rs_aux_trace_copy(ring, &collector->load->aux);
	return rs_ring_check(ring);
}

static struct rs_error *read_rings(struct rs_collector *collector, bool takes_all)
{
	if (!collector->load) {
		RS_TRY_ALLOC(collector->load = rs_backlog_spare(collector->backlog));
		collector->load->stack_limit = stack_limit(collector);
	}
	if (is_swamped(collector) && !takes_all)
		return nullptr;
	uint64_t round = collector->run->round;
	RS_VEC_EACH (ring, &collector->rings)
		RS_TRY(read_ring(collector, *ring, takes_all));
	collector->drained_round = round;
	RS_TRY(rs_buf_check(&collector->load->aux));
	RS_TRY(rs_buf_check(&collector->load->sequels));
	return rs_buf_check(&collector->load->records);
}

static bool is_load_full(const struct rs_collector *collector)
{
	return rs_load_size(collector->load) >=
	       (collector->run->plan.demand.copies_stacks ? FULL_LOAD_OF_STACKS : FULL_LOAD);
}

static void hand_over(struct rs_collector *collector)
{
	collector->load->round = collector->drained_round;
	if (rs_load_size(collector->load))
		collector->load->pass = rs_run_request_pass(collector->run);
	rs_backlog_put(collector->backlog, RS_MOVE(collector->load));
	collector->errands.count = 0;
	collector->handovers++;
}

static struct rs_error *drain(struct rs_collector *collector, bool is_due, bool takes_all)
{
	RS_LOCKED(&collector->lock);
	RS_TRY(read_rings(collector, takes_all));
	if (is_due || takes_all || is_load_full(collector))
		hand_over(collector);
	return nullptr;
}

struct rs_error *rs_collector_hand_over_all(struct rs_collector *collector, uint64_t *whole_since)
{
	RS_TRY(drain(collector, true, true));
	RS_LOCKED(&collector->lock);
	*whole_since = RS_MAX(*whole_since, collector->whole_since);
	return nullptr;
}

struct rs_error *rs_collector_take_tracking(struct rs_collector *collector, struct rs_buf *into)
{
	RS_LOCKED(&collector->lock);
	RS_TRY(read_rings(collector, false));
	rs_buf_add(into, collector->tracking.bytes, collector->tracking.size);
	collector->tracking.size = 0;
	return rs_buf_check(&collector->tracking);
}

static uint64_t now_ms(void)
{
	return rs_clock_ns(CLOCK_MONOTONIC) / RS_NS_PER_MS;
}

static struct rs_error *collect(struct rs_collector *collector)
{
	struct rs_run *run = collector->run;
	bool awaits_end = run->target.kind == RS_TARGET_RUNNING;
	uint64_t now = now_ms();
	uint64_t due = now + HURRIED_MS;
	uint64_t calm_from = 0;
	bool sleeps = true;
	RS_VEC_EACH (ring, &collector->rings)
		sleeps &= rs_ring_slot(*ring)->kind == RS_RING_BACKWARD;
	while (!run->failed) {
		RS_TRY(rs_poller_wait(collector->poller, sleeps ? -1 : (int)(due - now)));
		if (rs_poller_is_ready(collector->poller, collector->stop_fd))
			return drain(collector, true, true);
		now = now_ms();
		RS_TRY(drain(collector, now >= due, false));
		if (atomic_exchange(&collector->hurried, false) || is_swamped(collector))
			calm_from = now + HURRY_LASTS_MS;
		if (now >= due)
			due = now + (now < calm_from ? HURRIED_MS : HANDOVER_MS);
		if (awaits_end && !rs_poller_live(collector->poller)) {
			awaits_end = false;
			if (--run->live_lanes == 0)
				rs_run_end(run);
		}
	}
	return nullptr;
}

void rs_collector_run(struct rs_collector *collector)
{
	rs_take_priority();
	rs_run_fail(collector->run, collect(collector));
}

static struct rs_error *take_errands(struct rs_collector *collector, rs_errands *errands,
				     uint64_t *handovers)
{
	RS_LOCKED(&collector->lock);
	RS_TRY(read_rings(collector, false));
	rs_errands emptied = { errands->items, .capacity = errands->capacity };
	*errands = collector->errands;
	collector->errands = emptied;
	*handovers = collector->handovers;
	return nullptr;
}

static struct rs_error *chase(struct rs_collector *collector)
{
	RS_AUTO_VEC rs_errands errands = {};
	RS_AUTO_BUF sequels = {};
	while (rs_chase_wait(&collector->chase)) {
		uint64_t handovers;
		RS_TRY(take_errands(collector, &errands, &handovers));
		sequels.size = 0;
		RS_VEC_EACH (errand, &errands)
			rs_errand_run(errand, &sequels);
		RS_TRY(rs_buf_check(&sequels));
		RS_LOCKED(&collector->lock);
		if (!sequels.size || handovers != collector->handovers)
			continue;
		rs_buf_add(&collector->load->sequels, sequels.bytes, sequels.size);
		RS_TRY(rs_buf_check(&collector->load->sequels));
		if (is_load_full(collector))
			hand_over(collector);
	}
	return nullptr;
}

void rs_collector_chase(struct rs_collector *collector)
{
	rs_take_priority();
	prctl(PR_SET_TIMERSLACK, 1);
	rs_run_fail(collector->run, chase(collector));
}
