#include "record/backlog.h"

#include "base/thread.h"

// Reusing memory spares page faults, but what a burst took should go back.
constexpr size_t MOST_SPARE_BYTES = 8 * RS_MIB;

static size_t capacity_of(const struct rs_load *load)
{
	return sizeof(*load) + load->records.capacity + load->aux.capacity + load->sequels.capacity;
}

static void free_loads(struct rs_load *load)
{
	while (load) {
		struct rs_load *next = load->next;
		rs_buf_free(&load->records);
		rs_buf_free(&load->aux);
		rs_buf_free(&load->sequels);
		free(load);
		load = next;
	}
}

void rs_backlog_free(struct rs_backlog *backlog)
{
	free_loads(backlog->first);
	free_loads(backlog->spares);
}

static void recycle(struct rs_backlog *backlog, struct rs_load *load)
{
	load->next = nullptr;
	if (backlog->spare_bytes + capacity_of(load) > MOST_SPARE_BYTES) {
		free_loads(load);
		return;
	}
	load->records.size = load->aux.size = load->sequels.size = 0;
	load->next = backlog->spares;
	backlog->spares = load;
	backlog->spare_bytes += capacity_of(load);
}

struct rs_load *rs_backlog_spare(struct rs_backlog *backlog)
{
	RS_LOCKED(&backlog->lock);
	struct rs_load *load = backlog->spares;
	if (!load)
		return calloc(1, sizeof(*load));
	backlog->spares = RS_MOVE(load->next);
	backlog->spare_bytes -= capacity_of(load);
	return load;
}

static void enqueue(struct rs_backlog *backlog, struct rs_load *load)
{
	RS_LOCKED(&backlog->lock);
	*(backlog->first ? &backlog->last->next : &backlog->first) = load;
	backlog->last = load;
	backlog->put_count++;
	backlog->bytes += rs_load_size(load);
}

void rs_backlog_put(struct rs_backlog *backlog, struct rs_load *load)
{
	if (rs_load_size(load)) {
		enqueue(backlog, load);
		pthread_cond_signal(&backlog->filled);
		return;
	}
	RS_LOCKED(&backlog->lock);
	if (backlog->first)
		backlog->last->round = load->round;
	else
		backlog->stored_round = load->round;
	recycle(backlog, load);
}

void rs_backlog_close(struct rs_backlog *backlog)
{
	RS_LOCKED(&backlog->lock);
	backlog->closed = true;
	pthread_cond_signal(&backlog->filled);
}

struct rs_load *rs_backlog_peek(struct rs_backlog *backlog)
{
	RS_LOCKED(&backlog->lock);
	while (!backlog->first && !backlog->closed)
		pthread_cond_wait(&backlog->filled, &backlog->lock);
	return backlog->first;
}

void rs_backlog_retire(struct rs_backlog *backlog)
{
	RS_LOCKED(&backlog->lock);
	struct rs_load *load = backlog->first;
	backlog->first = load->next;
	backlog->retired_count++;
	pthread_cond_broadcast(&backlog->retired);
	backlog->bytes -= rs_load_size(load);
	backlog->stored_round = load->round;
	recycle(backlog, load);
}

void rs_backlog_await_stored(struct rs_backlog *backlog)
{
	RS_LOCKED(&backlog->lock);
	for (uint64_t put = backlog->put_count; backlog->retired_count < put;)
		pthread_cond_wait(&backlog->retired, &backlog->lock);
}
