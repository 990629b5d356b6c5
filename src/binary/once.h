// Work that the first caller does while later ones wait. A zeroed one is not done yet.
//
//	if (rs_once_begin(&thing->once)) {
//		load(thing);
//		rs_once_end(&thing->once);
//	}
#pragma once

#include <stdatomic.h>

#include "base/thread.h"

struct rs_once {
	atomic_bool done;
	pthread_mutex_t mutex;
};

static inline bool rs_once_begin(struct rs_once *once)
{
	if (atomic_load_explicit(&once->done, memory_order_acquire))
		return false;
	pthread_mutex_lock(&once->mutex);
	if (!once->done)
		return true;
	pthread_mutex_unlock(&once->mutex);
	return false;
}

static inline void rs_once_end(struct rs_once *once)
{
	atomic_store_explicit(&once->done, true, memory_order_release);
	pthread_mutex_unlock(&once->mutex);
}
