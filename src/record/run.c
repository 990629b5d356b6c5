#include "record/run.h"

#include <errno.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <sys/syscall.h>

struct rs_error *rs_doorbell_open(int *ret)
{
	*ret = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
	return *ret < 0 ? rs_error_os(errno, "cannot make an eventfd") : nullptr;
}

void rs_doorbell_ring(int doorbell)
{
	eventfd_write(doorbell, 1);
}

void rs_take_priority(void)
{
	setpriority(PRIO_PROCESS, (id_t)gettid(), PRIO_MIN);
	// A short slice needs no privilege, and from Linux 6.12 on lets a thread preempt on waking.
	struct {
		uint32_t size, policy;
		uint64_t flags;
		int32_t nice;
		uint32_t priority;
		uint64_t runtime_ns, deadline_ns, period_ns;
	} attr = {};
	if (syscall(SYS_sched_getattr, 0, &attr, sizeof(attr), 0) || attr.policy != SCHED_OTHER)
		return;
	attr.runtime_ns = 100 * RS_NS_PER_US;
	syscall(SYS_sched_setattr, 0, &attr, 0);
}

struct rs_error *rs_run_init(struct rs_run *run, const struct rs_listener *listener)
{
	*run = (struct rs_run){
		.listener = listener,
		.over_fd = -1,
		.tracker_fd = -1,
		.round = 1,
		.storing = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP,
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.passed = PTHREAD_COND_INITIALIZER,
	};
	RS_TRY(rs_doorbell_open(&run->over_fd));
	RS_TRY(rs_doorbell_open(&run->tracker_fd));
	struct rs_binaries_opts opts = { .size = sizeof(opts), .listener = listener };
	RS_TRY(rs_binaries_new(&opts, &run->binaries));
	return rs_processes_new(run->binaries, &run->processes);
}

void rs_run_free(struct rs_run *run)
{
	rs_sink_free(run->sink);
	rs_processes_free(run->processes);
	rs_binaries_free(run->binaries);
	rs_plan_free(&run->plan);
	rs_target_free(&run->target);
	rs_drop_fd(&run->over_fd);
	rs_drop_fd(&run->tracker_fd);
	rs_error_free(run->error);
}

void rs_run_end(struct rs_run *run)
{
	rs_doorbell_ring(run->over_fd);
}

bool rs_run_fail(struct rs_run *run, struct rs_error *error)
{
	if (!error)
		return false;
	if (atomic_exchange(&run->failed, true))
		rs_error_free(error);
	else
		run->error = error;
	rs_run_end(run);
	return true;
}

bool rs_run_is_full(const struct rs_run *run)
{
	return run->max_size && run->sink->size(run->sink) >= run->max_size;
}

struct rs_error *rs_run_store(const struct rs_run *run, struct rs_feed *feed,
			      const struct rs_record *record)
{
	uint64_t words[RS_RECORD_MAX / 8];
	return feed->add(feed, words,
			 rs_record_encode(run->plan.side_attr, record, words, sizeof(words)));
}

struct replay {
	const struct rs_run *run;
	struct rs_feed *feed;
};

static struct rs_error *store_replayed(void *context, const struct rs_record *record)
{
	const struct replay *replay = context;
	return rs_run_store(replay->run, replay->feed, record);
}

struct rs_error *rs_run_replay(const struct rs_run *run, uint64_t since, struct rs_feed *feed)
{
	RS_TRY(rs_processes_replay(run->processes, RS_MAX(since, run->forgotten), UINT64_MAX,
				   store_replayed, &(struct replay){ run, feed }));
	return feed->flush(feed);
}

void rs_run_note_sample(struct rs_run *run, uint64_t time)
{
	uint64_t newest = run->newest_sample;
	while (newest < time && !atomic_compare_exchange_weak(&run->newest_sample, &newest, time))
		continue;
}

uint64_t rs_run_request_pass(struct rs_run *run)
{
	uint64_t pass = run->passes_begun + 1;
	rs_doorbell_ring(run->tracker_fd);
	return pass;
}

void rs_run_await_pass(struct rs_run *run, uint64_t pass)
{
	RS_LOCKED(&run->lock);
	while (run->passes_done < pass)
		pthread_cond_wait(&run->passed, &run->lock);
}

uint64_t rs_run_begin_pass(struct rs_run *run)
{
	eventfd_t requests;
	eventfd_read(run->tracker_fd, &requests);
	return ++run->passes_begun;
}

void rs_run_end_pass(struct rs_run *run, uint64_t pass)
{
	RS_LOCKED(&run->lock);
	run->passes_done = pass;
	pthread_cond_broadcast(&run->passed);
}
