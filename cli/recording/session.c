#include "recording/session.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { GRACE_MS = 2000 };

static int64_t now_ms(void)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

// They stay blocked to the end, so that none can cut the sealing short.
static struct rs_error *take_signals(struct session *session, bool takes_snapshots)
{
	struct sigaction on_hangup;
	sigaction(SIGHUP, nullptr, &on_hangup);
	sigset_t signals;
	sigemptyset(&signals);
	sigaddset(&signals, SIGINT);
	sigaddset(&signals, SIGTERM);
	sigaddset(&signals, SIGCHLD);
	if (takes_snapshots)
		sigaddset(&signals, SIGUSR2);
	if (on_hangup.sa_handler != SIG_IGN) // As under nohup.
		sigaddset(&signals, SIGHUP);
	session->signal_fd = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
	if (session->signal_fd < 0)
		return rs_error_os(errno, "cannot watch for signals");
	// A write then fails with an error that can be explained.
	sigaddset(&signals, SIGPIPE);
	sigaddset(&signals, SIGXFSZ);
	sigprocmask(SIG_BLOCK, &signals, nullptr);
	return nullptr;
}

struct rs_error *session_open(struct session *session, const struct session_settings *settings,
			      struct rs_recorder_opts *opts, struct rs_flight_opts *flight,
			      char **command)
{
	console_init(&session->console, settings->quiet);
	if (settings->control)
		RS_TRY(control_open(&session->control, settings->control));
	RS_TRY(take_signals(session, flight));
	struct rs_child_opts child_opts = {
		.size = sizeof(child_opts),
		.stdout_to_stderr = opts->output && strcmp(opts->output, "-") == 0,
	};
	if (*command)
		RS_TRY(rs_child_spawn(command, &child_opts, &session->child));
	opts->child = session->child;
	opts->listener = &session->console.listener;
	session->delay_ms = settings->delay_ms;
	if (!flight)
		return rs_recorder_open(opts, &session->recorder);
	flight->recorder = opts;
	RS_TRY(rs_flight_open(flight, &session->flight));
	session->recorder = rs_flight_recorder(session->flight);
	return nullptr;
}

struct rs_error *session_start(struct session *session, int *status)
{
	struct rs_error *error = session->flight ? rs_flight_start(session->flight)
						 : rs_recorder_start(session->recorder);
	const struct rs_child_end *end =
		error && session->child ? rs_child_wait(session->child, false) : nullptr;
	if (end)
		*status = end->status;
	if (session->delay_ms > 0)
		session->resume_at_ms = now_ms() + session->delay_ms;
	return error;
}

// Leaves it unreaped, so that the recorder can still read its times.
static bool has_command_ended(const struct session *session)
{
	siginfo_t info = {};
	return session->child && (waitid(P_PID, (id_t)rs_child_pid(session->child), &info,
					 WEXITED | WNOHANG | WNOWAIT) < 0 ||
				  info.si_pid);
}

// Returns whether one asked us to stop.
static bool read_signals(struct session *session)
{
	bool stops = false;
	struct signalfd_siginfo info;
	while (read(session->signal_fd, &info, sizeof(info)) == sizeof(info)) {
		// This fails only once the recording is over.
		if (info.ssi_signo == SIGUSR2)
			rs_error_free(
				rs_flight_request(session->flight, "SIGUSR2", nullptr, nullptr));
		if (info.ssi_signo == SIGCHLD || info.ssi_signo == SIGUSR2)
			continue;
		stops = true;
		if (info.ssi_code == SI_KERNEL && info.ssi_signo == SIGINT)
			session->interrupted = true;
		else
			session->unshared_signal = (int)info.ssi_signo;
	}
	return stops;
}

