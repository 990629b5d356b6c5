#include "format/write/output.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <linux/perf_event.h>
#include <signal.h>

#include "base/error.h"
#include "base/file.h"

struct rs_error *rs_output_adopt(struct rs_output *output, int fd, const char *name)
{
	struct stat status;
	if (fstat(fd, &status) != 0)
		return rs_error_os(errno, "cannot write to %s", name);
	RS_TRY_ALLOC(output->name = strdup(name));
	output->fd = fd;
	output->can_seal = S_ISREG(status.st_mode) && lseek(fd, 0, SEEK_CUR) == 0 &&
			   !(fcntl(fd, F_GETFL) & O_APPEND);
	return nullptr;
}

static struct rs_error *cannot_create(int cause, const char *path)
{
	return rs_error_with_remedy(rs_error_os(cause, "cannot create %s", path),
				    "name another place with -o");
}

static struct rs_error *open_standard_output(struct rs_output *output)
{
	if (isatty(STDOUT_FILENO))
		return rs_error_with_remedy(rs_error_invalid("a recording cannot go to a terminal"),
					    "redirect it, or pipe it to `ringside report -i -`");
	RS_TRY(rs_output_adopt(output, STDOUT_FILENO, "standard output"));
	output->can_seal = false;
	return nullptr;
}

// A FIFO, or a device such as /dev/null, is written to and not replaced.
static struct rs_error *open_special(struct rs_output *output, const char *path,
				     const struct stat *status)
{
	if (S_ISLNK(status->st_mode))
		return rs_error_with_remedy(
			rs_error_unsupported("%s is a symbolic link, which is never followed",
					     path),
			"name the file itself, or remove the link");
	if (S_ISDIR(status->st_mode))
		return cannot_create(EISDIR, path);
	if (S_ISBLK(status->st_mode) || (S_ISFIFO(status->st_mode) && status->st_uid != geteuid()))
		return cannot_create(EPERM, path);
	RS_AUTO_CLOSE int fd = open(path, O_WRONLY | O_NOFOLLOW | O_NOCTTY | O_CLOEXEC);
	struct stat opened;
	if (fd < 0 || fstat(fd, &opened) != 0)
		return cannot_create(errno, path);
	if (opened.st_dev != status->st_dev || opened.st_ino != status->st_ino)
		return cannot_create(EEXIST, path);
	RS_TRY(rs_output_adopt(output, fd, path));
	output->fd = rs_move_fd(&fd);
	output->owns_fd = true;
	return nullptr;
}

struct rs_error *rs_output_open(struct rs_output *output, const char *path)
{
	if (strcmp(path, "-") == 0)
		return open_standard_output(output);
	struct stat status;
	bool exists = lstat(path, &status) == 0;
	if (!exists && (errno != ENOENT || !*path))
		return cannot_create(errno, path);
	if (exists && !S_ISREG(status.st_mode))
		return open_special(output, path, &status);
	RS_AUTO_FREE char *folder = strdup(path);
	RS_TRY_ALLOC(folder && (output->name = strdup(path)));
	if (faccessat(AT_FDCWD, dirname(folder), W_OK | X_OK, AT_EACCESS) != 0)
		return cannot_create(errno, path);
	return nullptr;
}

static struct rs_error *move_aside(const char *path)
{
	struct stat status;
	if (lstat(path, &status) != 0)
		return nullptr;
	// An empty file is not worth the older one that it would replace.
	if (status.st_size == 0)
		return unlink(path) == 0 ? nullptr : cannot_create(errno, path);
	RS_AUTO_BUF old = {};
	rs_buf_printf(&old, "%s.old", path);
	const char *old_path = rs_buf_string(&old);
	RS_TRY(rs_buf_check(&old));
	if (rename(path, old_path) != 0)
		return rs_error_with_remedy(
			rs_error_os(errno, "cannot keep the earlier %s as %s", path, old_path),
			"remove one of them, or name another file with -o");
	return nullptr;
}

struct rs_error *rs_output_create(struct rs_output *output)
{
	if (output->fd >= 0)
		return nullptr;
	RS_TRY(move_aside(output->name));
	output->fd = open(output->name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	if (output->fd < 0)
		return cannot_create(errno, output->name);
	output->owns_fd = output->can_seal = true;
	return nullptr;
}

void rs_output_close(struct rs_output *output)
{
	if (output->owns_fd)
		close(output->fd);
	free(output->name);
	pthread_mutex_destroy(&output->lock);
}

// A closed pipe or a file size limit must be an error, not a signal that ends the program.
static int write_without_signals(int fd, const void *bytes, size_t size)
{
	sigset_t fatal, before;
	sigemptyset(&fatal);
	sigaddset(&fatal, SIGPIPE);
	sigaddset(&fatal, SIGXFSZ);
	pthread_sigmask(SIG_BLOCK, &fatal, &before);
	int failure = rs_write_all(fd, bytes, size);
	if (failure == EPIPE || failure == EFBIG)
		sigtimedwait(&fatal, nullptr, &(struct timespec){});
	pthread_sigmask(SIG_SETMASK, &before, nullptr);
	return failure;
}

static struct rs_error *explain_failure(const struct rs_output *output)
{
	struct rs_error *error = rs_error_os(output->failure, "cannot write to %s", output->name);
	if (output->failure != ENOSPC && output->failure != EDQUOT && output->failure != EFBIG)
		return error;
	return rs_error_with_remedy(error, "what was written so far can be read; for more, free "
					   "some space, compress with -z, or use -o elsewhere");
}

static size_t whole_records_size(const char *records, size_t size)
{
	size_t whole = 0;
	for (struct perf_event_header header; size - whole >= sizeof(header);
	     whole += header.size) {
		memcpy(&header, records + whole, sizeof(header));
		if (!header.size || header.size > size - whole)
			break;
	}
	return whole;
}

// Drops what a failed write left behind, but for the whole ones of `records`, which may be NULL.
static void cut_back(struct rs_output *output, const void *records, size_t size)
{
	off_t end = output->can_seal ? lseek(output->fd, 0, SEEK_CUR) : -1;
	if (end < 0)
		return;
	if (records)
		output->size += whole_records_size(records, RS_MIN(end - output->size, size));
	if (ftruncate(output->fd, output->size) != 0)
		output->size = end;
}

struct rs_error *rs_output_records(struct rs_output *output, const void *records, size_t size)
{
	RS_LOCKED(&output->lock);
	if (output->failure)
		return explain_failure(output);
	output->failure = write_without_signals(output->fd, records, size);
	if (output->failure) {
		cut_back(output, records, size);
		return explain_failure(output);
	}
	output->size += size;
	return nullptr;
}

struct rs_error *rs_output_whole(struct rs_output *output, const struct iovec *pieces, size_t count,
				 uint64_t *offset)
{
	RS_LOCKED(&output->lock);
	if (output->failure)
		return explain_failure(output);
	uint64_t end = output->size;
	for (const struct iovec *piece = pieces; piece < pieces + count; piece++) {
		output->failure =
			write_without_signals(output->fd, piece->iov_base, piece->iov_len);
		if (output->failure) {
			cut_back(output, nullptr, 0);
			return explain_failure(output);
		}
		end += piece->iov_len;
	}
	if (offset)
		*offset = output->size;
	output->size = end;
	return nullptr;
}

struct rs_error *rs_output_overwrite_start(struct rs_output *output, const void *bytes, size_t size)
{
	ssize_t written = pwrite(output->fd, bytes, size, 0);
	if (written == (ssize_t)size)
		return nullptr;
	output->failure = written < 0 ? errno : EIO;
	return explain_failure(output);
}
