#include "record/outlook.h"

#include "stack/unwinder.h"

void rs_outlook_begin(struct rs_outlook *outlook, const struct rs_plan *plan, const char *end)
{
	outlook->plan = plan;
	outlook->end = end;
	outlook->is_known = false;
}

// False without memory.
static bool survey(struct rs_outlook *outlook)
{
	rs_map_clear(&outlook->highest_sps);
	rs_map_clear(&outlook->counts);
	for (const char *at = outlook->rest; at < outlook->end;) {
		const struct perf_event_header *record = (const void *)at;
		at += record->size;
		struct rs_sample sample;
		if (record->type != PERF_RECORD_SAMPLE)
			continue;
		const struct perf_event_attr *attr = rs_plan_channel(outlook->plan, record)->attr;
		if (!rs_sample_decode(attr, record, &sample))
			continue;
		struct rs_map_entry *highest =
			rs_map_insert(&outlook->highest_sps, (uint32_t)sample.tid);
		struct rs_map_entry *count = rs_map_insert(&outlook->counts, (uint32_t)sample.tid);
		if (!highest || !count)
			return false;
		highest->value = RS_MAX(highest->value, rs_stack_pointer(&sample));
		count->value += rs_samples_time(attr);
	}
	return true;
}

struct rs_reach rs_outlook_reach(void *context, int32_t tid)
{
	struct rs_outlook *outlook = context;
	if (!outlook->is_known)
		outlook->failed |= !survey(outlook);
	outlook->is_known = true;
	const struct rs_map_entry *highest = rs_map_find(&outlook->highest_sps, (uint32_t)tid);
	const struct rs_map_entry *count = rs_map_find(&outlook->counts, (uint32_t)tid);
	if (outlook->failed || !highest || !count)
		return (struct rs_reach){ UINT64_MAX };
	return (struct rs_reach){ highest->value, count->value };
}

void rs_outlook_free(struct rs_outlook *outlook)
{
	rs_map_free(&outlook->highest_sps);
	rs_map_free(&outlook->counts);
}
