#include <math.h>
#include <ringside/diff.h>

#include "base/common.h"
#include "made_profile.h"
#include "profile/sums/significance.h"

enum { FUNCTIONS = 300, RUNS = 300 };

static double uniform(uint64_t *seed)
{
	return (double)((next_random(seed) >> 11) + 1) / 0x1p53;
}

// Counts the arrivals of a Poisson process, each a sample of `period`.
static struct rs_tally sample(double cost, double period, uint64_t *seed)
{
	struct rs_tally tally = {};
	for (double left = cost / period; (left += log(uniform(seed))) > 0;) {
		tally.period += period;
		tally.squares += period * period;
	}
	return tally;
}

// Two runs of a program with a few hot functions and many cold ones. The machine's speed differs by
// up to 20%, each function's by 5% more, and so does the sampling rate. Function 1 grows by
// `growth`.
static void simulate(struct rs_trial *trials, double growth, uint64_t *seed)
{
	double machine = pow(1.2, 2 * uniform(seed) - 1), period = 1 + uniform(seed);
	for (size_t i = 0; i < FUNCTIONS; i++) {
		double cost = 1000.0 / (double)(i + 1), own = pow(1.05, 2 * uniform(seed) - 1);
		trials[i].before = sample(cost, 1, seed);
		trials[i].after =
			sample(cost * machine * own * (i == 1 ? growth : 1), period, seed);
	}
	struct rs_trial total;
	assert_ok(rs_trials_judge(trials, FUNCTIONS, 0.3, &total));
}

TEST(noise_and_drift_flag_nothing_and_a_doubling_flags_one_function)
{
	struct rs_trial trials[FUNCTIONS] = {};
	unsigned false_alarms = 0, found = 0;
	for (uint64_t run = 0, seed = 1; run < 2 * RUNS; run++) {
		bool doubled = run % 2;
		simulate(trials, doubled ? 2 : 1, &seed);
		for (size_t i = 0; i < FUNCTIONS; i++)
			*(doubled && i == 1 ? &found : &false_alarms) += trials[i].significant;
	}
	assert_in_range(false_alarms, 0, 2 * RUNS / 100);
	assert_in_range(found, RUNS * 9 / 10, RUNS);
}

// A third of the time is in function 0, and the rest in ever colder ones.
TEST(a_fifth_more_is_found_among_many_steady_functions)
{
	unsigned false_alarms = 0, found = 0;
	for (uint64_t run = 0, seed = 1; run < RUNS / 3; run++) {
		struct rs_trial total, trials[FUNCTIONS] = {};
		for (size_t i = 0; i < FUNCTIONS; i++) {
			double cost = i ? 2000.0 / (double)(i + 1) : 5000;
			trials[i].before = sample(cost, 1, &seed);
			trials[i].after = sample(i ? cost : 1.2 * cost, 1, &seed);
		}
		assert_ok(rs_trials_judge(trials, FUNCTIONS, 0.3, &total));
		for (size_t i = 0; i < FUNCTIONS; i++)
			*(i ? &false_alarms : &found) += trials[i].significant;
	}
	assert_in_range(false_alarms, 0, 1);
	assert_in_range(found, RUNS / 3 * 8 / 10, RUNS / 3);
}

static bool is_flagged(double before, double after, double others, double drift)
{
	struct rs_trial total, trials[] = { { { before, before }, { after, after } },
					    { { others, others }, { others, others } } };
	assert_ok(rs_trials_judge(trials, 2, drift, &total));
	assert_false(trials[1].significant);
	return trials[0].significant;
}

TEST(steady_neighbours_narrow_the_allowance_for_drift)
{
	assert_true(is_flagged(50000, 60000, 50000, 0.3));
	assert_true(is_flagged(60000, 50000, 50000, 0.3));
	assert_false(is_flagged(50000, 60000, 0, 0.3));
	assert_true(is_flagged(50000, 52000, 0, 0));
	assert_true(is_flagged(500, 1000, 0, 0.3));
	assert_true(is_flagged(0, 50, 1000, 0.3));
	assert_false(is_flagged(0, 3, 1000, 0.3));
	assert_false(is_flagged(200, 500, 100000, 0.3));
	assert_true(is_flagged(200, 500, 100000, 0));
}

