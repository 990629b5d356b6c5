// An unchanged function may cost r times as much in the second run, for any r that drift explains.
// Its two sample counts are taken as Poisson and tested against the nearest such r.
#include "profile/sums/significance.h"

#include <math.h>

#include "base/error.h"

// The chance of flagging anything at all in two runs of an unchanged program.
static const double FALSE_ALARMS = 0.01;
// Drift treats functions unequally. This much of it is allowed whatever the others did.
static const double OWN_SHARE_OF_DRIFT = 1.0 / 6;
// Where code lands in memory can multiply a short function's cost. So any function may also change
// by this much of the drift of the whole program.
static const double LAYOUT_SHARE_OF_DRIFT = 1.0 / 60;

// A sum of unequal periods varies as a smaller number of equal ones would, each of this size.
static double effective_period(struct rs_tally tally, double otherwise)
{
	return tally.period > 0 ? tally.squares / tally.period : otherwise;
}

static double deviance(double seen, double expected)
{
	return seen > 0 ? 2 * seen * log(seen / expected) : 0;
}

// A likelihood-ratio test of `high` against `ratio` times `low`; 1 unless it is more than that.
static double test_growth(struct rs_tally low, struct rs_tally high, double usual_low_period,
			  double ratio)
{
	if (high.period <= ratio * low.period)
		return 1;
	double high_period = effective_period(high, 0);
	double low_period =
		effective_period(low, usual_low_period ? usual_low_period : high_period);
	double high_count = high.period / high_period, low_count = low.period / low_period;
	double odds = ratio * low_period / high_period;
	double expected_low = (low_count + high_count) / (1 + odds);
	double statistic =
		deviance(low_count, expected_low) + deviance(high_count, odds * expected_low);
	return erfc(sqrt(fmax(statistic, 0) / 2));
}

static struct rs_tally without(struct rs_tally whole, struct rs_tally part)
{
	return (struct rs_tally){ whole.period - part.period,
				  fmax(whole.squares - part.squares, 0) };
}

// The standard error of the logarithm of two tallies' ratio. Neither is empty.
static double ratio_error(struct rs_tally first, struct rs_tally second)
{
	return sqrt(first.squares / (first.period * first.period) +
		    second.squares / (second.period * second.period));
}

// A neighbour's memory traffic slows some functions and not others, so the function that surely
// moved most shows how unsteady the machine was. For that function itself, the runner-up does.
struct unrest {
	const struct rs_trial *leader;
	double most, second_most; // Logarithms of ratios.
};

static void note_unrest(struct unrest *unrest, const struct rs_trial *trial, double slack)
{
	double low = fmin(trial->before.period, trial->after.period);
	double high = fmax(trial->before.period, trial->after.period);
	if (low <= 0 || trial->is_erratic)
		return;
	double moved = log(high / (low + slack)) - 2 * ratio_error(trial->before, trial->after);
	if (moved > unrest->most)
		*unrest = (struct unrest){ trial, moved, unrest->most };
	else
		unrest->second_most = fmax(unrest->second_most, moved);
}

// The most that drift can have grown a function: the whole allowance, unless the rest of the
// program, together and function by function, shows that the machine was steadier.
static double allowed_growth(struct rs_tally rest_low, struct rs_tally rest_high, double unrest,
			     double drift)
{
	if (rest_low.period <= 0 || rest_high.period <= 0)
		return 1 + drift;
	double common = log(rest_high.period / rest_low.period) + ratio_error(rest_low, rest_high);
	return fmin(1 + drift, exp(fmax(common, unrest)) * (1 + drift * OWN_SHARE_OF_DRIFT));
}

static double test_trial(const struct rs_trial *trial, const struct rs_trial *total,
			 const struct unrest *unrest, double drift, double slack)
{
	if (trial->is_erratic && drift > 0)
		return 1;
	bool grew = trial->after.period > trial->before.period;
	struct rs_tally low = grew ? trial->before : trial->after;
	struct rs_tally high = grew ? trial->after : trial->before;
	struct rs_tally all_low = grew ? total->before : total->after;
	struct rs_tally all_high = grew ? total->after : total->before;
	double ratio =
		allowed_growth(without(all_low, low), without(all_high, high),
			       trial == unrest->leader ? unrest->second_most : unrest->most, drift);
	double period = effective_period(all_low, 0);
	struct rs_tally slackened = { low.period + slack, low.squares + slack * period };
	return fmax(test_growth(low, high, period, ratio), test_growth(slackened, high, period, 1));
}

static int compare_p_values(const void *left, const void *right)
{
	return RS_COMPARE((*(struct rs_trial *const *)left)->p_value,
			  (*(struct rs_trial *const *)right)->p_value);
}

static void add_tally(struct rs_tally *sum, struct rs_tally more)
{
	sum->period += more.period;
	sum->squares += more.squares;
}

struct rs_error *rs_trials_judge(struct rs_trial *trials, size_t count, double drift,
				 struct rs_trial *total)
{
	RS_AUTO_FREE struct rs_trial **ranked = calloc(count + 1, sizeof(*ranked));
	RS_TRY_ALLOC(ranked);
	*total = (struct rs_trial){};
	struct unrest unrest = {};
	for (size_t i = 0; i < count; i++) {
		add_tally(&total->before, trials[i].before);
		add_tally(&total->after, trials[i].after);
	}
	double slack =
		drift * LAYOUT_SHARE_OF_DRIFT * fmin(total->before.period, total->after.period);
	for (size_t i = 0; i < count; i++)
		note_unrest(&unrest, &trials[i], slack);
	for (size_t i = 0; i <= count; i++) {
		ranked[i] = i < count ? &trials[i] : total;
		ranked[i]->p_value = test_trial(ranked[i], total, &unrest, drift, slack);
		ranked[i]->significant = false;
	}
	// Holm's method.
	qsort(ranked, count + 1, sizeof(*ranked), compare_p_values);
	for (size_t i = 0;
	     i <= count && ranked[i]->p_value * (double)(count + 1 - i) <= FALSE_ALARMS; i++)
		ranked[i]->significant = true;
	return nullptr;
}
