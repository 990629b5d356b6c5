#include "profile/pipeline/merger.h"

#include "base/error.h"

// A chain grows tenfold as text, so a share is smaller than a chunk; but the bytes of a raw stack
// make little text, and the unwinder infers more from a larger batch.
constexpr uint64_t SHARE_BYTES = 256 * RS_KIB;
constexpr uint64_t MOST_COUNTED_BYTES = 4 * RS_KIB;
constexpr uint64_t PREFETCH_AHEAD = RS_KIB;

static bool precedes(const struct rs_run *a, const struct rs_run *b)
{
	return a->time < b->time || (a->time == b->time && a->position < b->position);
}

static bool push(struct rs_merger *merger, struct rs_run run)
{
	if (!rs_vec_reserve(&merger->heap, 1))
		return false;
	struct rs_run *heap = merger->heap.items;
	size_t at = merger->heap.count++;
	for (; at && precedes(&run, &heap[(at - 1) / 2]); at = (at - 1) / 2)
		heap[at] = heap[(at - 1) / 2];
	heap[at] = run;
	run.held->open_runs++;
	return true;
}

// Puts the top of the heap back in its place.
static void sink_top(struct rs_merger *merger)
{
	struct rs_run *heap = merger->heap.items;
	for (size_t at = 0, child; (child = 2 * at + 1) < merger->heap.count; at = child) {
		child += child + 1 < merger->heap.count && precedes(&heap[child + 1], &heap[child]);
		if (!precedes(&heap[child], &heap[at]))
			break;
		struct rs_run rising = heap[child];
		heap[child] = heap[at];
		heap[at] = rising;
	}
}

static const struct perf_event_header *next_record(const struct rs_run *run)
{
	return (const void *)(run->held->bytes + (run->position - run->held->position));
}

static bool is_wanted(const struct rs_merger *merger, uint32_t type)
{
	return type < RS_RECORD_ATTR ? merger->types >> type & 1
				     : type == RS_RECORD_FINISHED_ROUND && merger->wants_rounds;
}

// Moves to the first wanted record at or after the run's position; false if there is none.
static inline bool seek(const struct rs_merger *merger, struct rs_run *run)
{
	while (run->position < run->end) {
		const struct perf_event_header *record = next_record(run);
		if (!record->size) // A page that a shrinking file took away.
			break;
		if (is_wanted(merger, record->type)) {
			run->time = merger->input->is_untimed
					    ? run->position
					    : rs_recording_time(merger->input, record);
			return true;
		}
		run->position += record->size;
	}
	return false;
}

static inline bool advance(const struct rs_merger *merger, struct rs_run *run)
{
	__builtin_prefetch((const char *)next_record(run) + PREFETCH_AHEAD);
	run->position += next_record(run)->size;
	return seek(merger, run);
}

static bool split(struct rs_merger *merger, struct rs_held_chunk *held)
{
	struct rs_run cursor = { 0, held->position, held->position + held->size, held };
	for (bool more = seek(merger, &cursor); more;) {
		struct rs_run run = cursor;
		uint64_t previous;
		do {
			previous = cursor.time;
			more = advance(merger, &cursor);
		} while (more && cursor.time >= previous);
		run.end = cursor.position;
		if (!push(merger, run))
			return false;
	}
	return true;
}

struct rs_error *rs_merger_add(struct rs_merger *merger, struct rs_held_chunk *held)
{
	bool allocated = split(merger, held);
	bool is_needed = held->open_runs;
	if (!is_needed)
		rs_holdback_release(merger->holdback, held);
	RS_TRY_ALLOC(allocated);
	return is_needed ? rs_holdback_hold(merger->holdback, held) : nullptr;
}

static void close_run(const struct rs_run *run, struct rs_held_chunk **spent)
{
	if (--run->held->open_runs)
		return;
	run->held->next = *spent;
	*spent = run->held;
}

struct rs_error *rs_merger_take(struct rs_merger *merger, uint64_t settled, struct rs_merged *into)
{
	size_t bytes = 0;
	while (bytes < SHARE_BYTES && merger->heap.count && merger->heap.items[0].time <= settled) {
		struct rs_run *run = merger->heap.items;
		if (run->held->is_counted || !run->held->bytes)
			RS_TRY(rs_holdback_fetch(merger->holdback, run->held));
		const struct perf_event_header *record = next_record(run);
		RS_TRY_ALLOC(
			rs_vec_push(&into->records, (struct rs_timed_record){ record, run->time }));
		bytes += RS_MIN(record->size, MOST_COUNTED_BYTES);
		if (!advance(merger, run)) {
			close_run(run, &into->spent);
			*run = merger->heap.items[--merger->heap.count];
		}
		sink_top(merger);
	}
	return nullptr;
}

void rs_merger_free(struct rs_merger *merger)
{
	struct rs_held_chunk *spent = nullptr;
	RS_VEC_EACH (run, &merger->heap)
		close_run(run, &spent);
	rs_holdback_release(merger->holdback, spent);
	rs_vec_free(&merger->heap);
}
