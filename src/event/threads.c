#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ringside/threads.h>

#include "base/error.h"
#include "base/file.h"
#include "base/map.h"
#include "base/vec.h"

struct rs_threads {
	RS_VEC(pid_t) tids;
	struct rs_map positions;
};

struct rs_error *rs_threads_new(const pid_t *tids, size_t count, struct rs_threads **ret)
{
	RS_AUTO(rs_threads) *threads = calloc(1, sizeof(*threads));
	RS_TRY_ALLOC(threads);
	for (size_t i = 0; i < count; i++)
		RS_TRY(rs_threads_add(threads, tids[i]));
	*ret = RS_MOVE(threads);
	return nullptr;
}

void rs_threads_free(struct rs_threads *threads)
{
	if (!threads)
		return;
	rs_vec_free(&threads->tids);
	rs_map_free(&threads->positions);
	free(threads);
}

struct rs_error *rs_threads_add(struct rs_threads *threads, pid_t tid)
{
	if (tid < RS_ALL_THREADS)
		return rs_error_invalid("%d is not a thread's id", tid);
	if (rs_threads_index(threads, tid) >= 0)
		return nullptr;
	RS_TRY_ALLOC(rs_vec_reserve(&threads->tids, 1));
	struct rs_map_entry *entry = rs_map_insert(&threads->positions, (uint32_t)tid);
	RS_TRY_ALLOC(entry);
	entry->value = threads->tids.count;
	threads->tids.items[threads->tids.count++] = tid;
	return nullptr;
}

// The next entry that is a number, or 0 at the end.
static pid_t next_task(DIR *folder)
{
	for (const struct dirent *entry; (entry = readdir(folder));) {
		long tid = strtol(entry->d_name, nullptr, 10);
		if (tid > 0)
			return (pid_t)tid;
	}
	return 0;
}

struct rs_error *rs_threads_add_process(struct rs_threads *threads, pid_t pid)
{
	char path[32];
	snprintf(path, sizeof(path), "/proc/%d/task", pid);
	DIR *folder = opendir(path);
	if (!folder)
		return rs_error_os(errno == ENOENT ? ESRCH : errno, "cannot list the threads of %d",
				   pid);
	struct rs_error *error = nullptr;
	for (pid_t tid; !error && (tid = next_task(folder));)
		error = rs_threads_add(threads, tid);
	closedir(folder);
	return error;
}

// An ordinary user may not observe its own processes that cannot dump core, such as ssh-agent.
static bool is_shut_to_owner(pid_t pid, uid_t uid)
{
	char path[32];
	snprintf(path, sizeof(path), "/proc/%d/mem", pid);
	return uid == geteuid() && faccessat(AT_FDCWD, path, R_OK, AT_EACCESS) != 0;
}

// The owner of /proc/PID will not do: it is root for a process that may not dump core.
static struct rs_error *add_if_run_by(struct rs_threads *threads, pid_t pid, uid_t uid)
{
	RS_AUTO_BUF status = {};
	RS_TRY(rs_read_file(&status, "/proc/%d/status", pid));
	const char *line = strstr(rs_buf_string(&status), "\nUid:");
	if (!line || strtoul(line + strlen("\nUid:"), nullptr, 10) != uid ||
	    is_shut_to_owner(pid, uid))
		return nullptr;
	return rs_threads_add_process(threads, pid);
}

struct rs_error *rs_threads_add_user(struct rs_threads *threads, uid_t uid)
{
	DIR *folder = opendir("/proc");
	if (!folder)
		return rs_error_os(errno, "cannot list /proc");
	struct rs_error *error = nullptr;
	for (pid_t pid; !error && (pid = next_task(folder));) {
		error = add_if_run_by(threads, pid, uid);
		int cause = error ? rs_error_errno(error) : 0;
		if (cause == ENOENT || cause == ESRCH || cause == EACCES || cause == EPERM)
			rs_error_free(RS_MOVE(error)); // It has ended, or is hidden from us.
	}
	closedir(folder);
	return error;
}

size_t rs_threads_count(const struct rs_threads *threads)
{
	return threads ? threads->tids.count : 0;
}

pid_t rs_threads_at(const struct rs_threads *threads, size_t index)
{
	return index < rs_threads_count(threads) ? threads->tids.items[index] : RS_ALL_THREADS;
}

ptrdiff_t rs_threads_index(const struct rs_threads *threads, pid_t tid)
{
	const struct rs_map_entry *entry =
		threads ? rs_map_find(&threads->positions, (uint32_t)tid) : nullptr;
	return entry ? (ptrdiff_t)entry->value : -1;
}
