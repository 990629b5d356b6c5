#include "record/flight/probes.h"

#include <inttypes.h>

#include "base/buf.h"
#include "base/error.h"
#include "base/thread.h"
#include "record/collector.h"
#include "record/flight/calls.h"
#include "record/flight/mend.h"
#include "record/ordering.h"

enum role { ROLE_HIT, ROLE_ENTRY, ROLE_RETURN };

struct probe {
	enum role role;
	uint64_t limit_ns;
};

// A hit, or the return from a slow call.
struct firing {
	uint64_t time, taken_ns;
	int32_t tid;
	uint32_t index; // Of the event that names it.
};

struct rs_probes {
	const struct rs_triggers *triggers;
	const struct rs_listener *listener;
	struct rs_event_list *list;
	RS_VEC(struct probe) probes; // As in the list, where a return follows its entry.
	struct rs_map indexes;       // From an id.
	struct rs_ring_set *rings;
	bool times_calls;

	pthread_mutex_t lock; // Guards the rest.
	struct rs_buf pending;
	struct rs_calls calls;
	// Of a storm in one catching up, the first and the last are enough to span the window.
	uint64_t firings;
	struct firing last;
	bool has_warned;
};

void rs_follow_target(struct rs_event *event, const struct rs_target *target, clockid_t clock)
{
	struct perf_event_attr *attr = rs_event_attr(event);
	attr->inherit = target->inherits;
	attr->disabled = attr->enable_on_exec = target->kind == RS_TARGET_CHILD;
	attr->use_clockid = 1;
	attr->clockid = clock;
	rs_event_set_cpus(event, target->per_thread ? nullptr : target->cpus);
}

static struct rs_error *add_probes(struct rs_probes *probes, const struct rs_target *target,
				   const char *text, struct probe probe)
{
	RS_TRY(rs_event_list_parse(probes->list, text));
	for (struct rs_event *event;
	     (event = rs_event_list_at(probes->list, probes->probes.count));) {
		struct perf_event_attr *attr = rs_event_attr(event);
		rs_follow_target(event, target, probes->triggers->clock);
		if (!rs_event_terms(event)->has_rate)
			attr->sample_period = 1;
		attr->sample_type = PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_TID | PERF_SAMPLE_TIME;
		attr->sample_id_all = 1;
		// Waking for each call of a busy function would cost the target more than the
		// probe.
		attr->wakeup_events = probe.role == ROLE_HIT;
		if (probes->times_calls)
			rs_calls_ask_for_fields(attr, probe.role == ROLE_ENTRY);
		RS_TRY_ALLOC(rs_vec_push(&probes->probes, probe));
	}
	return nullptr;
}

static struct rs_error *parse(struct rs_probes *probes, const struct rs_flight_opts *opts,
			      const struct rs_target *target)
{
	struct rs_event_list_opts list_opts = { .size = sizeof(list_opts),
						.listener = probes->listener,
						.locate = rs_function_offset };
	RS_TRY(rs_event_list_new(&list_opts, &probes->list));
	for (size_t i = 0; i < opts->event_count; i++) {
		RS_TRY(add_probes(probes, target, opts->events[i].text,
				  (struct probe){ ROLE_HIT }));
		if (opts->events[i].filter)
			RS_TRY(rs_event_list_filter(probes->list, opts->events[i].filter));
	}
	for (size_t i = 0; i < opts->slow_call_count; i++) {
		const struct rs_slow_call *call = &opts->slow_calls[i];
		RS_AUTO_BUF text = {};
		rs_buf_printf(&text, "%s%%return", call->function);
		RS_TRY(rs_buf_check(&text));
		RS_TRY(add_probes(probes, target, call->function, (struct probe){ ROLE_ENTRY }));
		RS_TRY(add_probes(probes, target, rs_buf_string(&text),
				  (struct probe){ ROLE_RETURN, call->limit_ns }));
	}
	return nullptr;
}

struct rs_error *rs_probes_open(const struct rs_flight_opts *opts, const struct rs_target *target,
				const struct rs_triggers *triggers, struct rs_probes **ret)
{
	if (!opts->event_count && !opts->slow_call_count)
		return nullptr;
	RS_AUTO(rs_probes) *probes = malloc(sizeof(*probes));
	RS_TRY_ALLOC(probes);
	*probes = (struct rs_probes){ .triggers = triggers,
				      .listener = opts->recorder->listener,
				      .times_calls = opts->slow_call_count > 0,
				      .lock = PTHREAD_MUTEX_INITIALIZER };
	RS_TRY(parse(probes, opts, target));
	RS_TRY(rs_target_open(target, opts->recorder->cgroup, probes->list));
	RS_TRY(rs_map_origins(probes->list, &probes->indexes));
	struct rs_ring_set_opts ring_opts = {
		.size = sizeof(ring_opts),
		.bytes = { [RS_RING_FORWARD] = opts->slow_call_count ? 2 * RS_MIB : 32 * RS_KIB },
	};
	RS_TRY(rs_ring_set_new(probes->list, &ring_opts, &probes->rings));
	*ret = RS_MOVE(probes);
	return nullptr;
}

