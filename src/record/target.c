#include "record/target.h"

#include <dirent.h>
#include <errno.h>

#include "base/error.h"
#include "base/file.h"

// A thread escapes a listing only if its parent escaped the one before, so after this many the
// threads that keep appearing have inherited their events.
enum { MOST_LISTINGS = 24, SETTLE_US = 1000 };

static bool names_threads(const struct rs_recorder_opts *opts)
{
	return opts->pid_count || opts->tid_count || opts->user;
}

static struct rs_error *choose_kind(const struct rs_recorder_opts *opts, enum rs_target_kind *ret)
{
	bool whole_cpus = opts->flags & RS_RECORDER_ALL_CPUS || opts->cgroup;
	if (names_threads(opts) && whole_cpus)
		return rs_error_invalid(
			"-a and -G record whole CPUs, so they exclude -p, -t and -u");
	if (names_threads(opts))
		*ret = RS_TARGET_RUNNING;
	else if (whole_cpus || opts->cpus)
		*ret = RS_TARGET_CPUS;
	else if (opts->child)
		*ret = RS_TARGET_CHILD;
	else
		return rs_error_with_remedy(rs_error_invalid("there is nothing to record"),
					    "give a command after --, or -p PID, or -a");
	if (opts->flags & RS_RECORDER_PER_THREAD && (whole_cpus || opts->cpus))
		return rs_error_invalid(
			"--per-thread follows threads on any CPU, so it excludes -a, -C and -G");
	return nullptr;
}

static struct rs_error *choose_cpus(struct rs_target *target, const struct rs_cpus *asked)
{
	RS_TRY(rs_cpus_online(&target->online));
	if (asked && !rs_cpus_count(asked))
		return rs_error_invalid("the list of CPUs is empty");
	for (size_t i = 0; i < rs_cpus_count(asked); i++)
		if (!rs_cpus_has(target->online, rs_cpus_at(asked, i)))
			return rs_error_with_remedy(rs_error_invalid("CPU %d is offline or absent",
								     rs_cpus_at(asked, i)),
						    "`lscpu` lists those that are online");
	target->cpus = rs_cpus_ref(asked ? asked : target->online);
	return nullptr;
}

// Frees an error that only says that a thread has ended.
static struct rs_error *unless_gone(struct rs_error *error)
{
	if (!error || rs_error_errno(error) != ESRCH)
		return error;
	rs_error_free(error);
	return nullptr;
}

static struct rs_error *add_process_of(struct rs_target *target, pid_t tid)
{
	RS_AUTO_BUF status = {};
	RS_AUTO(rs_error) *gone = rs_read_file(&status, "/proc/%d/status", tid);
	const char *line = gone ? nullptr : strstr(rs_buf_string(&status), "\nTgid:");
	if (!line)
		return rs_error_os(ESRCH, "cannot attach to %d", tid);
	return rs_threads_add(target->processes,
			      (pid_t)strtol(line + strlen("\nTgid:"), nullptr, 10));
}

static struct rs_error *list_threads(struct rs_target *target, const struct rs_recorder_opts *opts)
{
	if (opts->user) {
		size_t known = rs_threads_count(target->threads);
		RS_TRY(rs_threads_add_user(target->threads, *opts->user));
		for (size_t i = known; i < rs_threads_count(target->threads); i++)
			RS_TRY(unless_gone(
				add_process_of(target, rs_threads_at(target->threads, i))));
	}
	for (size_t i = 0; i < opts->pid_count; i++)
		RS_TRY(unless_gone(rs_threads_add_process(target->threads, opts->pids[i])));
	return nullptr;
}

static struct rs_error *find_running(struct rs_target *target, const struct rs_recorder_opts *opts)
{
	for (size_t i = 0; i < opts->pid_count; i++)
		RS_TRY(add_process_of(target, opts->pids[i]));
	for (size_t i = 0; i < opts->tid_count; i++) {
		RS_TRY(add_process_of(target, opts->tids[i]));
		RS_TRY(rs_threads_add(target->threads, opts->tids[i]));
	}
	RS_TRY(list_threads(target, opts));
	return rs_threads_count(target->threads)
		       ? nullptr
		       : rs_error_os(ESRCH, "there is no thread to record");
}

struct rs_error *rs_target_init(struct rs_target *target, const struct rs_recorder_opts *opts)
{
	RS_TRY(choose_kind(opts, &target->kind));
	RS_TRY(choose_cpus(target, opts->cpus));
	RS_TRY(rs_threads_new(nullptr, 0, &target->processes));
	if (target->kind == RS_TARGET_CPUS)
		return nullptr;
	bool single_threads = opts->tid_count && !opts->pid_count && !opts->user;
	target->per_thread = opts->flags & RS_RECORDER_PER_THREAD;
	target->inherits =
		!target->per_thread && !single_threads && !(opts->flags & RS_RECORDER_NO_INHERIT);
	target->has_siblings = !target->inherits || opts->tid_count;
	RS_TRY(rs_threads_new(nullptr, 0, &target->threads));
	if (target->kind == RS_TARGET_RUNNING)
		return find_running(target, opts);
	RS_TRY(rs_threads_add(target->processes, rs_child_pid(opts->child)));
	return rs_threads_add(target->threads, rs_child_pid(opts->child));
}

