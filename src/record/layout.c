#include "record/layout.h"

#include <string.h>

#include "base/error.h"

// One thread unwinds some 100,000 samples a second, so by default it serves several CPUs.
enum { CPUS_PER_SEAT = 8 };

static const struct rs_seat *seat_of(const struct rs_layout *layout, int cpu)
{
	RS_VEC_EACH (seat, &layout->seats)
		if (rs_cpus_has(seat->cpus, cpu))
			return seat;
	return nullptr;
}

// Adds a seat for those of `watched` that are recorded, if any are.
static struct rs_error *add_seat(struct rs_layout *layout, const struct rs_cpus *recorded,
				 const struct rs_cpus *watched, const struct rs_cpus *affinity)
{
	RS_AUTO(rs_cpus) *cpus = nullptr;
	RS_TRY(rs_cpus_intersect(recorded, watched, &cpus));
	if (!rs_cpus_count(cpus))
		return nullptr;
	for (size_t i = 0; i < rs_cpus_count(cpus); i++)
		if (seat_of(layout, rs_cpus_at(cpus, i)))
			return rs_error_invalid("CPU %d is given to two threads",
						rs_cpus_at(cpus, i));
	RS_TRY_ALLOC(rs_vec_reserve(&layout->seats, 1));
	layout->seats.items[layout->seats.count++] =
		(struct rs_seat){ RS_MOVE(cpus), affinity ? rs_cpus_ref(affinity) : nullptr };
	return nullptr;
}

static struct rs_error *seat_in_runs(struct rs_layout *layout, const struct rs_cpus *cpus,
				     size_t run_length, bool pinned)
{
	for (size_t next = 0; next < rs_cpus_count(cpus);) {
		int numbers[CPUS_PER_SEAT];
		size_t count = 0;
		while (count < run_length && next < rs_cpus_count(cpus))
			numbers[count++] = rs_cpus_at(cpus, next++);
		RS_AUTO(rs_cpus) *run = nullptr;
		RS_TRY(rs_cpus_new(numbers, count, &run));
		RS_TRY(add_seat(layout, cpus, run, pinned ? run : nullptr));
	}
	return nullptr;
}

static struct rs_error *seat_by_domain(struct rs_layout *layout, const struct rs_cpus *cpus,
				       enum rs_cpu_domain domain)
{
	for (size_t i = 0; i < rs_cpus_count(cpus); i++) {
		if (seat_of(layout, rs_cpus_at(cpus, i)))
			continue;
		RS_AUTO(rs_cpus) *siblings = nullptr;
		RS_TRY(rs_cpus_siblings(rs_cpus_at(cpus, i), domain, &siblings));
		RS_TRY(add_seat(layout, cpus, siblings, siblings));
	}
	return nullptr;
}

static struct rs_error *seat_by_mask(struct rs_layout *layout, const struct rs_cpus *cpus,
				     char *mask)
{
	if (!strchr(mask, '/'))
		return rs_error_with_remedy(
			rs_error_invalid("'%s' is not a thread layout", mask),
			"use cpu, core, package, numa, or CPUS/AFFINITY as in 0-3/3:4-7/7");
	RS_AUTO(rs_cpus) *watched = nullptr;
	RS_AUTO(rs_cpus) *affinity = nullptr;
	RS_TRY(rs_cpus_parse(strsep(&mask, "/"), &watched));
	RS_TRY(rs_cpus_parse(mask, &affinity));
	if (!rs_cpus_count(watched) || !rs_cpus_count(affinity))
		return rs_error_invalid("a thread needs CPUs on both sides of its '/'");
	return add_seat(layout, cpus, watched, affinity);
}

static struct rs_error *seat_by_masks(struct rs_layout *layout, const struct rs_cpus *cpus,
				      const char *spec)
{
	RS_AUTO_FREE char *copy = strdup(spec);
	RS_TRY_ALLOC(copy);
	for (char *rest = copy; rest;)
		RS_TRY(seat_by_mask(layout, cpus, strsep(&rest, ":")));
	for (size_t i = 0; i < rs_cpus_count(cpus); i++)
		if (!seat_of(layout, rs_cpus_at(cpus, i)))
			return rs_error_with_remedy(
				rs_error_invalid("no thread drains CPU %d", rs_cpus_at(cpus, i)),
				"add it to a thread's CPUs, or leave it out with -C");
	return nullptr;
}

struct rs_error *rs_layout_init(struct rs_layout *layout, const char *spec,
				const struct rs_cpus *cpus)
{
	static const char *const domains[] = { [RS_CPU_CORE] = "core",
					       [RS_CPU_PACKAGE] = "package",
					       [RS_CPU_NUMA_NODE] = "numa" };
	if (!spec)
		return seat_in_runs(layout, cpus, CPUS_PER_SEAT, false);
	if (strcmp(spec, "cpu") == 0)
		return seat_in_runs(layout, cpus, 1, true);
	for (unsigned domain = 0; domain < RS_COUNT_OF(domains); domain++)
		if (strcmp(spec, domains[domain]) == 0)
			return seat_by_domain(layout, cpus, domain);
	return seat_by_masks(layout, cpus, spec);
}

void rs_layout_free(struct rs_layout *layout)
{
	RS_VEC_EACH (seat, &layout->seats) {
		rs_cpus_unref(seat->cpus);
		rs_cpus_unref(seat->affinity);
	}
	rs_vec_free(&layout->seats);
}

size_t rs_layout_owner(const struct rs_layout *layout, const struct rs_ring_slot *slot)
{
	if (slot->kind == RS_RING_TRACKING)
		return RS_TRACKER_SEAT;
	const struct rs_seat *seat = seat_of(layout, slot->cpu);
	// A thread's rings are near no CPU, so they are dealt out in turn.
	return seat ? (size_t)(seat - layout->seats.items) : slot->index % layout->seats.count;
}
