#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdarg.h>

#include "base/error.h"

static struct rs_error *check_regular(int directory, const char *path, int flags, const char *name,
				      struct stat *status)
{
	if (fstatat(directory, path, status, flags) < 0)
		return rs_error_os(errno, "cannot open %s", name);
	return S_ISREG(status->st_mode) ? nullptr
					: rs_error_corrupt("%s is not a regular file", name);
}

struct rs_error *rs_open_regular(int directory, const char *path, struct stat *status, int *ret)
{
	struct stat unwanted;
	status = status ? status : &unwanted;
	RS_TRY(check_regular(directory, path, 0, path, status));
	// The flags and the second check are for a path that is swapped in between.
	RS_AUTO_CLOSE int fd =
		openat(directory, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
	if (fd < 0)
		return rs_error_os(errno, "cannot open %s", path);
	RS_TRY(check_regular(fd, "", AT_EMPTY_PATH, path, status));
	*ret = rs_move_fd(&fd);
	return nullptr;
}

struct rs_error *rs_read_to_end(int fd, const char *name, struct rs_buf *into)
{
	for (;;) {
		char *room = rs_buf_room(into, 4 * RS_KIB);
		RS_TRY_ALLOC(room);
		ssize_t got = TEMP_FAILURE_RETRY(read(fd, room, into->capacity - into->size - 1));
		if (got < 0)
			return rs_error_os(errno, "cannot read %s", name);
		if (got == 0)
			return nullptr;
		into->size += (size_t)got;
	}
}

[[gnu::format(printf, 2, 0)]] static struct rs_error *read_path(struct rs_buf *into,
								const char *path_format,
								va_list arguments)
{
	char path[PATH_MAX];
	if (vsnprintf(path, sizeof(path), path_format, arguments) >= (int)sizeof(path))
		return rs_error_os(ENAMETOOLONG, "cannot open %s", path);
	RS_AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return rs_error_os(errno, "cannot open %s", path);
	return rs_read_to_end(fd, path, into);
}

struct rs_error *rs_read_file(struct rs_buf *into, const char *path_format, ...)
{
	va_list arguments;
	va_start(arguments, path_format);
	struct rs_error *error = read_path(into, path_format, arguments);
	va_end(arguments);
	return error;
}

bool rs_read_number(int64_t *ret, const char *path_format, ...)
{
	RS_AUTO_BUF contents = {};
	va_list arguments;
	va_start(arguments, path_format);
	RS_AUTO(rs_error) *error = read_path(&contents, path_format, arguments);
	va_end(arguments);
	const char *text = rs_buf_string(&contents);
	char *end;
	int64_t number = strtoll(text, &end, 10);
	if (error || end == text)
		return false;
	*ret = number;
	return true;
}

ssize_t rs_read_at(int fd, uint64_t offset, size_t size, void *into)
{
	size_t done = 0;
	while (done < size) {
		ssize_t got = TEMP_FAILURE_RETRY(
			pread(fd, (char *)into + done, size - done, (off_t)(offset + done)));
		if (got < 0)
			return -1;
		if (got == 0)
			break;
		done += (size_t)got;
	}
	return (ssize_t)done;
}

int rs_write_all(int fd, const void *bytes, size_t size)
{
	for (size_t done = 0; done < size;) {
		ssize_t wrote =
			TEMP_FAILURE_RETRY(write(fd, (const char *)bytes + done, size - done));
		if (wrote >= 0)
			done += (size_t)wrote;
		else if (errno == EAGAIN)
			poll(&(struct pollfd){ fd, POLLOUT }, 1, -1);
		else
			return errno;
	}
	return 0;
}

const char *rs_temporary_folder(void)
{
	const char *folder = secure_getenv("TMPDIR");
	return folder && *folder ? folder : "/var/tmp";
}

int rs_open_temporary(void)
{
	return open(rs_temporary_folder(), O_TMPFILE | O_EXCL | O_RDWR | O_CLOEXEC, 0600);
}
