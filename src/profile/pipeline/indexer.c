#include "profile/pipeline/indexer.h"

#include "base/error.h"
#include "base/sort.h"

// Round markers do not always keep their promise.
constexpr uint64_t MOST_LATENESS = RS_NS_PER_S;
// Forgetting stops the workers and visits every live process.
constexpr int RECORDS_PER_SWEEP = 8192;
constexpr uint64_t TIME_PER_SWEEP = 500 * RS_NS_PER_MS;

static uint64_t time_of_waiting(const void *waiting)
{
	return ((const struct rs_waiting_record *)waiting)->time;
}

static int compare_waiting(const void *first, const void *second)
{
	const struct rs_waiting_record *a = first;
	const struct rs_waiting_record *b = second;
	return a->time != b->time ? RS_COMPARE(a->time, b->time)
				  : RS_COMPARE(a->position, b->position);
}

static struct rs_error *apply(struct rs_recording *input, const struct perf_event_header *header,
			      uint64_t time)
{
	struct rs_record record;
	if (!rs_reader_decode_record(input->reader, header, &record))
		return nullptr;
	record.trailer.time = time;
	return rs_processes_apply(input->processes, &record);
}

// Returns the copy's offset.
static size_t add_copy(struct rs_buf *copies, const void *record, struct perf_event_header header)
{
	size_t offset = copies->size;
	rs_buf_add(copies, &header, sizeof(header));
	rs_buf_add(copies, (const char *)record + sizeof(header), header.size - sizeof(header));
	rs_buf_fill(copies, 0, -header.size & 7);
	return offset;
}

static struct rs_error *settle(struct rs_indexer *indexer, uint64_t time)
{
	if (time <= indexer->settled)
		return nullptr;
	indexer->settled = time;
	rs_vec_sort_by_key(&indexer->waiting, time_of_waiting, compare_waiting);
	struct rs_buf *kept = &indexer->spare;
	size_t kept_count = kept->size = 0;
	RS_VEC_EACH (waiting, &indexer->waiting) {
		const struct perf_event_header *copy =
			(void *)(indexer->copies.bytes + waiting->offset);
		if (waiting->time <= time) {
			RS_TRY(apply(indexer->input, copy, waiting->time));
			indexer->applied++;
		} else {
			waiting->offset = add_copy(kept, copy, *copy);
			indexer->waiting.items[kept_count++] = *waiting;
		}
	}
	indexer->waiting.count = kept_count;
	struct rs_buf spent = indexer->copies;
	indexer->copies = *kept;
	indexer->spare = spent;
	return rs_buf_check(&indexer->copies);
}

static struct rs_error *hold(struct rs_indexer *indexer, const struct perf_event_header *record,
			     uint64_t position)
{
	struct rs_recording *input = indexer->input;
	uint64_t time = input->is_untimed ? position : rs_recording_time(input, record);
	if (time == UINT64_MAX) // Like 0, it stands for no time.
		time = 0;
	// A latecomer must not change answers that workers may or may not have had already.
	if (indexer->settled && time <= indexer->settled)
		time = indexer->settled + (indexer->settled < UINT64_MAX);

	struct perf_event_header header = *record;
	if (header.size < sizeof(header))
		return nullptr;
	struct rs_waiting_record waiting = { time, position,
					     add_copy(&indexer->copies, record, header) };
	RS_TRY_ALLOC(!indexer->copies.failed && rs_vec_push(&indexer->waiting, waiting));
	return nullptr;
}

static struct rs_error *note(struct rs_recording *input, const struct perf_event_header *header)
{
	struct rs_record record;
	if (!rs_reader_decode_record(input->reader, header, &record))
		return nullptr;
	if (record.type == PERF_RECORD_CGROUP)
		return rs_recording_add_cgroup(input, &record.cgroup);
	struct rs_recording_loss loss = { record.trailer.time, record.lost.count,
					  record.trailer.tid };
	RS_TRY_ALLOC(rs_vec_push(&input->losses, loss));
	return nullptr;
}

struct rs_error *rs_indexer_add(struct rs_indexer *indexer, const struct rs_chunk *chunk,
				uint64_t position)
{
	size_t waiting_bytes = indexer->copies.size;
	for (size_t i = 0; i < chunk->other_count; i++) {
		const struct perf_event_header *record = chunk->others[i];
		size_t offset = (size_t)((const char *)record - (const char *)chunk->first);
		if (rs_processes_wants(record->type))
			RS_TRY(hold(indexer, record, position + offset));
		else if (record->type == PERF_RECORD_CGROUP || record->type == PERF_RECORD_LOST)
			RS_TRY(note(indexer->input, record));
	}
	indexer->is_busy = indexer->copies.size - waiting_bytes > rs_chunk_size(chunk) / 4;
	return settle(indexer, indexer->input->is_untimed ? position + rs_chunk_size(chunk) - 1
							  : chunk->settled_time);
}

uint64_t rs_indexer_stale_time(const struct rs_indexer *indexer, uint64_t oldest)
{
	uint64_t time = oldest - RS_MIN(oldest, MOST_LATENESS);
	bool is_due = indexer->applied >= RECORDS_PER_SWEEP && time > indexer->forgotten &&
		      time - indexer->forgotten >= TIME_PER_SWEEP;
	return is_due && !indexer->input->has_summaries ? time : 0;
}

void rs_indexer_forget(struct rs_indexer *indexer, uint64_t stale_time)
{
	rs_processes_forget(indexer->input->processes, stale_time);
	indexer->forgotten = stale_time;
	indexer->applied = 0;
}

struct rs_error *rs_indexer_finish(struct rs_indexer *indexer)
{
	return settle(indexer, UINT64_MAX);
}

void rs_indexer_free(struct rs_indexer *indexer)
{
	rs_buf_free(&indexer->copies);
	rs_buf_free(&indexer->spare);
	rs_vec_free(&indexer->waiting);
}
