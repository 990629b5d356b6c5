// Finds the function that the user means.
#include <ringside/annotate.h>
#include <ringside/text.h>
#include <string.h>

#include "base/common.h"
#include "base/error.h"
#include "base/opts.h"
#include "profile/sums/events.h"

// Suggests the hottest name that contains the given one, or else the nearest.
static struct rs_error *explain_absence(const struct rs_profile *profile, const uint64_t *weights,
					const char *name)
{
	size_t best = 0;
	unsigned least = 4;
	for (size_t at = 0; at < profile->function_count; at++) {
		const char *other = profile->functions[at].name;
		unsigned distance = strstr(other, name) ? 0 : rs_edit_distance(name, other);
		if (distance < least || (distance == least && weights[at] > weights[best])) {
			least = distance;
			best = at;
		}
	}
	struct rs_error *error = rs_error_not_found("no sample is in a function called %s", name);
	if (least < 4)
		return rs_error_with_remedy(error, "did you mean %s?",
					    profile->functions[best].name);
	return rs_error_with_remedy(error,
				    "`ringside report` lists the functions that have samples");
}

struct rs_error *rs_annotate_find(const struct rs_profile *profile, const char *name,
				  const struct rs_annotate_opts *opts, uint32_t *ret)
{
	struct rs_annotate_opts ours;
	RS_TRY(rs_opts_import(&ours, opts));
	if (!profile->sum_count)
		return rs_error_not_found("there are no samples to annotate");
	RS_AUTO_FREE uint64_t *weights = calloc(profile->function_count, sizeof(*weights));
	RS_TRY_ALLOC(weights);
	uint32_t event = rs_events_choose(profile, nullptr);
	for (const struct rs_profile_sum *sum = profile->sums;
	     sum < profile->sums + profile->sum_count; sum++)
		if (sum->event == event)
			weights[profile->frames[profile->stacks[sum->stack].frame].function] +=
				sum->period;

	uint32_t best = RS_NONE, namesakes = 0;
	for (uint32_t at = 0; at < profile->function_count; at++) {
		if (name && strcmp(profile->functions[at].name, name) != 0)
			continue;
		namesakes++;
		if (best == RS_NONE || weights[at] > weights[best])
			best = at;
	}
	if (name && !namesakes)
		return explain_absence(profile, weights, name);
	if (name && namesakes > 1)
		rs_warn(ours.listener,
			rs_error_with_remedy(
				rs_error_invalid(
					"%u functions are called %s; showing the hottest, in %s",
					namesakes, name,
					profile->binaries[profile->functions[best].binary].name),
				"choose another with --dsos, or an overload with --full-names"));
	*ret = best;
	return nullptr;
}
