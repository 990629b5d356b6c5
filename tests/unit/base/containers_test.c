#include "base/intern.h"
#include "base/map.h"
#include "unit/check.h"

TEST(map_agrees_with_an_array)
{
	enum { KEYS = 300 };
	uint64_t model[KEYS] = {};
	struct rs_map map = {};
	uint64_t seed = 1;
	for (uint64_t step = 1; step < 50000; step++) {
		uint64_t key = next_random(&seed) % KEYS;
		const struct rs_map_entry *found = rs_map_find(&map, key);
		assert_int_equal(found ? found->value : 0, model[key]);
		model[key] = next_random(&seed) % 2 ? step : 0;
		if (model[key])
			rs_map_insert(&map, key)->value = step;
		else
			rs_map_remove(&map, key);
	}
	RS_MAP_EACH (entry, &map)
		model[entry->key] -= entry->value;
	for (size_t key = 0; key < KEYS; key++)
		assert_int_equal(model[key], 0);
	rs_map_free(&map);
}

TEST(interning_numbers_keys_in_order)
{
	struct rs_intern table = {};
	for (int pass = 0; pass < 2; pass++)
		for (uint64_t key = 0; key < 5000; key++)
			assert_int_equal(rs_intern_add(&table, &key, sizeof(key)), key);
	assert_int_equal(rs_intern_find(&table, "", 0), RS_INTERN_NONE);
	assert_int_equal(rs_intern_add_text(&table, ""), 5000);
	assert_string_equal(rs_intern_key(&table, rs_intern_add_text(&table, "main")), "main");
	rs_intern_free(&table);
}

RUN_TESTS(cmocka_unit_test(map_agrees_with_an_array),
	  cmocka_unit_test(interning_numbers_keys_in_order))