void rs_target_free(struct rs_target *target)
{
	rs_cpus_unref(target->online);
	rs_cpus_unref(target->cpus);
	rs_threads_free(target->threads);
	rs_threads_free(target->processes);
}

struct rs_error *rs_target_open(const struct rs_target *target, const char *cgroup,
				struct rs_event_list *list)
{
	// Code may be mapped on any CPU, so only the sampled events are kept to target->cpus.
	struct rs_open_opts opts = {
		.size = sizeof(opts),
		.cpus = target->per_thread ? nullptr : target->online,
		.threads = target->threads,
		.cgroup = cgroup,
	};
	return rs_event_list_open(list, &opts);
}

// Nothing says whether a new thread has inherited events, or on which CPUs, so it always gets its
// own; record/overlap.h drops what it then reports twice.
struct rs_error *rs_target_catch_up(struct rs_target *target, const struct rs_recorder_opts *opts,
				    struct rs_ring_set *rings)
{
	target->first_listed = rs_threads_count(target->threads);
	if (target->kind != RS_TARGET_RUNNING || !target->inherits)
		return nullptr;
	unsigned quiet = 0;
	for (unsigned listing = 0; listing < MOST_LISTINGS && quiet < 2; listing++) {
		// A clone() that was under way has copied its parent's events, but is not yet
		// listed.
		if (quiet)
			usleep(SETTLE_US);
		size_t known = rs_threads_count(target->threads);
		RS_TRY(list_threads(target, opts));
		quiet = rs_threads_count(target->threads) == known ? quiet + 1 : 0;
		target->may_overlap |= !quiet;
		// The youngest first: it is the likeliest to be about to start another.
		for (size_t i = rs_threads_count(target->threads); i-- > known;)
			RS_TRY(unless_gone(
				rs_ring_set_add_thread(rings, rs_threads_at(target->threads, i))));
	}
	return nullptr;
}

bool rs_target_listed_first(const struct rs_target *target, pid_t tid)
{
	return (size_t)rs_threads_index(target->threads, tid) < target->first_listed;
}

static uint64_t kernel_ticks(pid_t pid)
{
	enum { STIME = 15, CSTIME = 17 };
	RS_AUTO_BUF stat = {};
	RS_AUTO(rs_error) *gone = rs_read_file(&stat, "/proc/%d/stat", pid);
	const char *at = gone ? nullptr : strrchr(rs_buf_string(&stat), ')');
	uint64_t ticks = 0;
	for (unsigned field = 3; at && (at = strchr(at + 1, ' ')); field++)
		if (field == STIME || field == CSTIME)
			ticks += strtoull(at, nullptr, 10);
	return ticks;
}

uint64_t rs_target_kernel_ns(const struct rs_target *target)
{
	uint64_t ticks = 0;
	for (size_t i = 0; i < rs_threads_count(target->processes); i++)
		ticks += kernel_ticks(rs_threads_at(target->processes, i));
	return ticks * (RS_NS_PER_S / (uint64_t)sysconf(_SC_CLK_TCK));
}

struct rs_error *rs_add_all_processes(struct rs_threads *processes)
{
	DIR *proc = opendir("/proc");
	if (!proc)
		return rs_error_os(errno, "cannot list /proc");
	struct rs_error *error = nullptr;
	for (const struct dirent *entry; !error && (entry = readdir(proc));) {
		pid_t pid = (pid_t)strtol(entry->d_name, nullptr, 10);
		if (pid > 0)
			error = rs_threads_add(processes, pid);
	}
	closedir(proc);
	return error;
}

static struct rs_error *add_children(struct rs_threads *processes, pid_t pid, pid_t tid)
{
	RS_AUTO_BUF children = {};
	RS_AUTO(rs_error) *gone = rs_read_file(&children, "/proc/%d/task/%d/children", pid, tid);
	if (gone)
		return nullptr;
	char *at = (char *)rs_buf_string(&children);
	for (pid_t child; (child = (pid_t)strtol(at, &at, 10)) > 0;)
		RS_TRY(rs_threads_add(processes, child));
	return nullptr;
}

struct rs_error *rs_add_descendants(struct rs_threads *processes)
{
	for (size_t i = 0; i < rs_threads_count(processes); i++) {
		pid_t pid = rs_threads_at(processes, i);
		RS_AUTO(rs_threads) *threads = nullptr;
		RS_TRY(rs_threads_new(nullptr, 0, &threads));
		RS_TRY(unless_gone(rs_threads_add_process(threads, pid)));
		for (size_t j = 0; j < rs_threads_count(threads); j++)
			RS_TRY(add_children(processes, pid, rs_threads_at(threads, j)));
	}
	return nullptr;
}
