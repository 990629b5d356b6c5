#include "record/overlap.h"

#include "base/error.h"

// The result lasts until the next call. NULL without memory.
static struct rs_overlap_id *find_id(struct rs_overlap *overlap, uint64_t id)
{
	struct rs_map_entry *entry = rs_map_insert(&overlap->positions, id);
	if (entry && !entry->value && rs_vec_push(&overlap->ids, (struct rs_overlap_id){}))
		entry->value = overlap->ids.count;
	return entry && entry->value ? &overlap->ids.items[entry->value - 1] : nullptr;
}

// Another id that has lately spoken for this event, thread and CPU; or 0.
static uint64_t find_rival(struct rs_overlap *overlap, const struct rs_trailer *source)
{
	// A later thread with the same number may descend from other events.
	uint64_t born =
		rs_process_view_seek(overlap->view, source->pid, source->tid, source->time)->born;
	// One that is older than all events inherited none. Its id still changes if it leads a
	// process in which another thread calls exec.
	if (!born && rs_target_listed_first(overlap->target, source->tid))
		return 0;
	uint64_t stream = rs_hash_word(rs_hash_word(born + (uint32_t)source->tid) +
				       rs_plan_origin(overlap->plan, source->id));
	typeof(*overlap->speakers) *speaker =
		&overlap->speakers[stream % RS_COUNT_OF(overlap->speakers)];
	uint64_t rival = speaker->stream == stream && speaker->id != source->id ? speaker->id : 0;
	speaker->stream = stream;
	speaker->id = rival ? RS_MIN(rival, source->id) : source->id;
	return rival;
}

struct rs_error *rs_overlap_check(struct rs_overlap *overlap, const struct rs_trailer *source,
				  bool is_sample, bool *is_repeat)
{
	struct rs_overlap_id *known = find_id(overlap, source->id);
	RS_TRY_ALLOC(known);
	uint64_t rival = known->is_redundant ? 0 : find_rival(overlap, source);
	*is_repeat = known->is_redundant || rival;
	known->seen += is_sample;
	known->kept += is_sample && !*is_repeat;
	if (!rival)
		return nullptr;
	// The kernel numbers events in the order opened.
	RS_TRY_ALLOC(known = find_id(overlap, RS_MAX(rival, source->id)));
	known->is_redundant = true;
	return nullptr;
}

void rs_overlap_add_up(const struct rs_overlap *from, uint64_t id, struct rs_overlap_id *sum)
{
	const struct rs_map_entry *entry = rs_map_find(&from->positions, id);
	if (!entry || !entry->value)
		return;
	const struct rs_overlap_id *part = &from->ids.items[entry->value - 1];
	sum->seen += part->seen;
	sum->kept += part->kept;
	sum->is_redundant |= part->is_redundant;
}

void rs_overlap_free(struct rs_overlap *overlap)
{
	rs_vec_free(&overlap->ids);
	rs_map_free(&overlap->positions);
}
