// Whole reads and writes, and opening paths that came from untrusted input.
#pragma once

#include <sys/stat.h>

#include "base/buf.h"

// Opens a regular file to read, relative to `directory` (or AT_FDCWD). A FIFO or a device is
// refused without being opened, since opening one can block or have effects. `status` may be NULL.
RS_MUST_USE struct rs_error *rs_open_regular(int directory, const char *path, struct stat *status,
					     int *ret);

// Appends what is left of `fd`, up to its end. `name` is for messages.
RS_MUST_USE struct rs_error *rs_read_to_end(int fd, const char *name, struct rs_buf *into);
// Appends a file of /proc, /sys or the like, whose size is not known beforehand.
RS_MUST_USE struct rs_error *rs_read_file(struct rs_buf *into, const char *path_format, ...)
	RS_PRINTF(2);
// The number that such a file starts with; false if it cannot be read.
RS_MUST_USE bool rs_read_number(int64_t *ret, const char *path_format, ...) RS_PRINTF(2);

// Returns 0, or the errno value that stopped it.
RS_MUST_USE int rs_write_all(int fd, const void *bytes, size_t size);
