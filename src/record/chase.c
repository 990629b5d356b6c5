#include "record/chase.h"

#include <errno.h>
#include <sys/timerfd.h>
#include <sys/uio.h>

#include "base/error.h"
#include "record/rates.h"
#include "stack/unwinder.h"

// A chase costs a wake-up for each sample, so it lasts only as long as cut stacks pay for it.
constexpr uint64_t EARNED_BY_A_CUT = 50 * RS_NS_PER_MS;
constexpr uint64_t LONGEST_CHASE = RS_NS_PER_S;
// From a sample's time until it is in the ring.
constexpr uint64_t LAG = 20 * RS_NS_PER_US;
constexpr uint64_t OLDEST_SAMPLE = 2 * RS_NS_PER_MS;
constexpr uint64_t SMALLEST_PAGE = 4 * RS_KIB;
constexpr uint64_t LARGEST_SEQUEL = 512 * RS_KIB;

// In a load, each is followed by its bytes.
struct entry {
	uint64_t place, start, size;
};

struct rs_error *rs_chase_init(struct rs_chase *chase)
{
	chase->timer_fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
	return chase->timer_fd < 0 ? rs_error_os(errno, "cannot make a timer") : nullptr;
}

void rs_chase_free(struct rs_chase *chase)
{
	rs_drop_fd(&chase->timer_fd);
}

static struct rs_quarry *quarry_of(struct rs_chase *chase, int32_t tid)
{
	return &chase->quarries[(uint32_t)tid % RS_CHASED_THREADS];
}

void rs_chase_ask(struct rs_chase *chase, int32_t tid, uint64_t stack_top)
{
	struct rs_quarry *quarry = quarry_of(chase, tid);
	uint64_t now = rs_clock_ns(CLOCK_MONOTONIC), until = quarry->until;
	until = RS_MIN(RS_MAX(until, now) + EARNED_BY_A_CUT, now + LONGEST_CHASE);
	// A stack that ends in zeros has them a little past its first frame.
	if (stack_top)
		quarry->stack_top = (stack_top | (SMALLEST_PAGE - 1)) + 1;
	else if (quarry->tid != tid)
		return;
	quarry->tid = tid;
	quarry->until = until;
	chase->is_on = true;
}

void rs_chase_read(struct rs_chase *chase, const struct perf_event_attr *attr,
		   const struct rs_sample *sample, size_t place, struct rs_buf *sequels)
{
	struct rs_quarry *quarry = quarry_of(chase, sample->tid);
	uint64_t hz = rs_steady_hz(attr);
	if (quarry->tid != sample->tid || !hz || !attr->use_clockid)
		return;
	uint64_t now = rs_clock_ns(CLOCK_MONOTONIC);
	uint64_t age = rs_clock_ns(attr->clockid) - sample->time;
	quarry->period = RS_NS_PER_S / hz;
	quarry->due = now - age + quarry->period;

	uint64_t sp = rs_stack_pointer(sample), end = sp + sample->stack_size;
	uint64_t start = end - RS_MIN(sample->stack_size, RS_SEQUEL_OVERLAP);
	uint64_t top = quarry->stack_top;
	if (now > quarry->until || age > OLDEST_SAMPLE || start == end || top <= end ||
	    top - start > LARGEST_SEQUEL)
		return;
	struct entry entry = { place, start, top - start };
	char *room = rs_buf_room(sequels, sizeof(entry) + entry.size);
	if (!room)
		return;
	struct iovec ours = { room + sizeof(entry), entry.size };
	struct iovec theirs = { (void *)start, entry.size };
	if (process_vm_readv(sample->tid, &ours, 1, &theirs, 1, 0) != (ssize_t)entry.size)
		return;
	memcpy(room, &entry, sizeof(entry));
	sequels->size += sizeof(entry) + entry.size;
}

// A sample that is late may be a little late, or its thread may be waiting: the pauses double.
static uint64_t next_look(const struct rs_quarry *quarry, uint64_t now)
{
	if (now < quarry->due)
		return quarry->due + LAG;
	return now + RS_MIN(RS_MAX(now - quarry->due, LAG), RS_MAX(quarry->period, RS_NS_PER_MS));
}

void rs_chase_aim(struct rs_chase *chase)
{
	if (!chase->is_on)
		return;
	uint64_t now = rs_clock_ns(CLOCK_MONOTONIC), soonest = UINT64_MAX;
	for (size_t i = 0; i < RS_CHASED_THREADS; i++)
		if (chase->quarries[i].until > now)
			soonest = RS_MIN(soonest, next_look(&chase->quarries[i], now));
	if (soonest == UINT64_MAX) {
		chase->is_on = false;
		soonest = 0;
	}
	struct itimerspec when = { .it_value = { (time_t)(soonest / RS_NS_PER_S),
						 (long)(soonest % RS_NS_PER_S) } };
	timerfd_settime(chase->timer_fd, TFD_TIMER_ABSTIME, &when, nullptr);
}

struct rs_memory rs_chase_take(const struct rs_buf *sequels, size_t *at, size_t place)
{
	struct entry entry;
	if (*at == sequels->size)
		return (struct rs_memory){};
	memcpy(&entry, sequels->bytes + *at, sizeof(entry));
	if (entry.place != place)
		return (struct rs_memory){};
	const uint8_t *bytes = (const uint8_t *)sequels->bytes + *at + sizeof(entry);
	*at += sizeof(entry) + entry.size;
	return (struct rs_memory){ bytes, entry.start, entry.size };
}
