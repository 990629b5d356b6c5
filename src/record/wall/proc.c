#include "record/wall/proc.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/uio.h>

#include "base/error.h"
#include "base/file.h"
#include "event/cgroup.h"
#include "record/target.h"

bool rs_read_thread_status(int32_t tid, struct rs_thread_status *ret)
{
	RS_AUTO_BUF status = {};
	RS_AUTO(rs_error) *gone = rs_read_file(&status, "/proc/%d/status", tid);
	const char *state = gone ? nullptr : strstr(rs_buf_string(&status), "\nState:\t");
	const char *pid = state ? strstr(state, "\nTgid:") : nullptr;
	if (!pid)
		return false;
	char letter = state[strlen("\nState:\t")];
	ret->pid = (int32_t)strtol(pid + strlen("\nTgid:"), nullptr, 10);
	ret->is_blocked = letter != 'R';
	return letter != 'Z' && letter != 'X';
}

bool rs_read_run_delay(int32_t pid, int32_t tid, uint64_t *ret)
{
	RS_AUTO_BUF text = {};
	RS_AUTO(rs_error) *gone = rs_read_file(&text, "/proc/%d/task/%d/schedstat", pid, tid);
	const char *second = gone ? nullptr : strchr(rs_buf_string(&text), ' ');
	if (second)
		*ret = strtoull(second, nullptr, 10);
	return second;
}

// The line is "running", or ends with the two registers.
static bool read_registers(int32_t pid, int32_t tid, uint64_t registers[2])
{
	RS_AUTO_BUF line = {};
	RS_AUTO(rs_error) *refused = rs_read_file(&line, "/proc/%d/task/%d/syscall", pid, tid);
	registers[0] = registers[1] = 0;
	for (const char *at = refused ? "" : rs_buf_string(&line); (at = strchr(at, ' ')); at++) {
		registers[0] = registers[1];
		registers[1] = strtoull(at, nullptr, 16);
	}
	return registers[0] && registers[1];
}

bool rs_peek_at(struct rs_peek *peek, struct rs_sample *sample)
{
	if (!read_registers(sample->pid, sample->tid, peek->registers))
		return false;
	// Whole reads are promised only by element, so each page has its own.
	struct iovec ours = { peek->stack, sizeof(peek->stack) }, theirs[RS_PEEK_PAGES];
	uint64_t at = peek->registers[0];
	for (size_t i = 0; i < RS_PEEK_PAGES; i++) {
		theirs[i] = (struct iovec){ (void *)at, RS_PEEK_PAGE - at % RS_PEEK_PAGE };
		at += theirs[i].iov_len;
	}
	ssize_t size = process_vm_readv(sample->tid, &ours, 1, theirs, RS_PEEK_PAGES, 0);
	sample->fields = PERF_SAMPLE_IP | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
	sample->misc = PERF_RECORD_MISC_USER;
	sample->ip = peek->registers[1];
	// Nothing says which kind of code it is, but a 64-bit stack is never this low.
	sample->user_regs = (struct rs_registers){ peek->registers[0] >> 32 || sample->ip >> 32
							   ? PERF_SAMPLE_REGS_ABI_64
							   : PERF_SAMPLE_REGS_ABI_32,
						   RS_PLACE_REGISTERS, peek->registers };
	sample->stack = peek->stack;
	sample->stack_size = (uint32_t)RS_MAX(size, 0);
	return true;
}

static struct rs_error *add_members(struct rs_threads *threads, int folder)
{
	RS_AUTO_CLOSE int list = openat(folder, "cgroup.threads", O_RDONLY | O_CLOEXEC);
	if (list < 0)
		list = openat(folder, "tasks", O_RDONLY | O_CLOEXEC);
	RS_AUTO_BUF text = {};
	RS_AUTO(rs_error) *removed = list < 0 ? nullptr : rs_read_to_end(list, "a cgroup", &text);
	if (removed)
		return nullptr;
	char *at = (char *)rs_buf_string(&text);
	// A thread of another namespace is listed as 0.
	for (size_t left = text.size; left && *at && at[1]; left--) {
		pid_t tid = (pid_t)strtol(at, &at, 10);
		if (tid > 0)
			RS_TRY(rs_threads_add(threads, tid));
	}
	return nullptr;
}

// Closes `folder`.
static struct rs_error *add_cgroup(struct rs_threads *threads, int folder)
{
	DIR *children = fdopendir(folder);
	if (!children) {
		int cause = errno;
		close(folder);
		return rs_error_os(cause, "cannot list a cgroup");
	}
	struct rs_error *error = add_members(threads, folder);
	for (const struct dirent *entry; !error && (entry = readdir(children));) {
		if (entry->d_type != DT_DIR || !strcmp(entry->d_name, ".") ||
		    !strcmp(entry->d_name, ".."))
			continue;
		int child = openat(folder, entry->d_name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
		error = child < 0 ? nullptr : add_cgroup(threads, child);
	}
	closedir(children);
	return error;
}

struct rs_error *rs_add_threads_under(struct rs_threads *threads, const char *cgroup)
{
	if (cgroup) {
		int folder;
		RS_TRY(rs_cgroup_open(cgroup, &folder));
		return add_cgroup(threads, folder);
	}
	RS_AUTO(rs_threads) *processes = nullptr;
	RS_TRY(rs_threads_new(nullptr, 0, &processes));
	RS_TRY(rs_add_all_processes(processes));
	for (size_t i = 0; i < rs_threads_count(processes); i++) {
		RS_AUTO(rs_error) *error =
			rs_threads_add_process(threads, rs_threads_at(processes, i));
		if (error && rs_error_errno(error) != ESRCH)
			return RS_MOVE(error);
	}
	return nullptr;
}
