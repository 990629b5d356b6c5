// Reads the rest of a stack that outgrew the kernel's copy, before its thread has moved on. The
// kernel wakes nobody for one sample, so a lane's chaser wakes when the thread's next is due. It is
// a thread of its own, since reading a process can wait for that process's memory map.
#pragma once

#include <pthread.h>
#include <ringside/sample.h>
#include <stdatomic.h>

#include "base/buf.h"
#include "base/vec.h"
#include "unwind/frame.h"

constexpr int RS_CHASED_THREADS = 64;

struct rs_chase {
	pthread_mutex_t lock;
	pthread_cond_t changed;
	bool is_over;
	struct rs_quarry {
		_Atomic int32_t tid; // These two may be read without the lock.
		_Atomic uint64_t until;
		uint64_t stack_top;
		uint64_t due, period; // Of its samples.
	} quarries[RS_CHASED_THREADS];
};

#define RS_NO_CHASE ((struct rs_chase){ PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER })

// A sequel to be read. In a load, each is followed by its bytes.
struct rs_errand {
	uint64_t place; // Of its sample in the load.
	uint64_t start, size, deadline;
	int64_t tid;
};
typedef RS_VEC(struct rs_errand) rs_errands;

// For the worker: has a sample's thread chased for a while longer, if it can be. A top of 0 is
// unknown.
bool rs_chase_ask(struct rs_chase *chase, const struct perf_event_attr *attr, int32_t tid,
		  uint64_t stack_top);
// For whoever reads the rings. False if the sample needs no sequel.
bool rs_chase_spot(struct rs_chase *chase, const struct perf_event_attr *attr,
		   const struct rs_sample *sample, struct rs_errand *ret);
// For the chaser: waits until a sample is due. False once the chase is over.
bool rs_chase_wait(struct rs_chase *chase);
void rs_chase_end(struct rs_chase *chase);

// Appends the sequel, unless it is too late or cannot be read.
void rs_errand_run(const struct rs_errand *errand, struct rs_buf *sequels);
// The sequel at *at if it is for `place`, which it then steps over; else an empty one.
struct rs_memory rs_errand_result(const struct rs_buf *sequels, size_t *at, size_t place);
