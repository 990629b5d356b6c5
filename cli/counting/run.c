#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "command.h"
#include "counting/run.h"

constexpr uint64_t NS_PER_MS = 1'000'000;
constexpr uint64_t NS_PER_S = 1000 * NS_PER_MS;
constexpr uint64_t NEVER = UINT64_MAX;

enum {
	TARGET_CHECK_MS = 50,
	ATTACH_PATIENCE_MS = 2000,
	STATUS_NOT_FOUND = 127,
	STATUS_NOT_RUNNABLE = 126
};

struct run {
	const struct run_plan *plan;
	struct rs_event_list *list;
	struct tally *tally;
	struct layout *layout;
	struct run_result *result;
	struct rs_child *child;
	struct rs_threads *pids, *tids;
	sigset_t signals;
	uint64_t start, last_reading;
};

static uint64_t now_ns(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * NS_PER_S + now.tv_nsec;
}

bool plan_counts_whole_cpus(const struct run_plan *plan)
{
	return plan->all_cpus || plan->cpus || plan->cgroup ||
	       (!plan->command[0] && !plan->pids && !plan->tids);
}

static struct rs_error *parse_ids(const char *list, struct rs_threads **ret)
{
	RS_TRY(rs_threads_new(nullptr, 0, ret));
	for (const char *at = list; at;) {
		char *end;
		long id = strtol(at, &end, 10);
		if (id <= 0 || id > INT32_MAX || (*end && *end != ','))
			return usage_error("'%s' is not a list of ids such as 12,34", list);
		RS_TRY(rs_threads_add(*ret, (pid_t)id));
		at = *end ? end + 1 : nullptr;
	}
	return nullptr;
}

static struct rs_error *list_threads(const struct run *run, struct rs_threads *threads)
{
	for (size_t i = 0; i < rs_threads_count(run->pids); i++)
		RS_TRY(rs_threads_add_process(threads, rs_threads_at(run->pids, i)));
	for (size_t i = 0; i < rs_threads_count(run->tids); i++)
		RS_TRY(rs_threads_add(threads, rs_threads_at(run->tids, i)));
	return nullptr;
}

// Nothing says whether a thread born meanwhile has inherited the events, and a count cannot be
// sifted for repeats as samples can. So they are opened afresh until no thread was born.
static struct rs_error *attach(struct run *run)
{
	for (uint64_t deadline = now_ns() + ATTACH_PATIENCE_MS * NS_PER_MS;;) {
		RS_AUTO(rs_threads) *threads = nullptr;
		RS_TRY(rs_threads_new(nullptr, 0, &threads));
		RS_TRY(list_threads(run, threads));
		size_t known = rs_threads_count(threads);
		struct rs_open_opts opts = { sizeof(opts), .threads = threads,
					     .skip_unsupported = true };
		RS_TRY(rs_event_list_open(run->list, &opts));
		rs_error_free(list_threads(run, threads)); // A process may have ended since.
		run->result->unsure_threads = rs_threads_count(threads) - known;
		if (!run->result->unsure_threads || now_ns() > deadline)
			return nullptr;
		rs_event_list_close(run->list);
	}
}

static struct rs_error *open_events(struct run *run, bool starts_at_exec)
{
	const struct run_plan *plan = run->plan;
	for (size_t i = 0; i < rs_event_list_count(run->list); i++) {
		struct rs_event *event = rs_event_list_at(run->list, i);
		struct perf_event_attr *attr = rs_event_attr(event);
		attr->read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
		attr->disabled = 1;
		attr->enable_on_exec = starts_at_exec;
		if (!rs_event_terms(event)->has_inherit)
			attr->inherit = !plan->no_inherit;
	}
	if (plan->pids || plan->tids)
		return attach(run);
	RS_AUTO(rs_cpus) *cpus = nullptr;
	RS_AUTO(rs_threads) *threads = nullptr;
	if (plan->cpus)
		RS_TRY(rs_cpus_parse(plan->cpus, &cpus));
	if (!plan_counts_whole_cpus(plan))
		RS_TRY(rs_threads_new(&(pid_t){ rs_child_pid(run->child) }, 1, &threads));
	return rs_event_list_open(run->list,
				  &(struct rs_open_opts){ sizeof(struct rs_open_opts), cpus,
							  threads, plan->cgroup, true });
}

// A thread born during the call can inherit the old state and yet miss the change.
static struct rs_error *enable_all(struct rs_event_list *list)
{
	RS_TRY(rs_event_list_enable(list));
	return rs_event_list_enable(list);
}

// An exec starts only the events that follow its thread, and not those of an uncore PMU.
static struct rs_error *enable_whole_cpus(struct rs_event_list *list)
{
	for (size_t i = 0, count; i < rs_event_list_count(list); i++) {
		struct rs_event *event = rs_event_list_at(list, i);
		const struct rs_descriptor *descriptors = rs_event_descriptors(event, &count);
		if (count && descriptors[0].tid == RS_ALL_THREADS)
			RS_TRY(rs_event_enable(event, RS_ALL_DESCRIPTORS));
	}
	return nullptr;
}

