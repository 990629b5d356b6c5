/** A command that is held just before its exec, so that events can be opened on it first. */
#pragma once

#include <ringside/base.h>
#include <sys/types.h>

RS_BEGIN_DECLS

struct rs_child;

struct rs_child_opts {
	size_t size;
	bool stdout_to_stderr; /**< For a caller whose own standard output carries data. */
};

/**
 * Forks and holds. `argv` ends with NULL, and its first word is looked for in PATH. The command
 * starts with no signal blocked, and with the limits and ignored signals of this moment. If the
 * caller ignores SIGCHLD it stops doing so, since that would throw the exit status away.
 */
RS_API RS_MUST_USE struct rs_error *rs_child_spawn(char *const *argv,
						   const struct rs_child_opts *opts,
						   struct rs_child **ret);
RS_API pid_t rs_child_pid(const struct rs_child *child);
/** Becomes readable when the child has ended. Owned by the child; -1 before Linux 5.3. */
RS_API int rs_child_fd(const struct rs_child *child);
/** Lets it exec, and waits until it has. If it cannot, the error carries exec's errno. */
RS_API RS_MUST_USE struct rs_error *rs_child_release(struct rs_child *child);
/** Does nothing once the child has been waited for. */
RS_API void rs_child_signal(struct rs_child *child, int signal);

struct rs_child_end {
	int status; /**< As a shell gives it: 128 + the signal, if one killed it. */
	int signal; /**< Or 0. */
	uint64_t user_ns, system_ns;
};

/** How the child ended, or NULL if it still runs and `block` is false. Owned by the child. */
RS_API const struct rs_child_end *rs_child_wait(struct rs_child *child, bool block);
/** Kills the child if it has not ended. */
RS_API void rs_child_free(struct rs_child *child);
RS_DEFINE_AUTO(rs_child, rs_child_free)

RS_END_DECLS
