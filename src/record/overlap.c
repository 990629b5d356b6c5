#include "record/overlap.h"

#include "base/error.h"

struct rs_error *rs_overlap_check(struct rs_overlap *overlap, const struct rs_trailer *source,
				  bool *is_repeat)
{
	// A later thread with the same number may descend from other events.
	uint64_t born =
		rs_process_view_seek(overlap->view, source->pid, source->tid, source->time)->born;
	uint64_t origin = rs_plan_origin(overlap->plan, source->id);
	uint64_t stream = (uint64_t)(uint32_t)source->tid << 32 |
			  (origin >> 32 & UINT16_MAX) << 16 | (origin & UINT16_MAX);
	struct rs_map_entry *first =
		rs_map_insert(&overlap->first_ids, stream ^ rs_hash_word(born));
	RS_TRY_ALLOC(first);
	if (!first->value)
		first->value = source->id;
	*is_repeat = first->value != source->id;
	return NULL;
}
