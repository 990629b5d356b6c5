// Reads the rest of a stack that outgrew the kernel's copy, before its thread has moved on. The
// kernel wakes nobody for one sample, so a timer goes off when the thread's next is due.
#pragma once

#include <ringside/sample.h>
#include <stdatomic.h>

#include "base/buf.h"
#include "unwind/frame.h"

constexpr int RS_CHASED_THREADS = 64;

struct rs_chase {
	int timer_fd;
	struct rs_quarry {
		// The worker's wish. A torn one only wastes a read.
		_Atomic int32_t tid;
		_Atomic uint64_t stack_top, until;
		// The collector's notes.
		uint64_t due, period;
	} quarries[RS_CHASED_THREADS];
	atomic_bool is_on;
};

RS_MUST_USE struct rs_error *rs_chase_init(struct rs_chase *chase);
void rs_chase_free(struct rs_chase *chase);

// For the worker: has a thread chased for a while longer. A top of 0 is unknown.
void rs_chase_ask(struct rs_chase *chase, int32_t tid, uint64_t stack_top);

// For the collector. Appends a sample's sequel, if it is wanted; `place` says whose it is.
void rs_chase_read(struct rs_chase *chase, const struct perf_event_attr *attr,
		   const struct rs_sample *sample, size_t place, struct rs_buf *sequels);
// Sets the timer, before each wait.
void rs_chase_aim(struct rs_chase *chase);

// The sequel at *at if it is for `place`, which it then steps over; else an empty one.
struct rs_memory rs_chase_take(const struct rs_buf *sequels, size_t *at, size_t place);
