// Waiting for rings, and knowing when their writers have ended.
#include <errno.h>
#include <poll.h>

#include "base/thread.h"
#include "ring/ring.h"

struct rs_error *rs_ring_add_writer(struct rs_ring *ring, const struct rs_descriptor *writer)
{
	RS_LOCKED(&ring->writers_lock);
	RS_TRY_ALLOC(rs_vec_push(&ring->writers, *writer));
	return nullptr;
}

void rs_ring_forget_thread(struct rs_ring *ring, pid_t tid)
{
	RS_LOCKED(&ring->writers_lock);
	size_t kept = 0;
	RS_VEC_EACH (writer, &ring->writers)
		if (writer->tid != tid)
			ring->writers.items[kept++] = *writer;
	ring->writers.count = kept;
}

// The oldest writer is the one to watch: it tends to be a main thread, which lives longest.
int rs_ring_writer(struct rs_ring *ring)
{
	RS_LOCKED(&ring->writers_lock);
	return ring->writers.count ? ring->writers.items[0].fd : -1;
}

void rs_ring_forget_ended(struct rs_ring *ring)
{
	RS_LOCKED(&ring->writers_lock);
	while (ring->writers.count) {
		struct pollfd watched = { .fd = ring->writers.items[0].fd };
		if (poll(&watched, 1, 0) <= 0)
			break;
		ring->writers.items[0] = ring->writers.items[--ring->writers.count];
	}
}

struct rs_poller {
	RS_VEC(struct pollfd) watched;
	RS_VEC(struct rs_ring *) rings; // Beside each of those; NULL for a plain descriptor.
	size_t live;
};

struct rs_error *rs_poller_new(struct rs_poller **ret)
{
	struct rs_poller *poller = calloc(1, sizeof(*poller));
	RS_TRY_ALLOC(poller);
	*ret = poller;
	return nullptr;
}

void rs_poller_free(struct rs_poller *poller)
{
	if (!poller)
		return;
	rs_vec_free(&poller->watched);
	rs_vec_free(&poller->rings);
	free(poller);
}

static struct rs_error *watch(struct rs_poller *poller, struct pollfd what, struct rs_ring *ring)
{
	RS_TRY_ALLOC(rs_vec_reserve(&poller->rings, 1) && rs_vec_push(&poller->watched, what));
	poller->rings.items[poller->rings.count++] = ring;
	poller->live += ring != nullptr;
	return nullptr;
}

struct rs_error *rs_poller_add_ring(struct rs_poller *poller, struct rs_ring *ring)
{
	short events = ring->slot.kind == RS_RING_BACKWARD ? 0 : POLLIN;
	return watch(poller, (struct pollfd){ .fd = -1, .events = events }, ring);
}

struct rs_error *rs_poller_add_fd(struct rs_poller *poller, int fd)
{
	return watch(poller, (struct pollfd){ .fd = fd, .events = POLLIN }, nullptr);
}

struct rs_error *rs_poller_wait(struct rs_poller *poller, int timeout_ms)
{
	struct pollfd *watched = poller->watched.items;
	struct rs_ring **rings = poller->rings.items;
	for (size_t i = 0; i < poller->watched.count; i++) {
		watched[i].revents = 0;
		if (rings[i])
			watched[i].fd = rs_ring_writer(rings[i]);
	}
	if (poll(watched, poller->watched.count, timeout_ms) < 0 && errno != EINTR)
		return rs_error_os(errno, "cannot wait for the rings");
	poller->live = 0;
	for (size_t i = 0; i < poller->watched.count; i++) {
		if (!rings[i])
			continue;
		if (watched[i].revents & ~POLLIN) {
			rs_ring_forget_ended(rings[i]);
			watched[i].fd = rs_ring_writer(rings[i]);
		}
		poller->live += watched[i].fd >= 0;
	}
	return nullptr;
}

bool rs_poller_is_ready(const struct rs_poller *poller, int fd)
{
	for (size_t i = 0; i < poller->watched.count; i++)
		if (poller->watched.items[i].fd == fd && poller->watched.items[i].revents)
			return true;
	return false;
}

size_t rs_poller_live(const struct rs_poller *poller)
{
	return poller->live;
}
