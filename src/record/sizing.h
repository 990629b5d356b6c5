// Chooses ring size, stack copy and wake-ups together: a sample takes its whole copy in the ring.
#pragma once

#include <ringside/base.h>

struct rs_demand {
	uint64_t allowance;  // Bytes that may be locked.
	size_t sample_rings; // At least 1.
	size_t tracking_rings;
	uint64_t rate; // Samples a second on one CPU, of the events that keep a steady pace.
	bool bursty;   // Some event comes as fast as the program makes it.
	bool copies_stacks;
	uint64_t window_ring; // What a backward ring needs for a flight recorder's window; or 0.
	uint64_t ring_bytes;  // The user's choices, or 0.
	uint32_t stack_bytes;
};

struct rs_sizes {
	uint64_t ring, tracking_ring;
	uint32_t stack; // 0 if none is copied.
	uint32_t watermark;
	bool limited; // By the allowance.
};

enum { RS_LARGEST_STACK_COPY = 65528 };

// Sizes exceed the allowance only if the user chose them, or the smallest rings do not fit.
RS_MUST_USE struct rs_error *rs_sizes_choose(const struct rs_demand *demand, struct rs_sizes *ret);
