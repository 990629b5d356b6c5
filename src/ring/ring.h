// A ring, as the rest of this layer sees it.
#pragma once

#include <pthread.h>
#include <ringside/ring.h>

#include "base/error.h"
#include "base/vec.h"

struct rs_ring {
	struct rs_ring_slot slot;
	void *state;
	struct perf_event_mmap_page *control; // The data follows it.
	const uint8_t *data;
	// Forward: the one record of a batch that wraps. Backward: the latest snapshot.
	uint8_t *copy;
	// Forward: the position released. Backward: the head at the latest snapshot.
	uint64_t consumed;
	bool malformed;

	// The descriptors that write here and have not hung up. The kernel wakes them all
	// together, so polling one at a time is enough.
	pthread_mutex_t writers_lock;
	RS_VEC(struct rs_descriptor) writers;
};

size_t rs_page_bytes(void);
// The least power of two that is at least `bytes` and a page.
RS_MUST_USE struct rs_error *rs_ring_round(size_t bytes, size_t *ret);
// Says why a mapping of `what` failed, and what to do.
struct rs_error *rs_ring_explain(int cause, const char *what, size_t bytes);
// Splits `size` bytes at `position` of a circular area. Returns how many spans are not empty.
int rs_split_spans(const uint8_t *area, uint64_t mask, uint64_t position, uint64_t size,
		   struct iovec spans[2]);
// Copies them instead.
void rs_copy_spans(const struct rs_ring *ring, uint64_t position, uint64_t size, uint8_t *into);

// These may be called from any thread.
RS_MUST_USE struct rs_error *rs_ring_add_writer(struct rs_ring *ring,
						const struct rs_descriptor *writer);
// Forgets every descriptor of a thread.
void rs_ring_forget_thread(struct rs_ring *ring, pid_t tid);
// Forgets the descriptors that have hung up, until one is found that has not.
void rs_ring_forget_ended(struct rs_ring *ring);
// A descriptor that writes to the ring, or -1.
int rs_ring_writer(struct rs_ring *ring);
