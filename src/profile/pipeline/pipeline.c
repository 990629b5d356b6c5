#include "profile/pipeline/pipeline.h"

#include <inttypes.h>
#include <stdatomic.h>

#include "base/error.h"
#include "profile/pipeline/indexer.h"
#include "profile/pipeline/merger.h"

constexpr size_t PREFETCHED_BYTES = RS_KIB;
constexpr uint64_t BYTES_PER_WORKER = 128 * RS_KIB;

struct pipeline {
	struct rs_recording *input;
	const struct rs_consumer *consumer;
	struct rs_worker *workers;
	atomic_bool failed;

	pthread_mutex_t source_lock;
	struct rs_indexer indexer;
	struct rs_holdback holdback;
	struct rs_merger merger;                    // For a consumer that wants time order,
	struct rs_held_chunk *waiting, **last_link; // and for any other.
	uint64_t position;
	uint64_t batches_taken;
	bool ended;

	pthread_mutex_t turn_lock;
	pthread_cond_t turn_passed;
	uint64_t batches_done;
};

// Either a whole chunk or merged records; neither at the end.
struct batch {
	struct rs_held_chunk *chunk;
	struct rs_merged merged;
	uint64_t number;
};

static bool is_empty(const struct batch *batch)
{
	return !batch->chunk && !batch->merged.records.count;
}

static struct rs_error *enqueue(struct pipeline *pipeline, struct rs_held_chunk *held)
{
	if (pipeline->consumer->commit)
		return rs_merger_add(&pipeline->merger, held);
	if (!held->chunk->sample_count) {
		rs_holdback_release(&pipeline->holdback, held);
		return nullptr;
	}
	if (pipeline->input->is_untimed)
		held->newest_time = 0;
	*pipeline->last_link = held;
	pipeline->last_link = &held->next;
	return rs_holdback_hold(&pipeline->holdback, held);
}

static struct rs_error *read_chunk(struct pipeline *pipeline)
{
	struct rs_recording *input = pipeline->input;
	const struct rs_chunk *chunk;
	RS_TRY(rs_reader_next_chunk(input->reader, &chunk));
	if (!chunk) {
		pipeline->ended = true;
		return rs_indexer_finish(&pipeline->indexer);
	}
	rs_progress(input->opts->listener, "reading", chunk->position, input->header->size);
	uint64_t oldest_time = pipeline->indexer.settled;
	RS_TRY(rs_indexer_add(&pipeline->indexer, chunk, pipeline->position));
	struct rs_held_chunk *held = rs_holdback_wrap(chunk, pipeline->position);
	RS_TRY_ALLOC(held);
	held->oldest_time = oldest_time;
	pipeline->position += held->size;
	return enqueue(pipeline, held);
}

static struct rs_error *take_settled(struct pipeline *pipeline, struct batch *batch)
{
	uint64_t settled = pipeline->indexer.settled;
	if (!settled)
		return nullptr;
	if (pipeline->consumer->commit)
		return rs_merger_take(&pipeline->merger, settled, &batch->merged);
	if (!pipeline->waiting || pipeline->waiting->newest_time > settled)
		return nullptr;
	batch->chunk = pipeline->waiting;
	pipeline->waiting = RS_MOVE(batch->chunk->next);
	if (!pipeline->waiting)
		pipeline->last_link = &pipeline->waiting;
	return rs_holdback_fetch(&pipeline->holdback, batch->chunk);
}

// With the turn's lock: waits until the batches before `number` are done. False after a failure.
static bool await_turn(struct pipeline *pipeline, uint64_t number)
{
	while (pipeline->batches_done != number && !pipeline->failed)
		pthread_cond_wait(&pipeline->turn_passed, &pipeline->turn_lock);
	return !pipeline->failed;
}

// Of the records that no batch has taken yet.
static uint64_t oldest_time(const struct pipeline *pipeline)
{
	if (pipeline->merger.heap.count)
		return RS_MIN(pipeline->merger.heap.items[0].time, pipeline->indexer.settled);
	return pipeline->waiting ? pipeline->waiting->oldest_time : pipeline->indexer.settled;
}

