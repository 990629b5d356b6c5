// Feeds tracking records to the process model in time order, ahead of the samples that need them.
#pragma once

#include "base/buf.h"
#include "profile/input.h"

struct rs_waiting_record {
	uint64_t time, position;
	size_t offset; // In `copies`.
};

// Zero all but `input`.
struct rs_indexer {
	struct rs_recording *input;
	RS_VEC(struct rs_waiting_record) waiting;
	struct rs_buf copies, spare;
	uint64_t settled;   // The model's answers up to this time are final. 0: none are yet.
	uint64_t forgotten; // The time before which it has no answers.
	size_t applied;     // Records since then.
	bool is_busy;       // Tracking records were much of the last chunk.
};

// Takes a chunk that starts `position` bytes into the data, and moves `settled` as far as it can.
RS_MUST_USE struct rs_error *rs_indexer_add(struct rs_indexer *indexer,
					    const struct rs_chunk *chunk, uint64_t position);
// What the model could now forget, if no sample to come is older than `oldest`; 0 if too little.
uint64_t rs_indexer_stale_time(const struct rs_indexer *indexer, uint64_t oldest);
// No worker may be at a sample meanwhile.
void rs_indexer_forget(struct rs_indexer *indexer, uint64_t stale_time);
// After the last chunk.
RS_MUST_USE struct rs_error *rs_indexer_finish(struct rs_indexer *indexer);
void rs_indexer_free(struct rs_indexer *indexer);

static inline size_t rs_chunk_size(const struct rs_chunk *chunk)
{
	return (size_t)((const char *)chunk->end - (const char *)chunk->first);
}
