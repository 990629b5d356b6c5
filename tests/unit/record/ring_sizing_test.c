#include "../check.h"
#include "base/common.h"
#include "record/sizing.h"

static struct rs_sizes sizes_for(size_t cpus, uint64_t rate, uint64_t allowance)
{
	struct rs_demand demand = { allowance, cpus, cpus, rate, .copies_stacks = true };
	struct rs_sizes sizes;
	assert_ok(rs_sizes_choose(&demand, &sizes));
	return sizes;
}

TEST(an_ordinary_user_copies_less_as_cpus_grow)
{
	const uint64_t cases[][3] = { { 2, 4 * RS_MIB, RS_LARGEST_STACK_COPY },
				      { 8, RS_MIB, RS_LARGEST_STACK_COPY },
				      { 64, 512 * RS_KIB, 36 * RS_KIB } };
	for (size_t i = 0; i < RS_COUNT_OF(cases); i++) {
		struct rs_sizes sizes =
			sizes_for(cases[i][0], 999, 8 * RS_MIB + cases[i][0] * 516 * RS_KIB);
		assert_int_equal(sizes.ring, cases[i][1]);
		assert_int_equal(sizes.stack, cases[i][2]);
		assert_int_equal(sizes.limited, i > 0);
	}
}

TEST(sizes_fit_the_allowance_and_each_other)
{
	uint64_t seed = 1;
	uint64_t page = (uint64_t)getpagesize();
	for (int round = 0; round < 10000; round++) {
		size_t cpus = 1 + next_random(&seed) % 300;
		uint64_t allowance = cpus * (4 * page << next_random(&seed) % 12);
		struct rs_sizes sizes = sizes_for(cpus, 1 + next_random(&seed) % 10000, allowance);
		assert_true((sizes.ring + sizes.tracking_ring + 2 * page) * cpus <= allowance);
		assert_int_equal(__builtin_popcountll(sizes.ring), 1);
		assert_int_equal(sizes.stack % 8, 0);
		assert_in_range(sizes.stack, 512, sizes.ring / 4);
		assert_in_range(sizes.watermark, 1, sizes.ring / 2);
	}
}

RUN_TESTS(cmocka_unit_test(an_ordinary_user_copies_less_as_cpus_grow),
	  cmocka_unit_test(sizes_fit_the_allowance_and_each_other))
