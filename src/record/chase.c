#include "record/chase.h"

#include <errno.h>

#include "base/thread.h"
#include "record/rates.h"
#include "stack/live.h"
#include "stack/unwinder.h"

// A chase costs a wake-up for each sample, so it lasts only as long as cut stacks pay for it.
constexpr uint64_t EARNED_BY_A_CUT = 50 * RS_NS_PER_MS;
constexpr uint64_t LONGEST_CHASE = RS_NS_PER_S;
// From a sample's time until it is in the ring.
constexpr uint64_t LAG = 20 * RS_NS_PER_US;
constexpr uint64_t OLDEST_SAMPLE = RS_NS_PER_MS;
constexpr uint64_t LARGEST_SEQUEL = 512 * RS_KIB;

static struct rs_quarry *quarry_of(struct rs_chase *chase, int32_t tid)
{
	return &chase->quarries[(uint32_t)tid % RS_CHASED_THREADS];
}

static bool can_be_chased(const struct perf_event_attr *attr)
{
	return rs_samples_time(attr) && rs_steady_hz(attr) && attr->use_clockid &&
	       !attr->write_backward;
}

bool rs_chase_ask(struct rs_chase *chase, const struct perf_event_attr *attr, int32_t tid,
		  uint64_t stack_top)
{
	uint64_t now = rs_clock_ns(CLOCK_MONOTONIC);
	struct rs_quarry *quarry = quarry_of(chase, tid);
	if (!can_be_chased(attr) || !(stack_top || quarry->tid == tid))
		return false;
	RS_LOCKED(&chase->lock);
	if (quarry->until <= now)
		pthread_cond_signal(&chase->changed);
	// A stack that ends in zeros has them a little past its first frame.
	if (stack_top)
		quarry->stack_top = (stack_top | (RS_LIVE_PAGE - 1)) + 1;
	quarry->tid = tid;
	quarry->period = RS_NS_PER_S / rs_steady_hz(attr);
	quarry->until = RS_MIN(RS_MAX(quarry->until, now) + EARNED_BY_A_CUT, now + LONGEST_CHASE);
	return true;
}

bool rs_chase_spot(struct rs_chase *chase, const struct perf_event_attr *attr,
		   const struct rs_sample *sample, struct rs_errand *ret)
{
	struct rs_quarry *quarry = quarry_of(chase, sample->tid);
	if (quarry->tid != sample->tid || !can_be_chased(attr))
		return false;
	uint64_t now = rs_clock_ns(CLOCK_MONOTONIC);
	if (now >= quarry->until)
		return false;
	uint64_t taken = now - (rs_clock_ns(attr->clockid) - sample->time);
	uint64_t end = rs_stack_pointer(sample) + sample->stack_size;
	uint64_t start = end - RS_MIN(sample->stack_size, RS_SEQUEL_OVERLAP);
	RS_LOCKED(&chase->lock);
	quarry->due = RS_MIN(taken, now) + quarry->period;
	*ret = (struct rs_errand){ 0, start, quarry->stack_top - start, taken + OLDEST_SAMPLE,
				   sample->tid };
	return now < ret->deadline && start < end && end < quarry->stack_top &&
	       ret->size <= LARGEST_SEQUEL;
}

// A sample that is late may be a little late, or its thread may be waiting: the pauses double.
static uint64_t next_look(const struct rs_quarry *quarry, uint64_t now)
{
	if (now < quarry->due)
		return quarry->due + LAG;
	return now + RS_MIN(RS_MAX(now - quarry->due, LAG), RS_MAX(quarry->period, RS_NS_PER_MS));
}

bool rs_chase_wait(struct rs_chase *chase)
{
	RS_LOCKED(&chase->lock);
	while (!chase->is_over) {
		uint64_t now = rs_clock_ns(CLOCK_MONOTONIC), soonest = UINT64_MAX;
		for (size_t i = 0; i < RS_CHASED_THREADS; i++)
			if (chase->quarries[i].until > now)
				soonest = RS_MIN(soonest, next_look(&chase->quarries[i], now));
		struct timespec when = { (time_t)(soonest / RS_NS_PER_S),
					 (long)(soonest % RS_NS_PER_S) };
		if (soonest == UINT64_MAX)
			pthread_cond_wait(&chase->changed, &chase->lock);
		else if (pthread_cond_clockwait(&chase->changed, &chase->lock, CLOCK_MONOTONIC,
						&when) == ETIMEDOUT)
			return true;
	}
	return false;
}

void rs_chase_end(struct rs_chase *chase)
{
	RS_LOCKED(&chase->lock);
	chase->is_over = true;
	pthread_cond_signal(&chase->changed);
}

void rs_errand_run(const struct rs_errand *errand, struct rs_buf *sequels)
{
	char *room = rs_buf_room(sequels, sizeof(*errand) + errand->size);
	if (!room || rs_clock_ns(CLOCK_MONOTONIC) > errand->deadline)
		return;
	if (!rs_read_process((int32_t)errand->tid, errand->start, errand->size,
			     room + sizeof(*errand)) ||
	    rs_clock_ns(CLOCK_MONOTONIC) > errand->deadline)
		return;
	memcpy(room, errand, sizeof(*errand));
	sequels->size += sizeof(*errand) + errand->size;
}

struct rs_memory rs_errand_result(const struct rs_buf *sequels, size_t *at, size_t place)
{
	struct rs_errand errand;
	if (*at == sequels->size)
		return (struct rs_memory){};
	memcpy(&errand, sequels->bytes + *at, sizeof(errand));
	if (errand.place != place)
		return (struct rs_memory){};
	const uint8_t *bytes = (const uint8_t *)sequels->bytes + *at + sizeof(errand);
	*at += sizeof(errand) + errand.size;
	return (struct rs_memory){ bytes, errand.start, errand.size };
}
