// The records that a lane has taken from its rings and not yet stored. It is what lets the rings
// be drained while a binary loads or a disk stalls.
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/buf.h"

struct rs_load {
	struct rs_load *next;
	struct rs_buf records;
	struct rs_buf aux;     // See record/aux_trace.h.
	struct rs_buf sequels; // See record/chase.h.
	uint32_t stack_limit;  // Stack copies were cut to this many bytes.
	uint64_t pass;         // The tracker's pass that it waits for.
	uint64_t round;        // With it, the lane is drained since this round began.
};

struct rs_backlog {
	pthread_mutex_t lock;
	pthread_cond_t filled, retired;
	struct rs_load *first, *last, *spares;
	size_t spare_bytes;
	uint64_t put_count, retired_count;
	bool closed;
	atomic_size_t bytes; // Of loads put and not yet retired.
	_Atomic uint64_t stored_round;
};

#define RS_EMPTY_BACKLOG                                                                           \
	((struct rs_backlog){ .lock = PTHREAD_MUTEX_INITIALIZER,                                   \
			      .filled = PTHREAD_COND_INITIALIZER,                                  \
			      .retired = PTHREAD_COND_INITIALIZER })

void rs_backlog_free(struct rs_backlog *backlog);

static inline size_t rs_load_size(const struct rs_load *load)
{
	return load->records.size + load->aux.size + load->sequels.size;
}

// The collector's side. An empty load to fill and put; NULL without memory.
RS_MUST_USE struct rs_load *rs_backlog_spare(struct rs_backlog *backlog);
// An empty load only passes on its round.
void rs_backlog_put(struct rs_backlog *backlog, struct rs_load *load);
void rs_backlog_close(struct rs_backlog *backlog);

// The worker's side. Waits for the oldest load; NULL once the backlog is closed and empty.
struct rs_load *rs_backlog_peek(struct rs_backlog *backlog);
// Says that the oldest load is stored.
void rs_backlog_retire(struct rs_backlog *backlog);

// For any thread: waits until the loads that were put before the call are stored.
void rs_backlog_await_stored(struct rs_backlog *backlog);
