#include "base/thread.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

#include "base/common.h"
#include "base/error.h"

enum { MOST_CPUS = 8192, MOST_HELPERS = 255 };

struct rs_error *rs_thread_start(const char *name, void *(*body)(void *), void *argument,
				 pthread_t *ret)
{
	sigset_t blocked;
	sigset_t previous;
	sigfillset(&blocked);
	sigdelset(&blocked, SIGBUS);
	sigdelset(&blocked, SIGSEGV);
	pthread_sigmask(SIG_SETMASK, &blocked, &previous);
	int cause = pthread_create(ret, nullptr, body, argument);
	pthread_sigmask(SIG_SETMASK, &previous, nullptr);
	if (cause)
		return rs_error_with_remedy(rs_error_os(cause, "cannot start a thread"),
					    "raise the limits that `ulimit -u -v` shows");
	pthread_setname_np(*ret, name);
	return nullptr;
}

unsigned rs_usable_cpus(void)
{
	cpu_set_t sets[MOST_CPUS / CPU_SETSIZE];
	if (sched_getaffinity(0, sizeof(sets), sets) < 0)
		return 1;
	return (unsigned)CPU_COUNT_S(sizeof(sets), sets);
}

struct batch {
	struct rs_error *(*job)(void *context, size_t index);
	void *context;
	size_t count;
	atomic_size_t next;
	_Atomic(struct rs_error *) error;
};

static void *take_jobs(void *argument)
{
	struct batch *batch = argument;
	for (size_t index; !batch->error && (index = batch->next++) < batch->count;) {
		struct rs_error *error = batch->job(batch->context, index);
		struct rs_error *none = nullptr;
		if (error && !atomic_compare_exchange_strong(&batch->error, &none, error))
			rs_error_free(error);
	}
	return nullptr;
}

struct rs_error *rs_parallel_for(size_t count, unsigned threads,
				 struct rs_error *(*job)(void *context, size_t index),
				 void *context)
{
	struct batch batch = { .job = job, .context = context, .count = count };
	if (!threads)
		threads = rs_usable_cpus();
	pthread_t helpers[MOST_HELPERS];
	size_t started = 0;
	for (; started + 1 < RS_MIN(threads, count) && started < MOST_HELPERS; started++) {
		// With fewer threads the jobs only take longer.
		RS_AUTO(rs_error) *error =
			rs_thread_start("rs-worker", take_jobs, &batch, &helpers[started]);
		if (error)
			break;
	}
	take_jobs(&batch);
	while (started)
		pthread_join(helpers[--started], nullptr);
	return batch.error;
}