// Waits for the other workers if the model is about to change much, since they would fight over its
// lock; or to forget the dead. That happens between the same two batches for any number of threads,
// so answers stay the same.
static void prepare_model(struct pipeline *pipeline, const struct batch *next)
{
	uint64_t stale_time = rs_indexer_stale_time(&pipeline->indexer, oldest_time(pipeline));
	if (!stale_time && !pipeline->indexer.is_busy)
		return;
	RS_LOCKED(&pipeline->turn_lock);
	if (await_turn(pipeline, next->number) && stale_time)
		rs_indexer_forget(&pipeline->indexer, stale_time);
}

// A round settles all at once, and reading the next only then would stop every worker. So a chunk
// is read for each that is taken, where holding it costs no memory.
static bool reads_ahead(const struct pipeline *pipeline)
{
	const struct rs_held_chunk *next = pipeline->waiting;
	return next && next->chunk && next->chunk->is_mapped && !pipeline->ended;
}

static struct rs_error *fill(struct pipeline *pipeline, struct batch *batch)
{
	if (!reads_ahead(pipeline))
		RS_TRY(take_settled(pipeline, batch));
	while (is_empty(batch) && !pipeline->ended) {
		prepare_model(pipeline, batch);
		RS_TRY(read_chunk(pipeline));
		RS_TRY(take_settled(pipeline, batch));
	}
	return nullptr;
}

static struct rs_error *take(struct pipeline *pipeline, struct batch *batch)
{
	RS_LOCKED(&pipeline->source_lock);
	batch->merged.records.count = 0;
	if (pipeline->failed)
		return nullptr;
	batch->number = pipeline->batches_taken++;
	struct rs_error *error = fill(pipeline, batch);
	if (error)
		pipeline->failed = true;
	return error;
}

// The CPU does not foresee a stride of kilobytes. A sample with a stack copy is read at both ends,
// and the next is likely to be as large.
static void prefetch_next(const char *next, size_t size)
{
	for (size_t at = 0; at < PREFETCHED_BYTES; at += RS_CACHE_LINE)
		__builtin_prefetch(next + at);
	__builtin_prefetch(next + size - 2 * sizeof(uint64_t));
}

static struct rs_error *visit_chunk(struct rs_worker *worker, const struct rs_held_chunk *held)
{
	for (size_t offset = 0, size; offset < held->size; offset += size) {
		const struct perf_event_header *record = (const void *)(held->bytes + offset);
		size = record->size;
		if (!size) // A page that a shrinking file took away.
			break;
		if (size > PREFETCHED_BYTES && held->size - offset >= 2 * size)
			prefetch_next((const char *)record + size, size);
		if (record->type == PERF_RECORD_SAMPLE)
			RS_TRY(rs_worker_visit(worker, record, held->position + offset));
	}
	return nullptr;
}

static struct rs_error *finish(struct pipeline *pipeline, struct rs_worker *worker,
			       const struct batch *batch)
{
	RS_LOCKED(&pipeline->turn_lock);
	if (pipeline->consumer->commit && await_turn(pipeline, batch->number))
		RS_TRY(pipeline->consumer->commit(worker));
	pipeline->batches_done++;
	pthread_cond_broadcast(&pipeline->turn_passed);
	return nullptr;
}

static struct rs_error *visit_batches(struct pipeline *pipeline, struct rs_worker *worker,
				      struct batch *batch)
{
	for (;;) {
		RS_TRY(take(pipeline, batch));
		if (is_empty(batch))
			return nullptr;
		rs_unwinder_begin_batch(worker->unwinder);
		if (batch->chunk) {
			RS_TRY(visit_chunk(worker, batch->chunk));
			rs_holdback_release(&pipeline->holdback, RS_MOVE(batch->chunk));
		}
		RS_VEC_EACH (next, &batch->merged.records)
			RS_TRY(rs_worker_visit(worker, next->record, next->time));
		RS_TRY(finish(pipeline, worker, batch));
		// Earlier batches may read these chunks until their turn has passed.
		if (!pipeline->failed)
			rs_holdback_release(&pipeline->holdback, RS_MOVE(batch->merged.spent));
	}
}

