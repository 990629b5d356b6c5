// Mapping one ring, and reading it forward.
#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "ring/ring.h"

constexpr uint64_t MAX_RING_BYTES = 4 * RS_GIB;

size_t rs_page_bytes(void)
{
	return (size_t)getpagesize();
}

struct rs_error *rs_ring_round(size_t bytes, size_t *ret)
{
	if (bytes > MAX_RING_BYTES)
		return rs_error_invalid("a ring holds at most 4 GiB");
	size_t rounded = rs_page_bytes();
	while (rounded < bytes)
		rounded *= 2;
	*ret = rounded;
	return nullptr;
}

struct rs_error *rs_ring_new(const struct rs_ring_slot *slot, void *state, struct rs_ring **ret)
{
	size_t rounded = 0;
	RS_TRY(rs_ring_round(slot->bytes, &rounded));
	if (slot->bytes && slot->bytes != rounded)
		return rs_error_invalid("a ring's size must be a power of two, of at least a page");
	struct rs_ring *ring = malloc(sizeof(*ring));
	RS_TRY_ALLOC(ring);
	*ring = (struct rs_ring){ .slot = *slot,
				  .state = state,
				  .writers_lock = PTHREAD_MUTEX_INITIALIZER };
	*ret = ring;
	return nullptr;
}

struct rs_error *rs_ring_explain(int cause, const char *what, size_t bytes)
{
	struct rs_error *error = rs_error_os(cause, "cannot map %s of %zu KiB", what, bytes / 1024);
	if (cause == EPERM)
		return rs_error_with_remedy(error, "use smaller rings, or raise 'ulimit -l' or "
						   "kernel.perf_event_mlock_kb");
	return cause == ENOMEM ? rs_error_with_remedy(error, "use smaller rings") : error;
}

struct rs_error *rs_ring_map(struct rs_ring *ring)
{
	const struct rs_ring_slot *slot = &ring->slot;
	if (ring->control)
		return rs_error_invalid("the ring is already mapped");
	// The kernel overwrites only where the reader could not tell it a tail.
	bool overwrites = slot->kind == RS_RING_BACKWARD;
	RS_AUTO_FREE uint8_t *copy = nullptr;
	if (slot->bytes && !overwrites)
		RS_TRY_ALLOC(copy = malloc(RS_MIN(slot->bytes, UINT16_MAX)));
	uint8_t *base = mmap(nullptr, rs_page_bytes() + slot->bytes,
			     PROT_READ | (overwrites ? 0 : PROT_WRITE), MAP_SHARED, slot->fd, 0);
	if (base == MAP_FAILED)
		return rs_ring_explain(errno, "a ring", slot->bytes);
	ring->control = (struct perf_event_mmap_page *)base;
	ring->data = base + rs_page_bytes();
	ring->copy = RS_MOVE(copy);
	ring->consumed = overwrites ? 0 : ring->control->data_tail;
	return nullptr;
}

void rs_ring_free(struct rs_ring *ring)
{
	if (!ring)
		return;
	if (ring->control)
		munmap(ring->control, rs_page_bytes() + ring->slot.bytes);
	pthread_mutex_destroy(&ring->writers_lock);
	rs_vec_free(&ring->writers);
	free(ring->copy);
	free(ring);
}

const struct rs_ring_slot *rs_ring_slot(const struct rs_ring *ring)
{
	return &ring->slot;
}

void *rs_ring_state(const struct rs_ring *ring)
{
	return ring->state;
}

struct perf_event_mmap_page *rs_ring_control(const struct rs_ring *ring)
{
	return ring->control;
}

static bool reads_forward(const struct rs_ring *ring)
{
	return ring->control && ring->slot.kind != RS_RING_BACKWARD;
}

void rs_ring_read(struct rs_ring *ring, struct rs_batch *ret)
{
	// Acquire: the records before the head are whole once we have seen it.
	uint64_t head = reads_forward(ring)
				? __atomic_load_n(&ring->control->data_head, __ATOMIC_ACQUIRE)
				: ring->consumed;
	bool overrun = head - ring->consumed > ring->slot.bytes;
	ring->malformed |= overrun;
	*ret = (struct rs_batch){ .at = overrun ? head : ring->consumed,
				  .end = head,
				  .data = ring->data,
				  .mask = ring->slot.bytes - 1,
				  .ring = ring };
}

void rs_ring_release(struct rs_ring *ring, uint64_t position)
{
	if (!reads_forward(ring) || position == ring->consumed)
		return;
	ring->consumed = position;
	// Release: our reads of those bytes end before the kernel may write over them.
	__atomic_store_n(&ring->control->data_tail, position, __ATOMIC_RELEASE);
}

int rs_split_spans(const uint8_t *area, uint64_t mask, uint64_t position, uint64_t size,
		   struct iovec spans[2])
{
	uint64_t offset = position & mask, first = RS_MIN(size, mask - offset + 1);
	spans[0] = (struct iovec){ (void *)(area + offset), first };
	spans[1] = (struct iovec){ (void *)area, size - first };
	return (first > 0) + (size > first);
}

void rs_copy_spans(const struct rs_ring *ring, uint64_t position, uint64_t size, uint8_t *into)
{
	struct iovec spans[2];
	rs_split_spans(ring->data, ring->slot.bytes - 1, position, size, spans);
	memcpy(into, spans[0].iov_base, spans[0].iov_len);
	memcpy(into + spans[0].iov_len, spans[1].iov_base, spans[1].iov_len);
}

int rs_batch_spans(const struct rs_batch *batch, uint64_t from, uint64_t to, struct iovec spans[2])
{
	return rs_split_spans(batch->data, batch->mask, from, to - from, spans);
}

const struct perf_event_header *rs_batch_next_slowly(struct rs_batch *batch)
{
	struct rs_ring *ring = batch->ring;
	// Sizes are multiples of 8, so a header never wraps.
	size_t size =
		((const struct perf_event_header *)(batch->data + (batch->at & batch->mask)))->size;
	if (!size || size % 8 || size > batch->end - batch->at) {
		ring->malformed = true;
		batch->at = batch->end;
		return nullptr;
	}
	rs_copy_spans(ring, batch->at, size, ring->copy);
	batch->at += size;
	return (const struct perf_event_header *)ring->copy;
}

struct rs_error *rs_ring_check(const struct rs_ring *ring)
{
	if (!ring->malformed)
		return nullptr;
	return rs_error_corrupt(
		"ring %zu held a malformed record, and what followed it was dropped",
		ring->slot.index);
}
