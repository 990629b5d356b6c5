// The life of a chunk once it is cut: lent, perhaps evicted, released, and used again.
#include "format/read/state.h"

// A chunk that waited long should not keep its buffer once there are enough spare ones.
constexpr int SPARE_BUFFERS = 16;

struct rs_pooled_chunk *rs_pool_take(struct rs_reader *reader)
{
	RS_LOCKED(&reader->pool_lock);
	struct rs_pooled_chunk *pooled = reader->free_chunks;
	if (pooled) {
		reader->free_chunks = pooled->next_free;
		reader->free_count--;
	} else if ((pooled = calloc(1, sizeof(*pooled)))) {
		pooled->next = reader->all_chunks;
		reader->all_chunks = pooled;
	}
	return pooled;
}

void rs_reader_evict(const struct rs_reader *, const struct rs_chunk *chunk)
{
	struct rs_pooled_chunk *pooled = (struct rs_pooled_chunk *)chunk;
	if (!chunk->is_mapped)
		return;
	// If it was evicted before, it may have been read since.
	if (pooled->is_evicted)
		rs_mapping_pin(pooled->mapping, chunk->first, chunk->end);
	rs_mapping_unpin(pooled->mapping, chunk->first, chunk->end);
	pooled->is_evicted = true;
}

void rs_reader_release(struct rs_reader *reader, const struct rs_chunk *chunk)
{
	struct rs_pooled_chunk *pooled = (struct rs_pooled_chunk *)chunk;
	if (!pooled)
		return;
	rs_reader_evict(reader, chunk);
	pooled->chunk = (struct rs_chunk){};
	pooled->mapping = nullptr;
	pooled->copy.size = pooled->others.count = 0;
	pooled->is_evicted = false;
	RS_LOCKED(&reader->pool_lock);
	if (reader->free_count++ >= SPARE_BUFFERS)
		rs_buf_free(&pooled->copy);
	pooled->next_free = reader->free_chunks;
	reader->free_chunks = pooled;
}

void rs_pool_free(struct rs_reader *reader)
{
	while (reader->all_chunks) {
		struct rs_pooled_chunk *pooled = reader->all_chunks;
		reader->all_chunks = pooled->next;
		rs_buf_free(&pooled->copy);
		rs_vec_free(&pooled->others);
		free(pooled);
	}
}
