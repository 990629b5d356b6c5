// Maps all three kinds of ring, first per CPU and then per thread, and prints each hook call.
#include <ringside/ring.h>
#include <stdlib.h>

#include "example.h"

// What this program attaches to each ring.
struct label {
	char text[80];
};

static struct label describe(const struct rs_ring_slot *slot)
{
	static const char *const kinds[] = { "forward", "backward", "tracking" };
	struct label label;
	snprintf(label.text, sizeof(label.text), "%s index=%zu kind=%s cpu=%d tid=%d",
		 slot->per_cpu ? "per-cpu" : "per-thread", slot->index, kinds[slot->kind],
		 slot->cpu, slot->tid);
	return label;
}

static struct rs_error *announce(void *out, const struct rs_ring_slot *slot)
{
	struct label label = describe(slot);
	fprintf(out, "announce %s event=%s\n", label.text, rs_event_name(slot->event));
	return nullptr;
}

static struct rs_error *supply(void *out, const struct rs_ring_slot *slot, struct rs_ring **ret)
{
	struct label *label = malloc(sizeof(*label));
	if (!label)
		return rs_error_no_memory();
	*label = describe(slot);
	fprintf(out, "supply   %s\n", label->text);
	struct rs_error *error = rs_ring_new(slot, label, ret);
	if (error)
		free(label);
	return error;
}

static struct rs_error *map(void *out, struct rs_ring *ring)
{
	const struct label *label = rs_ring_state(ring);
	fprintf(out, "map      %s\n", label->text);
	return rs_ring_map(ring);
}

static void release(void *out, struct rs_ring *ring)
{
	struct label *label = rs_ring_state(ring);
	fprintf(out, "release  %s\n", label->text);
	free(label);
	rs_ring_free(ring);
}

static struct rs_error *map_on(const struct rs_cpus *cpus)
{
	RS_AUTO(rs_event_list) *list = nullptr;
	RS_TRY(rs_event_list_new(nullptr, &list));
	RS_TRY(rs_event_list_parse(list, "page-faults:u,task-clock/overwrite/u,dummy:u"));
	rs_event_set_tracking(rs_event_list_at(list, 2));
	RS_TRY(open_on_this_thread(list, cpus));

	const struct rs_ring_hooks hooks = {
		sizeof(hooks), stdout, announce, supply, map, release
	};
	const struct rs_ring_set_opts opts = { sizeof(opts), { 16384, 16384, 4096 }, &hooks };
	RS_AUTO(rs_ring_set) *rings = nullptr;
	return rs_ring_set_new(list, &opts, &rings);
}

static struct rs_error *map_both_ways(void)
{
	RS_AUTO(rs_cpus) *online = nullptr;
	RS_TRY(rs_cpus_online(&online));
	RS_TRY(map_on(online));
	return map_on(nullptr);
}

int main(void)
{
	return exit_status(map_both_ways());
}
