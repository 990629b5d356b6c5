#include "format/read/deferred.h"

#include "base/error.h"
#include "format/fields.h"

constexpr uint64_t AGE_BYTES = 16 * RS_MIB;

struct rs_waiter {
	const struct perf_event_header *record; // NULL once it has been delivered.
	size_t chain_offset;
	uint32_t chain_count;
	uint64_t time;
	struct rs_waiter *next;
};

struct meeting {
	const uint64_t *chain; // NULL until it comes.
	size_t chain_count;
	struct rs_waiter *first, *last;
};

static const uint64_t lost_chain[] = { RS_FRAME_TRUNCATED };

// The chain ends with the marker and a cookie.
bool rs_sample_is_deferred(const struct rs_sample *sample)
{
	return sample->chain_count >= 2 &&
	       sample->chain[sample->chain_count - 2] == RS_CONTEXT_USER_DEFERRED;
}

static uint64_t key_of(int32_t tid, uint64_t cookie)
{
	return rs_hash_word((uint32_t)tid) ^ cookie;
}

// Writes the sample with `user` in place of its cookie.
static void deliver(struct rs_waiter *waiter, const uint64_t *user, size_t count,
		    struct rs_buf *out)
{
	const char *bytes = (const char *)waiter->record;
	struct perf_event_header header = *waiter->record;
	size_t kernel_count = waiter->chain_count - 2;
	size_t after = waiter->chain_offset + waiter->chain_count * 8, rest = header.size - after;
	size_t kept = RS_MIN(count, (size_t)(RS_LARGEST_RECORD - header.size) / 8 + 1);
	header.size += kept * 8 - 8;
	rs_buf_add(out, &header, sizeof(header));
	rs_buf_add(out, bytes + sizeof(header), waiter->chain_offset - 8 - sizeof(header));
	rs_buf_u64(out, kernel_count + 1 + kept);
	rs_buf_add(out, bytes + waiter->chain_offset, kernel_count * 8);
	rs_buf_u64(out, PERF_CONTEXT_USER);
	rs_buf_add(out, user, (kept - (kept < count)) * 8);
	if (kept < count)
		rs_buf_u64(out, RS_FRAME_TRUNCATED);
	rs_buf_add(out, bytes + after, rest);
	waiter->record = nullptr;
}

static struct meeting *open_meeting(struct rs_deferred_age *age, uint64_t key)
{
	struct rs_map_entry *entry = rs_map_insert(&age->meetings, key);
	if (entry && !entry->pointer)
		entry->pointer =
			rs_arena_copy(&age->arena, &(struct meeting){}, sizeof(struct meeting));
	return entry ? entry->pointer : nullptr;
}

struct rs_error *rs_deferred_add_sample(struct rs_deferred *deferred,
					const struct perf_event_header *record,
					const struct rs_sample *sample, struct rs_buf *out)
{
	struct rs_waiter now = { record, (const char *)sample->chain - (const char *)record,
				 sample->chain_count, sample->time };
	uint64_t key = key_of(sample->tid, sample->chain[sample->chain_count - 1]);
	struct rs_deferred_age *age = &deferred->young;
	struct meeting *meeting = rs_map_pointer(&deferred->old.meetings, key);
	if (!meeting || !meeting->chain)
		RS_TRY_ALLOC(meeting = open_meeting(age, key));
	if (meeting->chain) {
		deliver(&now, meeting->chain, meeting->chain_count, out);
		return nullptr;
	}
	RS_TRY_ALLOC(now.record = rs_arena_copy(&age->arena, record, record->size));
	struct rs_waiter *waiter = rs_arena_copy(&age->arena, &now, sizeof(now));
	RS_TRY_ALLOC(waiter && rs_vec_push(&age->waiters, waiter));
	*(meeting->last ? &meeting->last->next : &meeting->first) = waiter;
	meeting->last = waiter;
	return nullptr;
}

static void deliver_all(struct meeting *meeting, const struct meeting *from, struct rs_buf *out)
{
	for (; meeting->first; meeting->first = meeting->first->next)
		deliver(meeting->first, from->chain, from->chain_count, out);
	meeting->last = nullptr;
}

struct rs_error *rs_deferred_add_chain(struct rs_deferred *deferred,
				       const struct perf_event_header *record, int32_t tid,
				       struct rs_buf *out)
{
	struct rs_cursor body = rs_record_body(record);
	uint64_t key = key_of(tid, rs_cursor_u64(&body)), count = rs_cursor_u64(&body);
	const uint64_t *chain = rs_cursor_take_array(&body, count, 8);
	if (body.overrun)
		return nullptr; // Its samples will be marked as truncated.
	struct meeting *meeting = open_meeting(&deferred->young, key);
	RS_TRY_ALLOC(meeting);
	RS_TRY_ALLOC(meeting->chain = rs_arena_copy(&deferred->young.arena, chain, count * 8));
	meeting->chain_count = count;
	struct meeting *earlier = rs_map_pointer(&deferred->old.meetings, key);
	if (earlier)
		deliver_all(earlier, meeting, out);
	deliver_all(meeting, meeting, out);
	return nullptr;
}

static void grow_older(struct rs_deferred *deferred, struct rs_buf *out)
{
	RS_VEC_EACH (waiter, &deferred->old.waiters)
		if (out && (*waiter)->record)
			deliver(*waiter, lost_chain, RS_COUNT_OF(lost_chain), out);
	rs_arena_free(&deferred->old.arena);
	rs_map_free(&deferred->old.meetings);
	rs_vec_free(&deferred->old.waiters);
	*deferred = (struct rs_deferred){ .old = deferred->young };
}

void rs_deferred_pass(struct rs_deferred *deferred, uint64_t bytes, struct rs_buf *out)
{
	deferred->young_bytes += bytes;
	if (deferred->young_bytes > AGE_BYTES)
		grow_older(deferred, out);
}

void rs_deferred_finish(struct rs_deferred *deferred, struct rs_buf *out)
{
	grow_older(deferred, out);
	grow_older(deferred, out);
}

static uint64_t oldest_of(struct rs_deferred_age *age)
{
	uint64_t oldest = UINT64_MAX;
	for (size_t i = age->first_waiting; i < age->waiters.count; i++) {
		if (age->waiters.items[i]->record)
			oldest = RS_MIN(oldest, age->waiters.items[i]->time);
		else if (i == age->first_waiting)
			age->first_waiting++;
	}
	return oldest;
}

uint64_t rs_deferred_oldest(struct rs_deferred *deferred)
{
	uint64_t old = oldest_of(&deferred->old), young = oldest_of(&deferred->young);
	return RS_MIN(old, young);
}
