/**
 * The rings that the kernel writes records to, and sets of them for an open event list.
 *
 *	struct rs_batch batch;
 *	rs_ring_read(ring, &batch);
 *	for (const struct perf_event_header *record; (record = rs_batch_next(&batch));)
 *		use(record);
 *	rs_ring_release(ring, batch.at);
 *
 * A ring has one reader at a time. Different rings need no locking between them.
 */
#pragma once

#include <ringside/event.h>
#include <sys/uio.h>

RS_BEGIN_DECLS

enum rs_ring_kind {
	RS_RING_FORWARD,  /**< Drops new records when it is full. */
	RS_RING_BACKWARD, /**< For attr.write_backward: overwrites its oldest records. */
	RS_RING_TRACKING, /**< A forward ring for rs_event_set_tracking() alone. */
};
#define RS_RING_KINDS 3

/** A ring's place in its set. It only grows. */
struct rs_ring_slot {
	size_t index;           /**< The same for the rings of one CPU or thread. */
	size_t bytes;           /**< Of data: 0, or a power of two of at least a page. */
	struct rs_event *event; /**< The one that is mapped. Others are redirected to it. */
	enum rs_ring_kind kind;
	int cpu;   /**< RS_ANY_CPU for a ring per thread. */
	pid_t tid; /**< RS_ALL_THREADS for a ring per CPU. */
	int fd;    /**< The descriptor of `event` to map. */
	bool per_cpu;
};

struct rs_ring;

/** Makes a ring that is not yet mapped. `state` is the caller's, for rs_ring_state(). */
RS_API RS_MUST_USE struct rs_error *rs_ring_new(const struct rs_ring_slot *slot, void *state,
						struct rs_ring **ret);
/** Past the allowance of locked memory, the error's errno is EPERM. */
RS_API RS_MUST_USE struct rs_error *rs_ring_map(struct rs_ring *ring);
RS_API void rs_ring_free(struct rs_ring *ring);
RS_DEFINE_AUTO(rs_ring, rs_ring_free)

RS_API const struct rs_ring_slot *rs_ring_slot(const struct rs_ring *ring);
RS_API void *rs_ring_state(const struct rs_ring *ring);
/** The kernel's control page; NULL until the ring is mapped. */
RS_API struct perf_event_mmap_page *rs_ring_control(const struct rs_ring *ring);

/**
 * Reads the mapped event's counter with no system call. Only the thread that the event follows may
 * ask. It gives the value and both times, or false if rs_event_read() must be used: for a software
 * event, one that has no counter just now, or where the kernel does not allow it.
 */
RS_API bool rs_ring_read_counter(const struct rs_ring *ring, struct rs_count *ret);

/** Records lent in place. Positions count bytes and only grow. A copy is a bookmark. */
struct rs_batch {
	uint64_t at, end; /**< The next record's position, and where the batch ends. */
	const uint8_t *data;
	uint64_t mask;
	struct rs_ring *ring;
};

/** Lends all that a forward or tracking ring holds. Records last until they are released. */
RS_API void rs_ring_read(struct rs_ring *ring, struct rs_batch *ret);
/** Gives the kernel the room before `position`. Later records come again in the next batch. */
RS_API void rs_ring_release(struct rs_ring *ring, uint64_t position);

/** rs_batch_next()'s rare path: a record that wraps is copied; a malformed one ends the batch. */
RS_API const struct perf_event_header *rs_batch_next_slowly(struct rs_batch *batch);

/** The next record, or NULL at the end. */
static inline const struct perf_event_header *rs_batch_next(struct rs_batch *batch)
{
	if (batch->at == batch->end)
		return NULL;
	uint64_t offset = batch->at & batch->mask;
	const struct perf_event_header *record =
		(const struct perf_event_header *)(batch->data + offset);
	uint64_t size = record->size;
	/* Each record's address depends on the one before, which hardware prefetches poorly. */
	__builtin_prefetch(batch->data + ((offset + 1024) & batch->mask));
	if (__builtin_expect(size - 1 > batch->mask - offset || size > batch->end - batch->at ||
				     size % 8,
			     0))
		return rs_batch_next_slowly(batch);
	batch->at += size;
	return record;
}

/** The bytes between two positions of a batch, for writev(). Returns how many spans: 0 to 2. */
RS_API int rs_batch_spans(const struct rs_batch *batch, uint64_t from, uint64_t to,
			  struct iovec spans[2]);