// Sample counts from two runs of one Python script on a busy machine.
TEST(one_function_may_drift_far_when_others_drift_too)
{
	static const double counts[][2] = {
		{ 369, 215 }, { 790, 637 }, { 180, 121 }, { 9558, 9194 }
	};
	struct rs_trial total, trials[600] = {};
	for (size_t i = 0; i < RS_COUNT_OF(counts); i++)
		trials[i] = (struct rs_trial){ { counts[i][0], counts[i][0] },
					       { counts[i][1], counts[i][1] } };
	assert_ok(rs_trials_judge(trials, RS_COUNT_OF(trials), 0.3, &total));
	for (size_t i = 0; i < RS_COUNT_OF(counts); i++)
		assert_false(trials[i].significant);
}

static void expect_change(const struct rs_change *change, const char *name, uint64_t before,
			  uint64_t after)
{
	assert_string_equal(change->name, name);
	assert_int_equal(change->before.period, before);
	assert_int_equal(change->after.period, after);
}

TEST(clones_and_unnamed_code_match_across_builds)
{
	RS_AUTO_FREE struct made_profile *before = make_profile();
	RS_AUTO_FREE struct made_profile *after = make_profile();
	before->functions[0].name = "parse.isra.0";
	after->functions[0].name = "parse.constprop.1.isra.0";
	after->functions[1].name = "parse.cold";
	before->functions[2].name = after->functions[2].name = "main.part.run";
	before->functions[3] =
		(struct rs_profile_function){ "app+0x10", .kind = RS_FUNCTION_UNNAMED };
	after->functions[3] =
		(struct rs_profile_function){ "app+0x90", .kind = RS_FUNCTION_UNNAMED };
	after->event.name = "cpu-clock:ppp";
	add_samples(before, 0, "aZ", 100);
	add_samples(before, 0, "c", 7);
	add_samples(before, 0, "d", 50);
	add_samples(after, 0, "a", 90);
	add_samples(after, 0, "b", 13);
	add_samples(after, 0, "c", 7);
	add_samples(after, 0, "d", 51);
	RS_AUTO(rs_diff) *diff = nullptr;
	assert_ok(rs_diff_make(&before->profile, &after->profile, nullptr, &diff));
	assert_int_equal(diff->function_count, 3);
	expect_change(&diff->functions[0], "parse", 1000, 1030);
	expect_change(&diff->functions[1], "[unnamed in app]", 500, 510);
	expect_change(&diff->functions[2], "main.part.run", 70, 70);

	after->event.name = "cycles";
	assert_fails(rs_diff_make(&before->profile, &after->profile, nullptr, &diff),
		     "measures cycles");
}

// Sample counts from two runs of one program that sorts words.
TEST(a_stub_is_never_marked)
{
	RS_AUTO_FREE struct made_profile *before = make_profile();
	RS_AUTO_FREE struct made_profile *after = make_profile();
	add_samples(before, 0, "a", 92);
	add_samples(before, 0, "b", 2377);
	add_samples(after, 0, "a", 22);
	add_samples(after, 0, "b", 2160);
	for (int is_stub = 0; is_stub <= 1; is_stub++) {
		before->functions[0].name = after->functions[0].name =
			is_stub ? "strcmp@plt" : "compare";
		RS_AUTO(rs_diff) *diff = nullptr;
		assert_ok(rs_diff_make(&before->profile, &after->profile, nullptr, &diff));
		assert_int_equal(diff->functions[0].significant, !is_stub);
	}
}

RUN_TESTS(cmocka_unit_test(a_stub_is_never_marked),
	  cmocka_unit_test(a_fifth_more_is_found_among_many_steady_functions),
	  cmocka_unit_test(noise_and_drift_flag_nothing_and_a_doubling_flags_one_function),
	  cmocka_unit_test(steady_neighbours_narrow_the_allowance_for_drift),
	  cmocka_unit_test(one_function_may_drift_far_when_others_drift_too),
	  cmocka_unit_test(clones_and_unnamed_code_match_across_builds))
