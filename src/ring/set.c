// The rings of an event list: which descriptor is mapped, and which are redirected to it.
#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>

#include "base/map.h"
#include "base/opts.h"
#include "event/event.h"
#include "ring/ring.h"

// The rings of one CPU or one thread.
struct place {
	struct rs_ring *rings[RS_RING_KINDS];
	// Copies of mapped descriptors whose thread was removed, for later threads to redirect to.
	int kept_fds[RS_RING_KINDS];
	uint64_t key;
};

struct rs_ring_set {
	struct rs_event_list *list;
	struct rs_ring_hooks hooks;
	size_t bytes[RS_RING_KINDS];
	RS_VEC(struct place) places;
	struct rs_map indices; // By key.
};

static struct rs_error *announce_nothing(void *context, const struct rs_ring_slot *slot)
{
	(void)context, (void)slot;
	return nullptr;
}

static struct rs_error *supply_plain(void *, const struct rs_ring_slot *slot, struct rs_ring **ret)
{
	return rs_ring_new(slot, nullptr, ret);
}

static struct rs_error *map_plain(void *, struct rs_ring *ring)
{
	return rs_ring_map(ring);
}

static void release_plain(void *, struct rs_ring *ring)
{
	rs_ring_free(ring);
}

static struct rs_error *take_options(struct rs_ring_set *set, const struct rs_ring_set_opts *given)
{
	static const size_t usual[RS_RING_KINDS] = { 256 * RS_KIB, 256 * RS_KIB, 64 * RS_KIB };
	struct rs_ring_set_opts opts;
	RS_TRY(rs_opts_import(&opts, given));
	for (int kind = 0; kind < RS_RING_KINDS; kind++)
		RS_TRY(rs_ring_round(opts.bytes[kind] ? opts.bytes[kind] : usual[kind],
				     &set->bytes[kind]));
	struct rs_ring_hooks *hooks = &set->hooks;
	RS_TRY(rs_opts_import(hooks, opts.hooks));
	hooks->announce = hooks->announce ? hooks->announce : announce_nothing;
	hooks->supply = hooks->supply ? hooks->supply : supply_plain;
	hooks->map = hooks->map ? hooks->map : map_plain;
	hooks->release = hooks->release ? hooks->release : release_plain;
	return nullptr;
}

static uint64_t key_of(int cpu, pid_t tid)
{
	return cpu == RS_ANY_CPU ? (uint32_t)tid : UINT64_C(1) << 32 | (uint32_t)cpu;
}

static struct rs_error *find_index(struct rs_ring_set *set, uint64_t key, size_t *ret)
{
	struct rs_map_entry *entry = rs_map_find(&set->indices, key);
	if (!entry) {
		RS_TRY_ALLOC(rs_vec_reserve(&set->places, 1));
		RS_TRY_ALLOC(entry = rs_map_insert(&set->indices, key));
		entry->value = set->places.count++;
		set->places.items[entry->value] =
			(struct place){ .kept_fds = { -1, -1, -1 }, .key = key };
	}
	*ret = entry->value;
	return nullptr;
}

// Indices go to threads in the order opened, and then to CPUs from the lowest up.
static struct rs_error *number_places(struct rs_ring_set *set)
{
	size_t index;
	RS_AUTO(rs_cpus) *cpus = nullptr;
	RS_VEC_EACH (event, &set->list->events) {
		if (rs_cpus_has((*event)->open_cpus, RS_ANY_CPU)) {
			RS_VEC_EACH (descriptor, &(*event)->descriptors)
				RS_TRY(find_index(set, key_of(RS_ANY_CPU, descriptor->tid),
						  &index));
		} else if ((*event)->descriptors.count) {
			RS_AUTO(rs_cpus) *earlier = RS_MOVE(cpus);
			RS_TRY(rs_cpus_union(earlier, (*event)->open_cpus, &cpus));
		}
	}
	for (size_t i = 0; i < rs_cpus_count(cpus); i++)
		RS_TRY(find_index(set, key_of(rs_cpus_at(cpus, i), RS_ALL_THREADS), &index));
	return nullptr;
}

static enum rs_ring_kind kind_of(const struct rs_event *event)
{
	if (event->attr.write_backward)
		return RS_RING_BACKWARD;
	return event->tracking ? RS_RING_TRACKING : RS_RING_FORWARD;
}

static struct rs_error *create_ring(struct rs_ring_set *set, size_t index, struct rs_event *event,
				    const struct rs_descriptor *descriptor)
{
	bool per_cpu = descriptor->cpu != RS_ANY_CPU;
	const struct rs_ring_slot slot = {
		.index = index,
		.bytes = set->bytes[kind_of(event)],
		.event = event,
		.kind = kind_of(event),
		.cpu = descriptor->cpu,
		.tid = per_cpu ? RS_ALL_THREADS : descriptor->tid,
		.fd = descriptor->fd,
		.per_cpu = per_cpu,
	};
	const struct rs_ring_hooks *hooks = &set->hooks;
	struct rs_ring *ring = nullptr;
	RS_TRY(hooks->announce(hooks->context, &slot));
	RS_TRY(hooks->supply(hooks->context, &slot, &ring));
	if (!ring)
		return rs_error_invalid("the supply hook gave no ring");
	struct rs_error *error = hooks->map(hooks->context, ring);
	if (!error && !ring->control)
		error = rs_error_invalid("the map hook left the ring unmapped");
	if (error)
		hooks->release(hooks->context, ring);
	else
		set->places.items[index].rings[slot.kind] = ring;
	return error;
}

