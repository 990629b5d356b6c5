#include "record/tally.h"

void rs_tally_count_other(struct rs_tally *tally, const struct rs_record *record)
{
	if (record->type == PERF_RECORD_LOST)
		tally->figures.lost += record->lost.count;
	else if (record->type == PERF_RECORD_THROTTLE)
		tally->figures.throttled++;
}

void rs_tally_add(struct rs_tally *sum, const struct rs_tally *part)
{
	struct rs_file_account *figures = &sum->figures;
	figures->first_time = RS_MIN(figures->first_time, part->figures.first_time);
	figures->last_time = RS_MAX(figures->last_time, part->figures.last_time);
	figures->samples += part->figures.samples;
	figures->lost += part->figures.lost;
	figures->throttled += part->figures.throttled;
	figures->truncated_stacks += part->figures.truncated_stacks;
	figures->inferred_stacks += part->figures.inferred_stacks;
	figures->shortened_stacks += part->figures.shortened_stacks;
	sum->outgrown_stacks += part->outgrown_stacks;
}

struct rs_file_account rs_tally_figures(const struct rs_tally *tally)
{
	struct rs_file_account figures = tally->figures;
	if (!figures.samples)
		figures.first_time = 0;
	return figures;
}