// A process that has ended but is not yet reaped still takes signals, so ask its pidfd.
static bool process_runs(pid_t pid)
{
	struct pollfd ended = { .fd = (int)syscall(SYS_pidfd_open, pid, 0), .events = POLLIN };
	if (ended.fd < 0)
		return !kill(pid, 0) || errno != ESRCH;
	bool runs = poll(&ended, 1, 0) == 0;
	close(ended.fd);
	return runs;
}

static bool has_ended(const struct run *run)
{
	if (run->child)
		return rs_child_wait(run->child, false);
	for (size_t i = 0; i < rs_threads_count(run->pids); i++)
		if (process_runs(rs_threads_at(run->pids, i)))
			return false;
	for (size_t i = 0; i < rs_threads_count(run->tids); i++)
		if (process_runs(rs_threads_at(run->tids, i)))
			return false;
	return run->plan->pids || run->plan->tids;
}

// Returns whether the run goes on.
static bool wait_until(struct run *run, uint64_t deadline)
{
	while (!has_ended(run)) {
		uint64_t now = now_ns(), most = run->child ? NS_PER_S : TARGET_CHECK_MS * NS_PER_MS;
		if (now >= deadline)
			return true;
		uint64_t wait = deadline - now < most ? deadline - now : most;
		int signal = sigtimedwait(
			&run->signals, nullptr,
			&(struct timespec){ (time_t)(wait / NS_PER_S), (long)(wait % NS_PER_S) });
		if (signal == SIGINT || signal == SIGTERM) {
			run->result->interrupted = true;
			break;
		}
	}
	return false;
}

static struct rs_error *take_reading(struct run *run)
{
	uint64_t now = now_ns();
	RS_TRY(tally_read(run->tally, run->list, now - run->last_reading));
	run->last_reading = now;
	if (!run->layout->intervals)
		return nullptr;
	run->layout->time_ns = now - run->start;
	tally_print(run->tally, run->layout);
	tally_clear(run->tally);
	return fflush(run->layout->out) ? rs_error_os(errno, "cannot write the counts") : nullptr;
}

static struct rs_error *count_to_end(struct run *run)
{
	const struct run_plan *plan = run->plan;
	uint64_t stop = plan->timeout_ms ? run->start + plan->timeout_ms * NS_PER_MS : NEVER;
	for (uint64_t done = 1;; done++) {
		uint64_t next = plan->interval_ms
					? run->start + done * plan->interval_ms * NS_PER_MS
					: NEVER;
		bool goes_on = wait_until(run, next < stop ? next : stop) && next < stop &&
			       done != plan->interval_count;
		RS_TRY(take_reading(run));
		if (!goes_on)
			return nullptr;
	}
}

static struct rs_error *start(struct run *run)
{
	const struct run_plan *plan = run->plan;
	bool at_exec =
		!plan_counts_whole_cpus(plan) && !plan->pids && !plan->tids && !plan->delay_ms;
	RS_TRY(open_events(run, at_exec));
	if (!plan->delay_ms)
		RS_TRY(at_exec ? enable_whole_cpus(run->list) : enable_all(run->list));
	run->start = now_ns();
	struct rs_error *error = run->child ? rs_child_release(run->child) : nullptr;
	if (error) {
		run->result->child.status =
			rs_error_errno(error) == ENOENT ? STATUS_NOT_FOUND : STATUS_NOT_RUNNABLE;
		return error;
	}
	if (plan->delay_ms && wait_until(run, run->start + plan->delay_ms * NS_PER_MS)) {
		RS_TRY(enable_all(run->list));
		run->start = now_ns();
	}
	run->last_reading = run->start;
	return nullptr;
}

// A command that outlives the counting is asked to end. A second interrupt insists.
static void end_child(struct run *run)
{
	bool interrupted = run->result->interrupted;
	bool cut_short = !rs_child_wait(run->child, false);
	rs_child_signal(run->child, SIGTERM);
	run->result->interrupted = false;
	wait_until(run, NEVER);
	rs_child_signal(run->child, SIGKILL);
	run->result->interrupted |= interrupted;
	run->result->child = *rs_child_wait(run->child, true);
	if (cut_short && !interrupted && run->result->child.signal == SIGTERM)
		run->result->child.status = EXIT_SUCCESS;
}

static struct rs_error *perform(struct run *run)
{
	RS_TRY(parse_ids(run->plan->pids, &run->pids));
	RS_TRY(parse_ids(run->plan->tids, &run->tids));
	if (run->plan->command[0])
		RS_TRY(rs_child_spawn(run->plan->command, nullptr, &run->child));
	RS_TRY(start(run));
	RS_TRY(count_to_end(run));
	if (run->child)
		end_child(run);
	return nullptr;
}

struct rs_error *run_once(const struct run_plan *plan, struct rs_event_list *list,
			  struct tally *tally, struct layout *layout, struct run_result *result)
{
	struct run run = { plan, list, tally, layout, result };
	sigemptyset(&run.signals);
	sigaddset(&run.signals, SIGINT);
	sigaddset(&run.signals, SIGTERM);
	sigaddset(&run.signals, SIGCHLD);
	sigprocmask(SIG_BLOCK, &run.signals, nullptr);
	struct rs_error *error = perform(&run);
	rs_child_free(run.child);
	rs_threads_free(run.pids);
	rs_threads_free(run.tids);
	rs_event_list_close(list);
	tally_rewind(tally);
	return error;
}