static struct rs_error *connect(struct rs_ring_set *set, struct rs_event *event,
				const struct rs_descriptor *descriptor)
{
	if (descriptor->cpu == RS_ANY_CPU && event->attr.inherit)
		return rs_error_with_remedy(
			rs_error_invalid("%s follows children, so it cannot have a ring per thread",
					 event->name),
			"open it on each CPU, or without inherit");
	size_t index = 0;
	RS_TRY(find_index(set, key_of(descriptor->cpu, descriptor->tid), &index));
	struct rs_ring *const *ring = &set->places.items[index].rings[kind_of(event)];
	if (!*ring)
		RS_TRY(create_ring(set, index, event, descriptor));
	else if (ioctl(descriptor->fd, PERF_EVENT_IOC_SET_OUTPUT, (long)(*ring)->slot.fd))
		return rs_error_with_remedy(
			rs_error_os(errno, "%s cannot share a ring with %s", event->name,
				    (*ring)->slot.event->name),
			"events in one ring need the same clock, and at most one AUX source");
	return rs_ring_add_writer(*ring, descriptor);
}

// The first of the event's last descriptors that are on `tid`.
static size_t first_on_thread(const struct rs_event *event, pid_t tid)
{
	size_t first = event->descriptors.count;
	while (first && event->descriptors.items[first - 1].tid == tid)
		first--;
	return first;
}

// Connects every descriptor, or with `only` those of the thread added last. An AUX area can be
// mapped only through the event that fills it, so such events go first.
static struct rs_error *connect_all(struct rs_ring_set *set, const pid_t *only)
{
	for (int with_aux = 1; with_aux >= 0; with_aux--)
		RS_VEC_EACH (each, &set->list->events) {
			struct rs_event *event = *each;
			if (rs_event_has_aux(event) != with_aux)
				continue;
			for (size_t i = only ? first_on_thread(event, *only) : 0;
			     i < event->descriptors.count; i++)
				RS_TRY(connect(set, event, &event->descriptors.items[i]));
		}
	return nullptr;
}

static void release_places(struct rs_ring_set *set, size_t keep)
{
	while (set->places.count > keep) {
		struct place *place = &set->places.items[--set->places.count];
		for (int kind = RS_RING_KINDS; kind--;) {
			if (place->rings[kind])
				set->hooks.release(set->hooks.context, place->rings[kind]);
			rs_drop_fd(&place->kept_fds[kind]);
		}
		rs_map_remove(&set->indices, place->key);
	}
}

struct rs_error *rs_ring_set_new(struct rs_event_list *list, const struct rs_ring_set_opts *opts,
				 struct rs_ring_set **ret)
{
	if (!list->is_open)
		return rs_error_invalid("events must be open to be mapped");
	RS_AUTO(rs_ring_set) *set = calloc(1, sizeof(*set));
	RS_TRY_ALLOC(set);
	set->list = list;
	RS_TRY(take_options(set, opts));
	RS_TRY(number_places(set));
	RS_TRY(connect_all(set, nullptr));
	*ret = RS_MOVE(set);
	return nullptr;
}

// Removing a mapping also detaches every event that was redirected to it.
void rs_ring_set_free(struct rs_ring_set *set)
{
	if (!set)
		return;
	release_places(set, 0);
	rs_vec_free(&set->places);
	rs_map_free(&set->indices);
	free(set);
}

size_t rs_ring_set_count(const struct rs_ring_set *set)
{
	return set->places.count;
}

struct rs_ring *rs_ring_set_at(const struct rs_ring_set *set, size_t index, enum rs_ring_kind kind)
{
	return index < set->places.count ? set->places.items[index].rings[kind] : nullptr;
}

struct rs_error *rs_ring_set_add_thread(struct rs_ring_set *set, pid_t tid)
{
	size_t before = set->places.count;
	// The id may be that of an ended thread, whose rings the kernel will not share.
	rs_map_remove(&set->indices, key_of(RS_ANY_CPU, tid));
	RS_TRY(rs_event_list_add_thread(set->list, tid));
	struct rs_error *error = connect_all(set, &tid);
	if (!error)
		error = rs_event_list_start_thread(set->list, tid);
	if (error) {
		release_places(set, before);
		rs_ring_set_remove_thread(set, tid);
	}
	return error;
}

static bool is_mapped_through(const struct rs_ring *ring, pid_t tid)
{
	RS_VEC_EACH (descriptor, &ring->slot.event->descriptors)
		if (descriptor->fd == ring->slot.fd)
			return descriptor->tid == tid;
	return false;
}

void rs_ring_set_remove_thread(struct rs_ring_set *set, pid_t tid)
{
	if (tid == RS_ALL_THREADS)
		return;
	RS_VEC_EACH (place, &set->places)
		for (int kind = 0; kind < RS_RING_KINDS; kind++) {
			struct rs_ring *ring = place->rings[kind];
			if (!ring || (!ring->slot.per_cpu && ring->slot.tid != tid))
				continue;
			rs_ring_forget_thread(ring, tid);
			if (!ring->slot.per_cpu)
				ring->slot.fd = -1;
			else if (place->kept_fds[kind] < 0 && is_mapped_through(ring, tid))
				ring->slot.fd = place->kept_fds[kind] =
					fcntl(ring->slot.fd, F_DUPFD_CLOEXEC, 0);
		}
	rs_event_list_remove_thread(set->list, tid);
}
