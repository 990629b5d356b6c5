#include "reading/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A recorder writes its header as it starts. A pipe that was only inherited may never speak.
enum { PATIENCE_MS = 2000, MAGIC_SIZE = 8 };

static const char *const standard_input = "-";

bool is_stream(const char *path)
{
	struct stat status;
	return (strcmp(path, standard_input) ? stat(path, &status)
					     : fstat(STDIN_FILENO, &status)) == 0 &&
	       (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

static bool is_magic(const char *bytes)
{
	return memcmp(bytes, "PERF", 4) == 0 || memcmp(bytes + 4, "FREP", 4) == 0;
}

// Takes nothing out of the pipe, which may be feeding a shell's loop.
static bool pipe_holds_recording(void)
{
	int copy[2];
	if (pipe2(copy, O_CLOEXEC) != 0)
		return false;
	char magic[MAGIC_SIZE];
	bool is_read = tee(STDIN_FILENO, copy[1], MAGIC_SIZE, SPLICE_F_NONBLOCK) == MAGIC_SIZE &&
		       read(copy[0], magic, MAGIC_SIZE) == MAGIC_SIZE;
	close(copy[0]);
	close(copy[1]);
	return is_read && is_magic(magic);
}

void streams_detect(struct reading *reading)
{
	if (reading->inputs.count || reading->has_checked_pipe)
		return;
	reading->has_checked_pipe = true;
	struct stat status;
	if (fstat(STDIN_FILENO, &status) != 0 || !S_ISFIFO(status.st_mode))
		return;
	if (poll(&(struct pollfd){ STDIN_FILENO, POLLIN }, 1, PATIENCE_MS) == 0)
		console_warn(&reading->console,
			     rs_error_with_remedy(
				     rs_error_new(RS_ERROR_NOT_FOUND,
						  "nothing came on standard input, so %s is read",
						  *reading->paths),
				     "-i - waits for the pipe, and -i %s does not",
				     *reading->paths));
	else if (pipe_holds_recording())
		reading->paths = &standard_input;
}

// Whoever made the pipe may have set it not to block.
static ssize_t read_waiting(int fd, void *into, size_t size)
{
	ssize_t got;
	while ((got = read(fd, into, size)) < 0 && (errno == EAGAIN || errno == EINTR))
		poll(&(struct pollfd){ fd, POLLIN }, 1, -1);
	return got;
}

// Stops early at what is no recording, which the reader will explain.
static bool copy_all(int from, int to)
{
	char bytes[1 << 16];
	ssize_t size;
	for (bool is_first = true; (size = read_waiting(from, bytes, sizeof(bytes))) > 0;
	     is_first = false) {
		for (ssize_t done = 0, more; done < size; done += more)
			if ((more = write(to, bytes + done, (size_t)(size - done))) < 0)
				return false;
		if (is_first && size >= MAGIC_SIZE && !is_magic(bytes))
			return true;
	}
	return size == 0;
}

// Makes the descriptor `stream` stand for a file with all that it had to give.
static struct rs_error *replace_by_file(int stream, const char *path)
{
	const char *folder = secure_getenv("TMPDIR");
	int file =
		open(folder && *folder ? folder : "/var/tmp", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
	int cause = file >= 0 && copy_all(stream, file) && dup2(file, stream) >= 0 ? 0 : errno;
	if (file >= 0)
		close(file);
	if (!cause)
		return nullptr;
	return rs_error_with_remedy(rs_error_os(cause, "cannot keep %s in a temporary file",
						stream == STDIN_FILENO ? "standard input" : path),
				    "set TMPDIR, or save the recording and name it with -i");
}

struct rs_error *streams_keep(struct reading *reading)
{
	bool has_kept_named = false;
	for (size_t i = 0; i < reading->path_count; i++) {
		const char *path = reading->paths[i];
		if (!is_stream(path))
			continue;
		if (strcmp(path, standard_input) == 0) {
			RS_TRY(replace_by_file(STDIN_FILENO, path));
			continue;
		}
		if (has_kept_named || !reading->inputs.count)
			return rs_error_with_remedy(
				usage_error("%s is a pipe, and would be read twice", path),
				"save it to a file, or pipe it to standard input");
		has_kept_named = true;
		int stream = open(path, O_RDONLY | O_CLOEXEC);
		if (stream < 0)
			return rs_error_os(errno, "cannot open %s", path);
		RS_TRY(replace_by_file(stream, path));
		snprintf(reading->kept_path, sizeof(reading->kept_path), "/dev/fd/%d", stream);
		reading->inputs.items[i] = reading->kept_path;
	}
	return nullptr;
}
