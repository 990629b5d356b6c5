// Reading a backward ring while the kernel writes to it.
//
// The head moves down, and each new record overwrites the oldest bytes. So we copy the ring, learn
// how far the kernel had got when the copy ended, and keep the records that it had not reached.
// The published head does not tell that: it lags behind a writer in progress, and behind every
// interrupt that writes within that one. No fixed margin covers those, so we wait them out.
#include <linux/membarrier.h>
#include <sched.h>
#include <string.h>
#include <sys/syscall.h>

#include "ring/ring.h"

// ThreadSanitizer does not model fences. Ours pairs with the kernel, which it does not see anyway.
#if defined(__SANITIZE_THREAD__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wtsan"
#endif

// One record of the largest size from each of task, softirq, interrupt and NMI context.
constexpr uint64_t NESTED_BYTES = 4 * 64 * RS_KIB;
constexpr int MAX_ATTEMPTS = 3;
constexpr uint64_t WATCH_NS = 30 * RS_NS_PER_US;

static uint64_t head_of(const struct rs_ring *ring)
{
	return __atomic_load_n(&ring->control->data_head, __ATOMIC_ACQUIRE);
}

// The next head published may have been read before the copy ended, but the one after it cannot.
static bool head_moves_twice(const struct rs_ring *ring)
{
	uint64_t head = head_of(ring), deadline = rs_clock_ns(CLOCK_MONOTONIC) + WATCH_NS;
	int moves = 0;
	do {
		uint64_t now = head_of(ring);
		moves += now != head;
		head = now;
	} while (moves < 2 && rs_clock_ns(CLOCK_MONOTONIC) < deadline);
	return moves == 2;
}

// Writers cannot be preempted, so once we run on their CPU, those that had begun are done.
static bool visit_cpu(int cpu)
{
	cpu_set_t before[RS_MAX_CPUS / CPU_SETSIZE], there[RS_MAX_CPUS / CPU_SETSIZE] = {};
	if (cpu == RS_ANY_CPU || sched_getaffinity(0, sizeof(before), before))
		return false;
	CPU_SET_S(cpu, sizeof(there), there);
	if (sched_setaffinity(0, sizeof(there), there))
		return false;
	sched_setaffinity(0, sizeof(before), before);
	return true;
}

// A head that covers all that was written before this call. The ways go from cheap to costly.
static uint64_t settled_head(const struct rs_ring *ring)
{
	__atomic_thread_fence(__ATOMIC_ACQUIRE); // The copy's reads come before the head's.
	uint64_t head = head_of(ring);
	int cpu = ring->slot.cpu;
	bool far_from_full = -head + NESTED_BYTES <= ring->slot.bytes;
	if (far_from_full)
		return head;
	if ((cpu != RS_ANY_CPU && cpu == sched_getcpu()) || head_moves_twice(ring) ||
	    visit_cpu(cpu) || !syscall(SYS_membarrier, MEMBARRIER_CMD_GLOBAL, 0, 0))
		return head_of(ring);
	return head_of(ring) - RS_MIN(NESTED_BYTES, ring->slot.bytes / 2);
}

// Copies the whole records among `size` bytes so that they end at `end`, in the opposite order.
// Returns how many bytes they take.
static size_t reverse_records(const uint8_t *records, size_t size, uint8_t *end)
{
	size_t done = 0;
	while (size - done >= sizeof(struct perf_event_header)) {
		size_t length = ((const struct perf_event_header *)(records + done))->size;
		if (!length || length % 8 || length > size - done)
			break;
		memcpy(end - done - length, records + done, length);
		done += length;
	}
	return done;
}

struct rs_error *rs_ring_snapshot(struct rs_ring *ring, bool only_new, struct rs_batch *ret,
				  bool *overwritten)
{
	size_t bytes = ring->slot.bytes;
	if (ring->slot.kind != RS_RING_BACKWARD || !ring->control || !bytes)
		return rs_error_invalid("only a mapped backward ring has snapshots");
	if (!ring->copy)
		RS_TRY_ALLOC(ring->copy = malloc(bytes));
	RS_AUTO_FREE uint8_t *raw = malloc(bytes);
	RS_TRY_ALLOC(raw);

	// A reader that was held up may find most of its copy spoilt, and does better to start
	// again.
	uint64_t head, wanted, copied, untouched;
	int attempts = 0;
	do {
		head = head_of(ring);
		wanted = (only_new ? ring->consumed : 0) - head;
		copied = RS_MIN(wanted, bytes);
		rs_copy_spans(ring, head, copied, raw);
		uint64_t written_since = copied ? head - settled_head(ring) : 0;
		untouched = bytes - RS_MIN(written_since, bytes);
	} while (untouched < copied / 2 && ++attempts < MAX_ATTEMPTS);
	size_t kept = reverse_records(raw, RS_MIN(copied, untouched), ring->copy + bytes);

	ring->consumed = head;
	*ret = (struct rs_batch){ .at = bytes - kept,
				  .end = bytes,
				  .data = ring->copy,
				  .mask = bytes - 1,
				  .ring = ring };
	if (overwritten)
		*overwritten = kept < wanted;
	return nullptr;
}
