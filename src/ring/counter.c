// Reading a hardware counter through its control page, as <linux/perf_event.h> describes.
#include "ring/ring.h"

#if defined(__x86_64__)
static uint64_t read_counter(uint32_t index)
{
	return __builtin_ia32_rdpmc((int)index);
}

static uint64_t read_cycles(void)
{
	return __builtin_ia32_rdtsc();
}
#elif defined(__aarch64__)
// If the thread is switched out between choosing and reading, the page's lock says so.
static uint64_t read_counter(uint32_t index)
{
	enum { CYCLE_COUNTER = 31, INSTRUCTION_COUNTER = 32 };
	uint64_t value;
	if (index == CYCLE_COUNTER)
		__asm__ volatile("mrs %0, pmccntr_el0" : "=r"(value));
	else if (index == INSTRUCTION_COUNTER)
		__asm__ volatile("mrs %0, s3_3_c9_c4_0" : "=r"(value));
	else
		__asm__ volatile("msr pmselr_el0, %1; isb; mrs %0, pmxevcntr_el0"
				 : "=r"(value)
				 : "r"((uint64_t)index));
	return value;
}

static uint64_t read_cycles(void)
{
	uint64_t value;
	__asm__ volatile("mrs %0, cntvct_el0" : "=r"(value));
	return value;
}
#endif

// The page's times date from when the event last got its counter.
static uint64_t ns_since_update(const volatile struct perf_event_mmap_page *page)
{
	uint64_t cycles = read_cycles();
	if (page->cap_user_time_short)
		cycles = page->time_cycles + ((cycles - page->time_cycles) & page->time_mask);
	return page->time_offset +
	       (uint64_t)((unsigned __int128)cycles * page->time_mult >> page->time_shift);
}

bool rs_ring_read_counter(const struct rs_ring *ring, struct rs_count *ret)
{
	const volatile struct perf_event_mmap_page *page = ring->control;
	if (!page)
		return false;
	// The kernel writes the page on this very CPU, so volatile reads are order enough.
	for (;;) {
		uint32_t version = page->lock, index = page->index;
		if (!index || !page->cap_user_rdpmc)
			return false;
		unsigned unused_bits = (64 - page->pmc_width) % 64;
		int64_t counter = (int64_t)(read_counter(index - 1) << unused_bits) >> unused_bits;
		uint64_t passed = page->cap_user_time ? ns_since_update(page) : 0;
		*ret = (struct rs_count){ .value = (uint64_t)page->offset + (uint64_t)counter,
					  .enabled_ns = page->time_enabled + passed,
					  .running_ns = page->time_running + passed };
		if (page->lock == version)
			return true;
	}
}
