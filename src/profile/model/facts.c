#include "profile/model/facts.h"

#include "base/attr.h"
#include "base/buf.h"
#include "base/error.h"

static enum rs_state state_of(const struct rs_file_event *event)
{
	if (strcmp(event->name, "offcpu-time") == 0)
		return RS_STATE_BLOCKED;
	return strcmp(event->name, "runqueue-time") == 0 ? RS_STATE_RUNNABLE : RS_STATE_RUNNING;
}

static bool is_timer(const struct rs_file_event *event)
{
	return state_of(event) == RS_STATE_RUNNING && rs_counts_time(event->attr);
}

// Time off the CPU joins the timer, or else the first other kind of waiting.
static size_t find_wall_event(const struct rs_recording *input)
{
	const struct rs_file_header *header = input->header;
	size_t first_wait = SIZE_MAX;
	for (size_t i = 0; i < header->event_count; i++) {
		const struct rs_file_event *event = &header->events[i];
		if (!rs_filter_passes_event(input->filter, event->name))
			continue;
		if (is_timer(event))
			return i;
		if (state_of(event) != RS_STATE_RUNNING)
			first_wait = RS_MIN(first_wait, i);
	}
	return first_wait;
}

// The event that an earlier recording gave this name, unless it is `taken`; or else a new one.
static uint32_t claim_event(struct rs_profile_store *store, size_t earlier_count, bool *taken,
			    const struct rs_file_event *event)
{
	for (uint32_t i = 0; i < earlier_count; i++) {
		if (!taken[i] && strcmp(store->events.items[i].name, event->name) == 0) {
			taken[i] = true;
			return i;
		}
	}
	bool counts_time = is_timer(event) || state_of(event) != RS_STATE_RUNNING;
	struct rs_profile_event added = {
		.name = rs_arena_strdup(&store->arena, event->name),
		.unit = counts_time ? RS_UNIT_NANOSECONDS : RS_UNIT_COUNT,
	};
	return added.name && rs_vec_push(&store->events, added) ? (uint32_t)store->events.count - 1
								: RS_NONE;
}

static void join_groups(struct rs_profile_store *store, const struct rs_file_header *header,
			const struct rs_event_route *routes)
{
	for (size_t i = 0, group_end = 0; i < header->event_count; i++) {
		if (i >= group_end)
			group_end = i + header->events[i].group_size;
		else if (routes[i - 1].event != RS_NONE &&
			 routes[i].event == routes[i - 1].event + 1)
			store->events.items[routes[i].event].joins_previous = true;
	}
}

struct rs_error *rs_store_add_events(struct rs_profile_store *store,
				     const struct rs_recording *input,
				     struct rs_event_route *routes)
{
	const struct rs_file_header *header = input->header;
	size_t earlier_count = store->events.count;
	RS_AUTO_FREE bool *taken = calloc(earlier_count + 1, sizeof(*taken));
	RS_TRY_ALLOC(taken);
	size_t wall = find_wall_event(input);
	for (size_t i = 0; i < header->event_count; i++) {
		const struct rs_file_event *event = &header->events[i];
		routes[i] = (struct rs_event_route){ RS_NONE, state_of(event) };
		if (rs_filter_passes_event(input->filter, event->name) &&
		    (routes[i].state == RS_STATE_RUNNING || i == wall)) {
			routes[i].event = claim_event(store, earlier_count, taken, event);
			RS_TRY_ALLOC(routes[i].event != RS_NONE);
		}
	}
	for (size_t i = 0; i < header->event_count; i++) {
		if (!rs_filter_passes_event(input->filter, header->events[i].name))
			continue;
		if (routes[i].event == RS_NONE)
			routes[i].event = routes[wall].event;
		struct rs_profile_event *event = &store->events.items[routes[i].event];
		uint64_t fields = header->events[i].attr->sample_type;
		// The members of a group that is sampled through its leader show the leader's
		// chain.
		if (header->events[0].attr->sample_type & PERF_SAMPLE_READ)
			fields |= header->events[0].attr->sample_type;
		event->wall |= routes[i].state != RS_STATE_RUNNING;
		event->has_call_chains |=
			!!(fields & (PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_STACK_USER));
		event->has_branches |= !!(fields & PERF_SAMPLE_BRANCH_STACK);
		event->has_accesses |= !!(fields & RS_ACCESS_FIELDS);
	}
	join_groups(store, header, routes);
	store->profile.events = store->events.items;
	store->profile.event_count = store->events.count;
	return nullptr;
}

static struct rs_error *describe_first(struct rs_profile_store *store,
				       const struct rs_recording *input)
{
	const struct rs_file_header *header = input->header;
	RS_AUTO_BUF command = {};
	for (size_t i = 0; i < header->command_count; i++)
		rs_buf_printf(&command, "%s%s", i ? " " : "", header->command[i]);
	struct rs_profile *profile = &store->profile;
	profile->command = rs_arena_strdup(&store->arena, rs_buf_string(&command));
	profile->hostname = rs_arena_strdup(&store->arena, header->hostname);
	profile->trigger = "";
	const struct rs_file_snapshot *snapshot = rs_reader_snapshot(input->reader);
	if (snapshot) {
		profile->trigger_ns = snapshot->trigger_time;
		profile->trigger =
			rs_arena_copy(&store->arena, snapshot->trigger, sizeof(snapshot->trigger));
	}
	RS_TRY_ALLOC(!command.failed && profile->command && profile->hostname && profile->trigger);
	return nullptr;
}

struct rs_error *rs_store_add_facts(struct rs_profile_store *store,
				    const struct rs_recording *input)
{
	const struct rs_file_tally *tally = rs_reader_tally(input->reader);
	store->profile.lost += tally->lost;
	store->profile.damaged |= tally->damaged || input->has_unreadable;
	RS_VEC_EACH (loss, &input->losses)
		RS_TRY_ALLOC(rs_vec_push(&store->losses, *loss));
	return store->profile.hostname ? nullptr : describe_first(store, input);
}

static int order_losses(const void *first, const void *second)
{
	const struct rs_recording_loss *a = first;
	const struct rs_recording_loss *b = second;
	RS_ORDER_BY(time);
	RS_ORDER_BY(tid);
	RS_ORDER_BY(count);
	return 0;
}

// The kernel says only when it could write again. The loss began after that thread's last sample.
struct rs_error *rs_store_place_losses(struct rs_profile_store *store)
{
	struct rs_profile *profile = &store->profile;
	struct rs_profile_loss *losses =
		rs_store_table(store, store->losses.count, struct rs_profile_loss);
	RS_TRY_ALLOC(losses);
	profile->losses = losses;
	rs_vec_sort(&store->losses, order_losses);
	[[gnu::cleanup(rs_map_free)]] struct rs_map last_seen = {};
	size_t next = 0;
	RS_VEC_EACH (loss, &store->losses) {
		for (; next < profile->sample_count && profile->samples[next].time_ns < loss->time;
		     next++) {
			const struct rs_profile_sample *sample = &profile->samples[next];
			uint32_t tid = (uint32_t)profile->threads[sample->thread].tid;
			struct rs_map_entry *entry = rs_map_insert(&last_seen, tid);
			RS_TRY_ALLOC(entry);
			entry->value = sample->time_ns;
		}
		const struct rs_map_entry *seen = rs_map_find(&last_seen, (uint32_t)loss->tid);
		uint64_t start = next ? profile->samples[next - 1].time_ns : loss->time;
		losses[profile->loss_count++] =
			(struct rs_profile_loss){ seen ? seen->value : start, loss->time,
						  loss->count };
	}
	return nullptr;
}
