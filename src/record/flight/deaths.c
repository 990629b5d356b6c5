#include "record/flight/deaths.h"

#include <errno.h>
#include <poll.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/pidfd.h>
#include <sys/wait.h>

#include "base/error.h"
#include "base/file.h"

enum { STATUS_UNKNOWN = -1, SHELL_SIGNAL_BASE = 128 };

// PIDFD_GET_INFO, which tells the status of a process that was reaped, since Linux 6.15.
struct process_info {
	uint64_t mask, cgroup;
	uint32_t ids[11];
	int32_t exit_code;
};
#define GET_PROCESS_INFO _IOWR(0xff, 11, struct process_info)
constexpr uint64_t WANT_EXIT_CODE = UINT64_C(1) << 3;

struct rs_error *rs_deaths_open(struct rs_deaths *deaths, const struct rs_recorder_opts *opts,
				const struct rs_target *target)
{
	if (target->kind == RS_TARGET_CPUS || opts->user)
		return nullptr;
	RS_AUTO_CLOSE int epoll_fd = epoll_create1(EPOLL_CLOEXEC);
	if (epoll_fd < 0)
		return rs_error_os(errno, "cannot watch the target");
	size_t count = rs_threads_count(target->processes);
	RS_TRY_ALLOC(rs_vec_reserve(&deaths->processes, count + 1));
	deaths->epoll_fd = rs_move_fd(&epoll_fd);
	for (size_t i = 0; i < count; i++) {
		pid_t pid = rs_threads_at(target->processes, i);
		RS_AUTO_CLOSE int fd = pidfd_open(pid, 0);
		if (fd < 0 && errno == ESRCH)
			continue;
		if (fd < 0 || epoll_ctl(deaths->epoll_fd, EPOLL_CTL_ADD, fd,
					&(struct epoll_event){ .events = EPOLLIN }) < 0)
			return rs_error_with_remedy(
				rs_error_os(errno, "cannot watch process %d", pid),
				"before Linux 5.3, give --no-on-crash");
		deaths->processes.items[deaths->processes.count++] =
			(struct rs_mortal){ pid, rs_move_fd(&fd) };
	}
	return nullptr;
}

void rs_deaths_close(struct rs_deaths *deaths)
{
	RS_VEC_EACH (process, &deaths->processes)
		rs_drop_fd(&process->fd);
	if (deaths->processes.items)
		close(deaths->epoll_fd);
	rs_vec_free(&deaths->processes);
}

// As wait() gives it. Who can tell depends on whose child it is, and on whether it was reaped.
static int final_status(const struct rs_mortal *process)
{
	siginfo_t child = {};
	if (waitid(P_PID, (id_t)process->pid, &child, WEXITED | WNOHANG | WNOWAIT) == 0 &&
	    child.si_pid)
		return child.si_code == CLD_EXITED ? W_EXITCODE(child.si_status, 0)
						   : child.si_status;
	RS_AUTO_BUF stat = {};
	RS_AUTO(rs_error) *gone = rs_read_file(&stat, "/proc/%d/stat", process->pid);
	const char *last_field = strrchr(rs_buf_string(&stat), ' ');
	// While the signal finds it, the number was not yet another process's.
	if (!gone && last_field && pidfd_send_signal(process->fd, 0, nullptr, 0) == 0)
		return (int)strtol(last_field, nullptr, 10);
	struct process_info info = { .mask = WANT_EXIT_CODE };
	if (ioctl(process->fd, GET_PROCESS_INFO, &info) == 0 && info.mask & WANT_EXIT_CODE)
		return info.exit_code;
	return STATUS_UNKNOWN;
}

static bool is_crash(int signal)
{
	return signal == SIGILL || signal == SIGABRT || signal == SIGBUS || signal == SIGFPE ||
	       signal == SIGKILL || signal == SIGSEGV;
}

static void judge(const struct rs_mortal *process, const struct rs_triggers *triggers)
{
	int status = final_status(process);
	if (status == STATUS_UNKNOWN) {
		rs_triggers_fire(triggers, RS_TRIGGER_ASKED, 0,
				 "process %d ended, and this kernel does not say how",
				 process->pid);
	} else if (WIFSIGNALED(status) && WTERMSIG(status) != SIGINT) { // That is Ctrl-C.
		const char *name = sigabbrev_np(WTERMSIG(status));
		rs_triggers_fire(triggers, RS_TRIGGER_ASKED, 0, "process %d died of SIG%s",
				 process->pid, name ? name : "RT");
	} else if (WIFEXITED(status) && is_crash(WEXITSTATUS(status) - SHELL_SIGNAL_BASE)) {
		rs_triggers_fire(triggers, RS_TRIGGER_ASKED, 0,
				 "process %d exited as a shell does when its command dies of SIG%s",
				 process->pid,
				 sigabbrev_np(WEXITSTATUS(status) - SHELL_SIGNAL_BASE));
	}
}

void rs_deaths_look(struct rs_deaths *deaths, const struct rs_triggers *triggers, int patience_ms)
{
	RS_VEC_EACH (process, &deaths->processes) {
		if (process->fd < 0 ||
		    poll(&(struct pollfd){ process->fd, POLLIN }, 1, patience_ms) <= 0)
			continue;
		judge(process, triggers);
		epoll_ctl(deaths->epoll_fd, EPOLL_CTL_DEL, process->fd, nullptr);
		rs_drop_fd(&process->fd);
	}
}
