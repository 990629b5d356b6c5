#include "record/sizing.h"

#include <inttypes.h>

#include "base/common.h"
#include "base/error.h"

enum {
	// A ring should outlast a reader that is kept waiting for this long. Beyond that, zeroing
	// its pages is what a short recording spends its time on.
	WANTED_MS = 60,
	// The copy shrinks only below this: the collector does nothing but empty the rings.
	LEAST_MS = 15,
	LEAST_SAMPLES = 4,
	ASSUMED_BURST_HZ = 20000,
	FIXED_FIELDS = 256,
	CHAIN_BYTES = 1024,
	USEFUL_STACK_COPY = 8192,
	SMALLEST_STACK_COPY = 512,
	SMALL_TRACKING_RING = 32768,
};

static uint64_t power_of_two_above(uint64_t value)
{
	return value > 1 ? UINT64_C(2) << (63 - __builtin_clzll(value - 1)) : 1;
}

static uint64_t wanted_ring(const struct rs_demand *demand)
{
	uint64_t sample = CHAIN_BYTES;
	if (demand->copies_stacks)
		sample = demand->stack_bytes ? demand->stack_bytes : RS_LARGEST_STACK_COPY;
	uint64_t steady = sample * RS_MAX(demand->rate * WANTED_MS / 1000, 16);
	uint64_t ring = demand->bursty ? 16 * RS_MIB : power_of_two_above(steady);
	uint64_t all_rings = (demand->bursty ? 128 : 32) * RS_MIB;
	while (ring > 2 * RS_MIB && ring * demand->sample_rings > all_rings)
		ring /= 2;
	if (demand->window_ring && !demand->copies_stacks)
		return demand->window_ring;
	ring = RS_MAX(ring, demand->window_ring);
	return RS_MAX(ring, 256 * RS_KIB);
}

static void fit_allowance(const struct rs_demand *demand, uint64_t page, struct rs_sizes *sizes)
{
	while ((sizes->ring + page) * demand->sample_rings +
		       (sizes->tracking_ring + page) * demand->tracking_rings >
	       demand->allowance) {
		bool can_shrink = !demand->ring_bytes && sizes->ring > page;
		// Tracking takes an eighth as much, or up to half where even that is too little.
		uint64_t share = sizes->tracking_ring > SMALL_TRACKING_RING ? 8 : 2;
		if (sizes->tracking_ring > page &&
		    (!can_shrink || sizes->tracking_ring * share > sizes->ring)) {
			sizes->tracking_ring /= 2;
		} else if (can_shrink) {
			sizes->ring /= 2;
			sizes->limited = true;
		} else {
			return;
		}
	}
}

static uint32_t stack_copy(const struct rs_demand *demand, uint64_t ring)
{
	uint64_t rate = demand->rate + (demand->bursty ? ASSUMED_BURST_HZ : 0);
	uint64_t samples = RS_MAX(rate * LEAST_MS / 1000, LEAST_SAMPLES);
	uint64_t share = RS_MAX(ring / samples, USEFUL_STACK_COPY + FIXED_FIELDS);
	uint64_t copy = RS_MIN(share - FIXED_FIELDS, 64 * RS_KIB) & -RS_KIB;
	while (copy > SMALLEST_STACK_COPY && (copy + FIXED_FIELDS) * LEAST_SAMPLES > ring)
		copy /= 2;
	return (uint32_t)RS_MIN(copy, RS_LARGEST_STACK_COPY);
}

// Wake-ups are much of the recorder's cost, so a ring with time to spare fills further first.
static uint32_t watermark(const struct rs_demand *demand, const struct rs_sizes *sizes)
{
	if (demand->bursty)
		return (uint32_t)RS_MIN(sizes->ring / 4, RS_MIB / 2);
	bool is_roomy = sizes->ring >= sizes->stack * RS_MAX(demand->rate * WANTED_MS / 1000, 16);
	return (uint32_t)RS_MIN(sizes->ring / (sizes->stack && is_roomy ? 2 : 4), 2 * RS_MIB);
}

struct rs_error *rs_sizes_choose(const struct rs_demand *demand, struct rs_sizes *ret)
{
	if (demand->ring_bytes > 4 * RS_GIB)
		return rs_error_invalid("a ring cannot be larger than 4 GiB");
	uint64_t page = (uint64_t)getpagesize();
	struct rs_sizes sizes = {
		.ring = demand->ring_bytes ? power_of_two_above(RS_MAX(demand->ring_bytes, page))
					   : wanted_ring(demand),
		.tracking_ring = demand->tracking_rings > 256 ? RS_MAX(SMALL_TRACKING_RING, page)
							      : 256 * RS_KIB,
	};
	fit_allowance(demand, page, &sizes);
	if (demand->copies_stacks)
		sizes.stack =
			demand->stack_bytes ? demand->stack_bytes : stack_copy(demand, sizes.ring);
	if (sizes.stack + FIXED_FIELDS + CHAIN_BYTES > sizes.ring)
		return rs_error_with_remedy(
			rs_error_invalid("a ring of %" PRIu64 " KiB has no room for a sample with "
					 "%" PRIu32 " bytes of stack",
					 sizes.ring / RS_KIB, sizes.stack),
			"give larger rings (-m), or copy less (--call-graph dwarf,SIZE)");
	sizes.watermark = watermark(demand, &sizes);
	*ret = sizes;
	return nullptr;
}
