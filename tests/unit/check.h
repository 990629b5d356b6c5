// What all unit tests share. A test program runs every case, or the one that its argument names.
#pragma once

// cmocka.h needs these first.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <ringside/base.h>

#define TEST(name) static void name(void **)

#define RUN_TESTS(...)                                                                             \
	int main(int argc, char **argv)                                                            \
	{                                                                                          \
		const struct CMUnitTest tests[] = { __VA_ARGS__ };                                 \
		if (argc > 1)                                                                      \
			cmocka_set_test_filter(argv[1]);                                           \
		return cmocka_run_group_tests(tests, nullptr, nullptr);                            \
	}
// The same, for a file that also runs under ThreadSanitizer.
#define RUN_THREADED_TESTS RUN_TESTS

// The abort() is never reached: it tells the analyser that a failed test does not go on.
#define require(condition)                                                                         \
	do {                                                                                       \
		if (!(condition)) {                                                                \
			fail_msg("%s", #condition);                                                \
			abort();                                                                   \
		}                                                                                  \
	} while (0)

#define assert_ok(call)                                                                            \
	do {                                                                                       \
		struct rs_error *unexpected = (call);                                              \
		if (unexpected) {                                                                  \
			fail_msg("%s: %s", #call, rs_error_message(unexpected));                   \
			abort();                                                                   \
		}                                                                                  \
	} while (0)

// The call must fail with a message that contains `words`.
#define assert_fails(call, words)                                                                  \
	do {                                                                                       \
		RS_AUTO(rs_error) *expected = (call);                                              \
		require(expected);                                                                 \
		if (!strstr(rs_error_message(expected), words))                                    \
			fail_msg("'%s' lacks '%s'", rs_error_message(expected), words);            \
	} while (0)

#define skip_without(what)                                                                         \
	do {                                                                                       \
		print_message("needs %s\n", what);                                                 \
		skip();                                                                            \
		abort();                                                                           \
	} while (0)

// SplitMix64, for seeded property tests.
static inline uint64_t next_random(uint64_t *seed)
{
	uint64_t mixed = *seed += UINT64_C(0x9e3779b97f4a7c15);
	mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
	mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
	return mixed ^ mixed >> 31;
}
