#include "recording/control.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"

// For reading and writing, so that writers may come and go.
static struct rs_error *open_fifo(const char *path, int *ret)
{
	struct stat status;
	if (stat(path, &status) == 0 && !S_ISFIFO(status.st_mode))
		return rs_error_with_remedy(usage_error("%s is not a FIFO", path),
					    "make one with mkfifo");
	*ret = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
	return *ret < 0 ? rs_error_os(errno, "cannot open %s", path) : nullptr;
}

// A copy, since the command that is recorded may use the original.
static struct rs_error *copy_fd(const char *number, int *ret)
{
	uint32_t fd;
	RS_TRY(parse_u32(number, &fd));
	*ret = fcntl((int)fd, F_DUPFD_CLOEXEC, 0);
	return *ret < 0 ? rs_error_os(errno, "cannot use descriptor %s", number) : nullptr;
}

struct rs_error *control_open(struct control *control, const char *spec)
{
	bool is_fifo = strncmp(spec, "fifo:", strlen("fifo:")) == 0;
	if (!is_fifo && strncmp(spec, "fd:", strlen("fd:")) != 0)
		return usage_error("--control takes fifo:CTL[,ACK] or fd:CTL[,ACK]");
	char *names = strdup(strchr(spec, ':') + 1);
	if (!names)
		return rs_error_no_memory();
	struct rs_error *(*open_end)(const char *, int *) = is_fifo ? open_fifo : copy_fd;
	char *ack = names;
	struct rs_error *error = open_end(strsep(&ack, ","), &control->fd);
	if (!error && ack)
		error = open_end(ack, &control->ack_fd);
	free(names);
	return error ? rs_error_with_context(error, "--control") : nullptr;
}

void control_close(struct control *control)
{
	if (control->fd >= 0)
		close(control->fd);
	if (control->ack_fd >= 0)
		close(control->ack_fd);
}

// A byte at a time, so that what follows a command stays readable.
const char *control_read(struct control *control)
{
	char byte = '\n';
	ssize_t got = read(control->fd, &byte, 1);
	if (got < 0 && (errno == EAGAIN || errno == EINTR))
		return nullptr;
	if (got <= 0) {
		close(control->fd);
		control->fd = -1;
	}
	if (byte && byte != '\n' && byte != '\r') {
		if (control->length + 1 < sizeof(control->line))
			control->line[control->length++] = byte;
		return nullptr;
	}
	control->line[control->length] = '\0';
	control->length = 0;
	return *control->line ? control->line : nullptr;
}

void control_acknowledge(const struct control *control)
{
	// The NUL is part of the protocol. Nobody may be listening, and that is no failure of ours.
	static const char ack[] = "ack\n";
	if (control->ack_fd >= 0)
		(void)!write(control->ack_fd, ack, sizeof(ack));
}
