#include "binary/ranges.h"

#include "../check.h"

TEST(a_search_finds_exactly_the_ranges_that_hold_the_address)
{
	uint64_t seed = 1;
	for (unsigned round = 0; round < 100; round++) {
		RS_AUTO_VEC rs_ranges ranges = {};
		unsigned shift = round % 50;
		for (size_t i = 0; i < 3 * round; i++) {
			uint64_t start = next_random(&seed) % 1000;
			uint64_t size = next_random(&seed) % (i % 16 ? 10 : 500);
			require(rs_ranges_add(&ranges, start << shift, (start + size) << shift, i));
		}
		rs_ranges_finish(&ranges);
		for (size_t i = 1; i < ranges.count; i++) {
			const struct rs_range *range = &ranges.items[i];
			require(range[-1].start < range->start ||
				(range[-1].start == range->start &&
				 range[-1].value < range->value));
		}
		for (uint64_t step = 0; step < 1500; step += 7) {
			uint64_t address = step << shift;
			const struct rs_range *found = rs_ranges_find(&ranges, address);
			for (size_t i = ranges.count; i--;) {
				if (address < ranges.items[i].start ||
				    address >= ranges.items[i].end)
					continue;
				require(found == &ranges.items[i]);
				found = rs_ranges_next(found, address);
			}
			assert_null(found);
		}
	}
}

RUN_TESTS(cmocka_unit_test(a_search_finds_exactly_the_ranges_that_hold_the_address))
