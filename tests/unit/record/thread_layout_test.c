#include <stdio.h>

#include "../check.h"
#include "record/layout.h"

enum { CPUS = 40, MOST_SEATS = 6 };

static size_t owner(const struct rs_layout *layout, enum rs_ring_kind kind, int cpu, size_t index)
{
	return rs_layout_owner(layout,
			       &(struct rs_ring_slot){ .index = index, .kind = kind, .cpu = cpu });
}

// Whichever kinds exist at an index, its sample rings have one seat, the only one with its CPU.
static void assert_one_owner_each(const struct rs_layout *layout, const struct rs_cpus *cpus)
{
	for (size_t index = 0; index < rs_cpus_count(cpus); index++) {
		int cpu = rs_cpus_at(cpus, index);
		size_t seat = owner(layout, RS_RING_FORWARD, cpu, index);
		assert_in_range(seat, 0, layout->seats.count - 1);
		assert_int_equal(owner(layout, RS_RING_BACKWARD, cpu, index), seat);
		assert_int_equal(owner(layout, RS_RING_TRACKING, cpu, index), RS_TRACKER_SEAT);
		for (size_t other = 0; other < layout->seats.count; other++)
			assert_int_equal(rs_cpus_has(layout->seats.items[other].cpus, cpu),
					 other == seat);
		assert_in_range(owner(layout, RS_RING_FORWARD, RS_ANY_CPU, index), 0,
				layout->seats.count - 1);
	}
}

static struct rs_cpus *random_cpus(uint64_t *seed)
{
	int numbers[CPUS];
	size_t count = 1 + next_random(seed) % CPUS;
	for (size_t i = 0; i < count; i++)
		numbers[i] = (int)(next_random(seed) % CPUS);
	struct rs_cpus *cpus;
	assert_ok(rs_cpus_new(numbers, count, &cpus));
	return cpus;
}

// Seat N is pinned to CPU N, by which a test can tell it.
static void random_masks(uint64_t *seed, int seat_of[CPUS], char *spec)
{
	int seats = 1 + (int)(next_random(seed) % MOST_SEATS);
	for (int cpu = 0; cpu < CPUS; cpu++)
		seat_of[cpu] = (int)(next_random(seed) % (unsigned)seats);
	for (int seat = 0; seat < seats; seat++) {
		spec += sprintf(spec, "%s%d", seat ? ":" : "", CPUS + seat);
		for (int cpu = 0; cpu < CPUS; cpu++)
			if (seat_of[cpu] == seat)
				spec += sprintf(spec, ",%d", cpu);
		spec += sprintf(spec, "/%d", seat);
	}
}

TEST(every_ring_has_exactly_one_owner)
{
	uint64_t seed = 1;
	for (int round = 0; round < 500; round++) {
		RS_AUTO(rs_cpus) *cpus = random_cpus(&seed);
		int seat_of[CPUS];
		char masks[512];
		random_masks(&seed, seat_of, masks);
		const char *specs[] = { nullptr, "cpu", masks };
		struct rs_layout layouts[3] = {};
		for (size_t i = 0; i < 3; i++) {
			assert_ok(rs_layout_init(&layouts[i], specs[i], cpus));
			assert_one_owner_each(&layouts[i], cpus);
		}
		assert_int_equal(layouts[0].seats.count, (rs_cpus_count(cpus) + 7) / 8);
		assert_int_equal(layouts[1].seats.count, rs_cpus_count(cpus));
		RS_VEC_EACH (seat, &layouts[2].seats)
			assert_int_equal(rs_cpus_min(seat->affinity),
					 seat_of[rs_cpus_max(seat->cpus)]);
		for (size_t i = 0; i < 3; i++)
			rs_layout_free(&layouts[i]);
	}
}

TEST(this_machines_domains_cover_its_cpus)
{
	RS_AUTO(rs_cpus) *cpus = nullptr;
	assert_ok(rs_cpus_online(&cpus));
	const char *specs[] = { "core", "package", "numa" };
	for (size_t i = 0; i < 3; i++) {
		struct rs_layout layout = {};
		assert_ok(rs_layout_init(&layout, specs[i], cpus));
		assert_one_owner_each(&layout, cpus);
		rs_layout_free(&layout);
	}
}

TEST(masks_must_cover_each_cpu_once)
{
	RS_AUTO(rs_cpus) *cpus = nullptr;
	assert_ok(rs_cpus_parse("0-3", &cpus));
	const char *cases[][2] = { { "0-2/0", "no thread drains CPU 3" },
				   { "0-2/0:2-3/1", "CPU 2 is given to two" },
				   { "0-3/", "both sides" },
				   { "0-3/0:", "not a thread layout" } };
	for (size_t i = 0; i < RS_COUNT_OF(cases); i++) {
		struct rs_layout layout = {};
		assert_fails(rs_layout_init(&layout, cases[i][0], cpus), cases[i][1]);
		rs_layout_free(&layout);
	}
}

RUN_TESTS(cmocka_unit_test(every_ring_has_exactly_one_owner),
	  cmocka_unit_test(this_machines_domains_cover_its_cpus),
	  cmocka_unit_test(masks_must_cover_each_cpu_once))