// Gives back what a batch still holds after a failure, once no other worker can be reading it.
static void abandon(struct pipeline *pipeline, struct batch *batch)
{
	rs_holdback_release(&pipeline->holdback, batch->chunk);
	rs_holdback_release(&pipeline->holdback, batch->merged.spent);
	rs_vec_free(&batch->merged.records);
}

struct crew {
	struct pipeline *pipeline;
	struct batch *batches;
};

static struct rs_error *work(void *context, size_t index)
{
	struct crew *crew = context;
	struct pipeline *pipeline = crew->pipeline;
	// On this thread's stack, since both change with every record.
	struct rs_worker worker = pipeline->workers[index];
	struct batch batch = {};
	struct rs_error *error = visit_batches(pipeline, &worker, &batch);
	pipeline->workers[index] = worker;
	crew->batches[index] = batch;
	if (error) {
		RS_LOCKED(&pipeline->turn_lock);
		pipeline->failed = true;
		pthread_cond_broadcast(&pipeline->turn_passed);
	}
	return error;
}

static struct rs_error *run_workers(struct pipeline *pipeline, size_t width)
{
	for (size_t i = 0; i < width; i++)
		RS_TRY(rs_worker_start(&pipeline->workers[i], i ? pipeline->workers : nullptr));
	RS_AUTO_FREE struct batch *batches = calloc(width, sizeof(*batches));
	RS_TRY_ALLOC(batches);
	struct rs_error *error =
		rs_parallel_for(width, (unsigned)width, work, &(struct crew){ pipeline, batches });
	for (size_t i = 0; i < width; i++)
		abandon(pipeline, &batches[i]);
	return error;
}

static struct rs_error *report_unreadable(struct rs_recording *input, uint64_t count)
{
	if (!count)
		return nullptr;
	input->has_unreadable = true;
	struct rs_error *damage = rs_error_corrupt(
		"%s is damaged: %" PRIu64 " records do not fit any of its events, and are left out",
		input->header->name, count);
	if (input->opts->flags & RS_ANALYSIS_STRICT)
		return damage;
	rs_warn(input->opts->listener, damage);
	return nullptr;
}

size_t rs_pipeline_width(const struct rs_recording *input)
{
	const struct rs_file_header *header = input->header;
	if (!header->size || header->is_compressed)
		return input->opts->threads;
	return RS_MIN(input->opts->threads, header->size / BYTES_PER_WORKER + 1);
}

struct rs_error *rs_pipeline_run(struct rs_recording *input, const struct rs_consumer *consumer,
				 void *states, size_t state_size)
{
	size_t width = rs_pipeline_width(input);
	RS_AUTO_FREE struct rs_worker *workers = calloc(width, sizeof(*workers));
	RS_TRY_ALLOC(workers);
	for (size_t i = 0; i < width; i++)
		workers[i] = (struct rs_worker){ input, consumer, (char *)states + i * state_size };
	struct pipeline pipeline = {
		.input = input,
		.consumer = consumer,
		.workers = workers,
		.source_lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP,
		.indexer = { input },
		.holdback = { input->reader, .spill_fd = -1 },
		.merger = { input, &pipeline.holdback,
			    consumer->other_types | UINT64_C(1) << PERF_RECORD_SAMPLE,
			    consumer->wants_rounds },
		.last_link = &pipeline.waiting,
		.position = 1, // As a time, 0 would mean none.
		.turn_lock = PTHREAD_MUTEX_INITIALIZER,
		.turn_passed = PTHREAD_COND_INITIALIZER,
	};
	struct rs_error *error = run_workers(&pipeline, width);
	rs_progress(input->opts->listener, nullptr, 0, 0);

	uint64_t unreadable = 0;
	for (size_t i = 0; i < width; i++) {
		unreadable += workers[i].unreadable;
		rs_worker_stop(&workers[i]);
	}
	rs_holdback_release(&pipeline.holdback, pipeline.waiting);
	rs_merger_free(&pipeline.merger);
	rs_holdback_free(&pipeline.holdback);
	rs_indexer_free(&pipeline.indexer);
	RS_TRY(error);
	RS_TRY(report_unreadable(input, unreadable));
	return rs_recording_finish(input);
}