void rs_probes_free(struct rs_probes *probes)
{
	if (!probes)
		return;
	rs_ring_set_free(probes->rings);
	rs_event_list_free(probes->list);
	rs_vec_free(&probes->probes);
	rs_map_free(&probes->indexes);
	rs_buf_free(&probes->pending);
	rs_calls_clear(&probes->calls);
	free(probes);
}

struct rs_error *rs_probes_add_to_poller(struct rs_probes *probes, struct rs_poller *poller)
{
	for (size_t i = 0; i < rs_ring_set_count(probes->rings); i++) {
		struct rs_ring *ring = rs_ring_set_at(probes->rings, i, RS_RING_FORWARD);
		if (ring)
			RS_TRY(rs_poller_add_ring(poller, ring));
	}
	return nullptr;
}

static void take_loss(struct rs_probes *probes)
{
	if (probes->calls.entry_times.slots && !probes->has_warned) {
		probes->has_warned = true;
		rs_warn(probes->listener,
			rs_error_with_remedy(rs_error_unsupported("some calls could not be timed"),
					     "watch a function that is called less often"));
	}
	rs_calls_clear(&probes->calls);
}

static void fire(const struct rs_probes *probes, const struct firing *firing)
{
	const char *name = rs_event_name(rs_event_list_at(probes->list, firing->index));
	if (firing->taken_ns)
		rs_triggers_fire(probes->triggers, RS_TRIGGER_AUTOMATIC, firing->time,
				 "%s took %.1f ms in thread %" PRId32, name,
				 (double)firing->taken_ns / RS_NS_PER_MS, firing->tid);
	else
		rs_triggers_fire(probes->triggers, RS_TRIGGER_AUTOMATIC, firing->time,
				 "%s in thread %" PRId32, name, firing->tid);
}

static struct rs_error *take(void *context, const struct perf_event_header *record)
{
	struct rs_probes *probes = context;
	if (record->type == PERF_RECORD_LOST)
		take_loss(probes);
	if (record->type != PERF_RECORD_SAMPLE)
		return nullptr;
	// PERF_SAMPLE_IDENTIFIER comes first.
	const struct rs_map_entry *origin =
		rs_map_find(&probes->indexes, *(const uint64_t *)(record + 1));
	uint32_t index = origin ? (uint32_t)origin->value : 0;
	const struct probe *probe = &probes->probes.items[index];
	struct rs_event *event = rs_event_list_at(probes->list, index);
	struct rs_sample sample;
	if (!rs_sample_decode(rs_event_attr(event), record, &sample))
		return rs_error_corrupt("the kernel wrote a sample that lacks some of its fields");
	if (probe->role == ROLE_ENTRY)
		return rs_calls_enter(&probes->calls, index, &sample);

	struct firing firing = { .time = sample.time, .tid = sample.tid, .index = index };
	if (probe->role == ROLE_HIT) {
		RS_TRY(rs_calls_pass(&probes->calls, &sample));
	} else {
		firing.taken_ns = rs_calls_return(&probes->calls, --firing.index, &sample);
		if (firing.taken_ns <= probe->limit_ns)
			return nullptr;
	}
	probes->last = firing;
	if (!probes->firings++)
		fire(probes, &firing);
	return nullptr;
}

struct rs_error *rs_probes_catch_up(struct rs_probes *probes)
{
	RS_LOCKED(&probes->lock);
	// A return from before now has its entry in some ring by now, too. Later ones wait.
	uint64_t horizon = rs_clock_ns(probes->triggers->clock);
	for (size_t i = 0; i < rs_ring_set_count(probes->rings); i++) {
		struct rs_ring *ring = rs_ring_set_at(probes->rings, i, RS_RING_FORWARD);
		struct rs_batch batch;
		if (!ring)
			continue;
		rs_ring_read(ring, &batch);
		rs_copy_records(&batch, &probes->pending);
		rs_ring_release(ring, batch.end);
	}
	probes->firings = 0;
	RS_TRY(rs_visit_in_time_order(&probes->pending,
				      rs_event_attr(rs_event_list_at(probes->list, 0)), horizon,
				      take, probes));
	if (probes->firings > 1)
		fire(probes, &probes->last);
	return nullptr;
}

void rs_probes_mend_stack(struct rs_probes *probes, struct rs_process_view *view,
			  struct rs_sample *sample)
{
	RS_LOCKED(&probes->lock);
	rs_mend_sample(&probes->calls.entries, view, sample);
}