/** Fails if a batch ever ended at a malformed record, which no kernel writes. */
RS_API RS_MUST_USE struct rs_error *rs_ring_check(const struct rs_ring *ring);

/**
 * Copies a backward ring while the kernel goes on writing, and lends its whole records, oldest
 * first, until the next snapshot. `only_new` leaves out what earlier snapshots gave.
 * *overwritten (which may be NULL) says whether older records than these were wanted but gone.
 * The calling thread may be moved to the ring's CPU for a moment.
 */
RS_API RS_MUST_USE struct rs_error *rs_ring_snapshot(struct rs_ring *ring, bool only_new,
						     struct rs_batch *ret, bool *overwritten);

/** The steps of mapping a set, in order. A NULL hook is the default. An error undoes the set. */
struct rs_ring_hooks {
	size_t size;
	void *context;
	/** Told of each ring before it exists. The default does nothing. */
	struct rs_error *(*announce)(void *context, const struct rs_ring_slot *slot);
	/** The default is rs_ring_new() with no state. */
	struct rs_error *(*supply)(void *context, const struct rs_ring_slot *slot,
				   struct rs_ring **ret);
	/** The default is rs_ring_map(). */
	struct rs_error *(*map)(void *context, struct rs_ring *ring);
	/** Called once for each ring supplied, mapped or not. The default is rs_ring_free(). */
	void (*release)(void *context, struct rs_ring *ring);
};

struct rs_ring_set;

struct rs_ring_set_opts {
	size_t size;
	/** By kind; rounded up to a power of two. The defaults are 256, 256 and 64 KiB. */
	size_t bytes[RS_RING_KINDS];
	const struct rs_ring_hooks *hooks; /**< Copied. */
};

/**
 * Maps an open list, which must outlive the set: all or nothing. Descriptors on a CPU share that
 * CPU's rings, and those on any CPU share their thread's. Threads' indices come before CPUs'.
 */
RS_API RS_MUST_USE struct rs_error *rs_ring_set_new(struct rs_event_list *list,
						    const struct rs_ring_set_opts *opts,
						    struct rs_ring_set **ret);
RS_API void rs_ring_set_free(struct rs_ring_set *set);
RS_DEFINE_AUTO(rs_ring_set, rs_ring_set_free)

/** How many indices there are. */
RS_API size_t rs_ring_set_count(const struct rs_ring_set *set);
/** NULL if no event needs that kind at that index. The ring lasts as long as the set. */
RS_API struct rs_ring *rs_ring_set_at(const struct rs_ring_set *set, size_t index,
				      enum rs_ring_kind kind);
/**
 * Opens the list on one more thread and maps it (per thread: at a new index), and then enables it
 * if the list is enabled: all or nothing. The errno is ESRCH if the thread has ended. Other threads
 * may go on reading and polling rings meanwhile.
 */
RS_API RS_MUST_USE struct rs_error *rs_ring_set_add_thread(struct rs_ring_set *set, pid_t tid);
/** Closes a thread's descriptors, which also stops the threads that inherited them. */
RS_API void rs_ring_set_remove_thread(struct rs_ring_set *set, pid_t tid);

/** Waits on some rings and other descriptors. Its cost does not grow with the number of threads. */
struct rs_poller;

RS_API RS_MUST_USE struct rs_error *rs_poller_new(struct rs_poller **ret);
RS_API void rs_poller_free(struct rs_poller *poller);
RS_DEFINE_AUTO(rs_poller, rs_poller_free)
/** The ring must outlive the poller. A backward ring ends a wait only by hanging up. */
RS_API RS_MUST_USE struct rs_error *rs_poller_add_ring(struct rs_poller *poller,
						       struct rs_ring *ring);
/** Also ends a wait when `fd` is readable. */
RS_API RS_MUST_USE struct rs_error *rs_poller_add_fd(struct rs_poller *poller, int fd);
/**
 * Waits for a ring to pass its watermark or hang up, a descriptor, a signal or the timeout (-1:
 * none). Records below the watermark wake nobody, so read every ring afterwards.
 */
RS_API RS_MUST_USE struct rs_error *rs_poller_wait(struct rs_poller *poller, int timeout_ms);
/** Whether the last wait found `fd` readable or hung up. */
RS_API bool rs_poller_is_ready(const struct rs_poller *poller, int fd);
/** How many of its rings still follow a live thread or a whole CPU, as of the last wait. */
RS_API size_t rs_poller_live(const struct rs_poller *poller);

RS_END_DECLS
