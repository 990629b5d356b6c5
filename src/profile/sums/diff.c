// Matches the functions of two profiles by name, and sums each one's self cost in both.
#include <ringside/diff.h>

#include "base/error.h"
#include "base/opts.h"
#include "profile/sums/events.h"
#include "profile/sums/significance.h"
#include "profile/sums/stacks.h"
#include "profile/sums/table.h"

static const double DEFAULT_DRIFT = 0.3;

struct comparison {
	struct rs_diff diff; // First, so that each can be cast to the other.
	struct rs_change total;
	struct rs_intern names;
	RS_VEC(struct rs_change) changes; // By name, until they are sorted.
	RS_VEC(struct rs_trial) trials;
};

// One of the two profiles, while it is summed.
struct side {
	const struct rs_profile *profile;
	bool is_after;
	struct rs_intern other_builds; // The build ids in the other profile.
	uint32_t *function_names;      // Plus 1; 0 until it is needed.
	struct rs_buf name;
};

static void free_side(struct side *side)
{
	rs_intern_free(&side->other_builds);
	free(side->function_names);
	rs_buf_free(&side->name);
}

// Compilers name the copies and pieces of a function differently in each build.
static size_t length_before_clone(const char *name)
{
	static const char *const marks[] = { ".isra.", ".constprop.", ".part.", ".lto_priv.",
					     ".llvm.", ".__uniq.",    ".cold.", " [clone ." };
	for (const char *at = name + 1; (at = strpbrk(at, ". ")); at++) {
		if (strcmp(at, ".cold") == 0)
			return (size_t)(at - name);
		for (size_t i = 0; i < RS_COUNT_OF(marks); i++) {
			size_t length = strlen(marks[i]);
			if (strncmp(at, marks[i], length) == 0 &&
			    (*at == ' ' || (at[length] >= '0' && at[length] <= '9')))
				return (size_t)(at - name);
		}
	}
	return strlen(name);
}

// An offset means the same only in the same build, so other unnamed code is pooled by binary.
static void name_function(struct side *side, const struct rs_profile_function *function)
{
	const struct rs_profile_binary *binary = &side->profile->binaries[function->binary];
	size_t id_length = strlen(binary->build_id);
	bool is_shared = id_length && rs_intern_find(&side->other_builds, binary->build_id,
						     id_length) != RS_INTERN_NONE;
	side->name.size = 0;
	if (function->kind == RS_FUNCTION_UNNAMED && !is_shared && *binary->path)
		rs_buf_printf(&side->name, "[unnamed in %s]", binary->name);
	else
		rs_buf_add(&side->name, function->name, length_before_clone(function->name));
}

static struct rs_error *match_function(struct comparison *comparison, struct side *side,
				       uint32_t function)
{
	name_function(side, &side->profile->functions[function]);
	RS_TRY(rs_buf_check(&side->name));
	uint32_t id = rs_intern_add(&comparison->names, side->name.bytes, side->name.size);
	RS_TRY_ALLOC(id != RS_INTERN_NONE);
	if (id == comparison->changes.count) {
		struct rs_change change = { .name = rs_intern_key(&comparison->names, id) };
		RS_TRY_ALLOC(rs_vec_push(&comparison->changes, change) &&
			     rs_vec_push(&comparison->trials, (struct rs_trial){}));
	}
	side->function_names[function] = id + 1;
	return nullptr;
}

static struct rs_error *add_sum(struct comparison *comparison, struct side *side,
				const struct rs_profile_sum *sum)
{
	const struct rs_profile *profile = side->profile;
	uint32_t function =
		rs_stack_frame(profile, rs_stack_out_of_line(profile, sum->stack))->function;
	if (!side->function_names[function])
		RS_TRY(match_function(comparison, side, function));
	struct rs_change *change = &comparison->changes.items[side->function_names[function] - 1];
	struct rs_trial *trial = &comparison->trials.items[side->function_names[function] - 1];
	struct rs_cost cost = { sum->count, sum->period };
	rs_cost_add(side->is_after ? &change->after : &change->before, cost);
	rs_cost_add(side->is_after ? &comparison->total.after : &comparison->total.before, cost);
	struct rs_tally *tally = side->is_after ? &trial->after : &trial->before;
	tally->period += (double)sum->period;
	tally->squares += (double)sum->period * (double)sum->period / (double)RS_MAX(sum->count, 1);
	return nullptr;
}

