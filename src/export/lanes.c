#include "export/lanes.h"

#include "base/error.h"

struct rs_error *rs_lanes_make(struct rs_lanes *lanes, const struct rs_export_job *job)
{
	const struct rs_profile *profile = job->profile;
	struct rs_groups *groups = &lanes->groups;
	if (!profile->sample_count)
		return nullptr;
	RS_TRY(rs_groups_make(groups, &profile->samples->thread, sizeof(*profile->samples),
			      profile->sample_count, profile->thread_count));
	for (size_t thread = 0; thread < profile->thread_count; thread++) {
		uint32_t *kept = groups->items + groups->starts[thread];
		struct rs_lane lane = { .thread = &profile->threads[thread], .samples = kept };
		for (size_t i = groups->starts[thread]; i < groups->starts[thread + 1]; i++) {
			const struct rs_profile_sample *sample =
				&profile->samples[groups->items[i]];
			if (sample->event == job->event) {
				kept[lane.count++] = groups->items[i];
				lane.period += sample->period;
			}
		}
		if (!lane.count)
			continue;
		RS_TRY_ALLOC(rs_vec_push(&lanes->list, lane));
		if (lane.period > lanes->list.items[lanes->busiest].period)
			lanes->busiest = lanes->list.count - 1;
	}
	return nullptr;
}

void rs_lanes_free(struct rs_lanes *lanes)
{
	rs_vec_free(&lanes->list);
	rs_groups_free(&lanes->groups);
}

const char *rs_lanes_title(const struct rs_lanes *lanes, const struct rs_export_job *job)
{
	if (job->opts->title)
		return job->opts->title;
	return lanes->list.count ? lanes->list.items[lanes->busiest].thread->comm : "ringside";
}
