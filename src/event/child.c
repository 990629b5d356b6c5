#include <errno.h>
#include <ringside/child.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "base/common.h"
#include "base/error.h"
#include "base/opts.h"
#include <string.h>

enum { STATUS_NOT_RUN = 127, STATUS_SIGNALLED = 128 };

struct rs_child {
	pid_t pid;
	int pidfd;
	int channel; // Carries the word to go, and back comes exec's errno or the end of the file.
	bool ended;
	struct rs_child_end end;
	char name[];
};

static void forget_signal_handlers(void)
{
	for (int number = 1; number < NSIG; number++) {
		struct sigaction action;
		if (!sigaction(number, nullptr, &action) && action.sa_handler != SIG_IGN &&
		    action.sa_handler != SIG_DFL)
			signal(number, SIG_DFL);
	}
	sigset_t none;
	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, nullptr);
}

// If the parent dies first, the channel ends and the command never runs.
[[noreturn]] static void hold_then_exec(int channel, char *const *argv,
					const struct rs_child_opts *opts)
{
	forget_signal_handlers();
	char go;
	if (TEMP_FAILURE_RETRY(read(channel, &go, 1)) == 1) {
		if (!opts->stdout_to_stderr || dup2(STDERR_FILENO, STDOUT_FILENO) >= 0)
			execvp(argv[0], argv);
		int cause = errno;
		send(channel, &cause, sizeof(cause), MSG_NOSIGNAL);
	}
	_exit(STATUS_NOT_RUN);
}

// While SIGCHLD is ignored, the kernel throws exit statuses away.
static void keep_exit_statuses(void)
{
	struct sigaction action;
	if (!sigaction(SIGCHLD, nullptr, &action) && action.sa_handler == SIG_IGN)
		signal(SIGCHLD, SIG_DFL);
}

struct rs_error *rs_child_spawn(char *const *argv, const struct rs_child_opts *given,
				struct rs_child **ret)
{
	struct rs_child_opts opts;
	RS_TRY(rs_opts_import(&opts, given));
	if (!argv[0])
		return rs_error_invalid("there is no command to run");
	size_t name_size = strlen(argv[0]) + 1;
	RS_AUTO_FREE struct rs_child *child = calloc(1, sizeof(*child) + name_size);
	RS_TRY_ALLOC(child);
	memcpy(child->name, argv[0], name_size);

	int ends[2];
	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
		return rs_error_os(errno, "cannot start %s", argv[0]);
	RS_AUTO_CLOSE int ours = ends[0];
	RS_AUTO_CLOSE int theirs = ends[1];
	child->pid = fork();
	if (child->pid < 0)
		return rs_error_os(errno, "cannot start %s", argv[0]);
	if (!child->pid) {
		close(ours);
		hold_then_exec(theirs, argv, &opts);
	}
	keep_exit_statuses();
	rs_drop_fd(&theirs);
	child->pidfd = (int)syscall(SYS_pidfd_open, child->pid, 0);
	child->channel = rs_move_fd(&ours);
	*ret = RS_MOVE(child);
	return nullptr;
}

pid_t rs_child_pid(const struct rs_child *child)
{
	return child->pid;
}

int rs_child_fd(const struct rs_child *child)
{
	return child->pidfd;
}

struct rs_error *rs_child_release(struct rs_child *child)
{
	RS_AUTO_CLOSE int channel = rs_move_fd(&child->channel);
	int cause;
	// A child that was killed while held says nothing here, and rs_child_wait() tells of it.
	if (TEMP_FAILURE_RETRY(send(channel, "", 1, MSG_NOSIGNAL)) != 1)
		return errno == EPIPE ? nullptr
				      : rs_error_os(errno, "cannot start %s", child->name);
	if (TEMP_FAILURE_RETRY(read(channel, &cause, sizeof(cause))) != sizeof(cause))
		return nullptr;
	return rs_error_os(cause, "cannot run %s", child->name);
}

void rs_child_signal(struct rs_child *child, int signal)
{
	if (!child->ended)
		kill(child->pid, signal);
}

static uint64_t to_ns(struct timeval time)
{
	return time.tv_sec * RS_NS_PER_S + time.tv_usec * RS_NS_PER_US;
}

const struct rs_child_end *rs_child_wait(struct rs_child *child, bool block)
{
	if (child->ended)
		return &child->end;
	int status = W_EXITCODE(EXIT_FAILURE, 0); // Stays if someone else has reaped the child.
	struct rusage usage = {};
	if (!TEMP_FAILURE_RETRY(wait4(child->pid, &status, block ? 0 : WNOHANG, &usage)))
		return nullptr;
	int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
	child->ended = true;
	child->end = (struct rs_child_end){
		.status = signal ? STATUS_SIGNALLED + signal : WEXITSTATUS(status),
		.signal = signal,
		.user_ns = to_ns(usage.ru_utime),
		.system_ns = to_ns(usage.ru_stime),
	};
	return &child->end;
}

void rs_child_free(struct rs_child *child)
{
	if (!child)
		return;
	rs_child_signal(child, SIGKILL);
	rs_child_wait(child, true);
	rs_drop_fd(&child->channel);
	rs_drop_fd(&child->pidfd);
	free(child);
}
