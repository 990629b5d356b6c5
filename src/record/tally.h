// Counts what goes into a recording.
#pragma once

#include <ringside/metadata.h>
#include <ringside/unwind.h>

#include "base/common.h"

struct rs_tally {
	struct rs_file_account figures; // `lost` holds what LOST records said.
	uint64_t outgrown_stacks;
};

#define RS_EMPTY_TALLY ((struct rs_tally){ .figures.first_time = UINT64_MAX })

static inline void rs_tally_count_sample(struct rs_tally *tally, const struct rs_sample *sample,
					 const struct rs_chain *chain)
{
	struct rs_file_account *figures = &tally->figures;
	figures->samples++;
	figures->first_time = RS_MIN(figures->first_time, sample->time);
	figures->last_time = RS_MAX(figures->last_time, sample->time);
	figures->inferred_stacks += chain->inferred;
	figures->truncated_stacks += chain->truncated;
}

void rs_tally_count_other(struct rs_tally *tally, const struct rs_record *record);
void rs_tally_add(struct rs_tally *sum, const struct rs_tally *part);
// As a file stores them.
struct rs_file_account rs_tally_figures(const struct rs_tally *tally);