static struct rs_error *obey(struct session *session, const char *command)
{
	bool disables = strcmp(command, "disable") == 0;
	if (disables || strcmp(command, "enable") == 0) {
		session->resume_at_ms = 0;
		RS_TRY(rs_recorder_set_paused(session->recorder, disables));
	} else if (strcmp(command, "stop") == 0) {
		session->over = true;
	} else if (strcmp(command, "snapshot") == 0 && session->flight) {
		RS_TRY(rs_flight_request(session->flight, "--control", nullptr, nullptr));
	} else if (strcmp(command, "ping") != 0) {
		console_warn(
			&session->console,
			rs_error_with_remedy(usage_error("'%s' is not a control command", command),
					     "send enable, disable, stop or ping"));
	}
	control_acknowledge(&session->control);
	return nullptr;
}

// `most_ms` is -1 for no limit.
static struct rs_error *wait_once(struct session *session, int64_t most_ms)
{
	int64_t timeout = session->resume_at_ms ? session->resume_at_ms - now_ms() : -1;
	if (session->resume_at_ms && timeout <= 0) {
		session->resume_at_ms = 0;
		return rs_recorder_set_paused(session->recorder, false);
	}
	if (most_ms >= 0 && (timeout < 0 || timeout > most_ms))
		timeout = most_ms;
	enum { SIGNALS, RECORDER, CONTROL, SOURCES };
	struct pollfd sources[SOURCES] = {
		[SIGNALS] = { session->signal_fd, POLLIN },
		[RECORDER] = { rs_recorder_fd(session->recorder), POLLIN },
		[CONTROL] = { session->control.fd, POLLIN },
	};
	if (poll(sources, SOURCES, timeout > INT_MAX ? INT_MAX : (int)timeout) < 0 &&
	    errno != EINTR)
		return rs_error_os(errno, "cannot wait");
	if (sources[SIGNALS].revents)
		session->over |= read_signals(session) || has_command_ended(session);
	session->over |= sources[RECORDER].revents != 0;
	const char *command = sources[CONTROL].revents ? control_read(&session->control) : nullptr;
	return command ? obey(session, command) : nullptr;
}

struct rs_error *session_wait(struct session *session)
{
	return wait_once(session, -1);
}

struct rs_error *session_wait_for(struct session *session, int64_t ms)
{
	for (int64_t end = now_ms() + ms; ms >= 0 && !session->over; ms = end - now_ms() - 1)
		RS_TRY(wait_once(session, ms));
	return nullptr;
}

// Whether the command ends in time. Another request to stop cuts the wait short.
static bool await_command(struct session *session, int64_t limit_ms)
{
	int64_t deadline = now_ms() + limit_ms;
	while (!has_command_ended(session)) {
		int64_t left = limit_ms < 0 ? -1 : deadline - now_ms();
		if (limit_ms >= 0 && left <= 0)
			return false;
		poll(&(struct pollfd){ session->signal_fd, POLLIN }, 1, (int)left);
		if (read_signals(session))
			return false;
	}
	return true;
}

static int end_command(struct session *session)
{
	if (!session->child)
		return 0;
	bool is_our_doing = !session->interrupted && !session->unshared_signal;
	bool has_ended = await_command(session, session->interrupted ? GRACE_MS : 0);
	if (!has_ended && session->unshared_signal) {
		rs_child_signal(session->child, session->unshared_signal);
		has_ended = await_command(session, GRACE_MS);
	}
	if (!has_ended) {
		rs_child_signal(session->child, SIGTERM);
		if (!await_command(session, -1))
			rs_child_signal(session->child, SIGKILL);
	}
	const struct rs_child_end *end = rs_child_wait(session->child, true);
	return is_our_doing && !has_ended && end->signal == SIGTERM ? 0 : end->status;
}

struct rs_error *session_finish(struct session *session, struct rs_recorder_account *account,
				int *status)
{
	struct rs_error *error = session->flight ? rs_flight_finish(session->flight, account)
						 : rs_recorder_finish(session->recorder, account);
	int command_status = end_command(session);
	if (!error)
		*status = command_status;
	return error;
}

void session_close(struct session *session)
{
	if (session->flight)
		rs_flight_close(session->flight);
	else
		rs_recorder_close(session->recorder);
	rs_child_free(session->child);
	control_close(&session->control);
	if (session->signal_fd >= 0)
		close(session->signal_fd);
}