static struct rs_error *add_side(struct comparison *comparison, const struct rs_profile *profile,
				 const struct rs_profile *other, bool is_after)
{
	[[gnu::cleanup(free_side)]] struct side side = { profile, .is_after = is_after };
	uint32_t event = is_after ? comparison->diff.after_event : comparison->diff.before_event;
	if (!profile->event_count || !profile->events[event].count)
		return rs_error_not_found("the %s recording has no samples to compare",
					  is_after ? "new" : "old");
	RS_TRY_ALLOC(side.function_names = calloc(profile->function_count + 1, sizeof(uint32_t)));
	for (size_t i = 0; i < other->binary_count; i++)
		RS_TRY_ALLOC(rs_intern_add_text(&side.other_builds, other->binaries[i].build_id) !=
			     RS_INTERN_NONE);
	for (size_t i = 0; i < profile->sum_count; i++)
		if (profile->sums[i].event == event)
			RS_TRY(add_sum(comparison, &side, &profile->sums[i]));
	return nullptr;
}

static uint64_t size_of_change(const struct rs_change *change)
{
	return RS_MAX(change->before.period, change->after.period) -
	       RS_MIN(change->before.period, change->after.period);
}

static int compare_changes(const void *left, const void *right)
{
	const struct rs_change *first = left, *second = right;
	int order = RS_COMPARE(second->significant, first->significant);
	if (!order)
		order = RS_COMPARE(size_of_change(second), size_of_change(first));
	return order ? order : strcmp(first->name, second->name);
}

static void take_verdict(struct rs_change *change, const struct rs_trial *trial)
{
	change->p_value = trial->p_value;
	change->significant = trial->significant;
}

static struct rs_error *judge(struct comparison *comparison, double drift)
{
	// A stub is one jump, whose cost depends on where the loader happened to put its target.
	for (size_t i = 0; i < comparison->changes.count; i++)
		comparison->trials.items[i].is_erratic =
			strstr(comparison->changes.items[i].name, "@plt");
	struct rs_trial total;
	RS_TRY(rs_trials_judge(comparison->trials.items, comparison->trials.count, drift, &total));
	take_verdict(&comparison->total, &total);
	for (size_t i = 0; i < comparison->changes.count; i++)
		take_verdict(&comparison->changes.items[i], &comparison->trials.items[i]);
	rs_vec_sort(&comparison->changes, compare_changes);
	return nullptr;
}

struct rs_error *rs_diff_make(const struct rs_profile *before, const struct rs_profile *after,
			      const struct rs_diff_opts *opts, struct rs_diff **ret)
{
	struct rs_diff_opts ours;
	RS_TRY(rs_opts_import(&ours, opts));
	struct comparison *comparison = calloc(1, sizeof(*comparison));
	RS_TRY_ALLOC(comparison);
	RS_AUTO(rs_diff) *diff = &comparison->diff;
	diff->after_event = rs_events_choose(after, ours.listener);
	RS_TRY(add_side(comparison, after, before, true));
	RS_TRY(rs_events_match(&after->events[diff->after_event], before, &diff->before_event));
	RS_TRY(add_side(comparison, before, after, false));
	RS_TRY(judge(comparison, ours.drift == 0 ? DEFAULT_DRIFT : RS_MAX(ours.drift, 0)));

	comparison->total.name = "[total]";
	diff->total = &comparison->total;
	diff->functions = comparison->changes.items;
	diff->function_count = comparison->changes.count;
	*ret = RS_MOVE(diff);
	return nullptr;
}

void rs_diff_free(struct rs_diff *diff)
{
	struct comparison *comparison = (struct comparison *)diff;
	if (!comparison)
		return;
	rs_intern_free(&comparison->names);
	rs_vec_free(&comparison->changes);
	rs_vec_free(&comparison->trials);
	free(comparison);
}
