// The library's own threads.
#pragma once

#include <pthread.h>
#include <ringside/base.h>

// Holds `mutex` until the scope ends.
#define RS_LOCKED(mutex)                                                                           \
	__attribute__((cleanup(rs_drop_lock), unused)) pthread_mutex_t *rs_held_lock =             \
		rs_take_lock(mutex)

static inline pthread_mutex_t *rs_take_lock(pthread_mutex_t *mutex)
{
	pthread_mutex_lock(mutex);
	return mutex;
}

static inline void rs_drop_lock(pthread_mutex_t **mutex)
{
	pthread_mutex_unlock(*mutex);
}

// The same for a read-write lock.
#define RS_READ_LOCKED(lock) RS_HOLD_RWLOCK(lock, pthread_rwlock_rdlock)
#define RS_WRITE_LOCKED(lock) RS_HOLD_RWLOCK(lock, pthread_rwlock_wrlock)
#define RS_HOLD_RWLOCK(lock, take)                                                                 \
	__attribute__((cleanup(rs_drop_rwlock), unused)) pthread_rwlock_t *rs_held_rwlock =        \
		(take(lock), lock)

static inline void rs_drop_rwlock(pthread_rwlock_t **lock)
{
	pthread_rwlock_unlock(*lock);
}

// Starts a thread that takes none of the program's signals, only its own faults.
RS_MUST_USE struct rs_error *rs_thread_start(const char *name, void *(*body)(void *),
					     void *argument, pthread_t *ret);

// How many CPUs this thread may run on.
unsigned rs_usable_cpus(void);

// Runs job(context, 0) to job(context, count - 1) on up to `threads` threads (0: one per usable
// CPU), the caller's among them. After an error no further job starts, and that error is returned.
RS_MUST_USE struct rs_error *rs_parallel_for(size_t count, unsigned threads,
					     struct rs_error *(*job)(void *context, size_t index),
					     void *context);
