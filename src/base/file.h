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

// Reads up to `size` bytes, fewer only at the end of the file. -1 and errno on failure.
ssize_t rs_read_at(int fd, uint64_t offset, size_t size, void *into);
// Returns 0, or the errno value that stopped it. It waits for a descriptor that does not block.
RS_MUST_USE int rs_write_all(int fd, const void *bytes, size_t size);

// $TMPDIR, or else /var/tmp: /tmp is often in memory.
const char *rs_temporary_folder(void);
// A new file there that has no name. -1 and errno on failure.
int rs_open_temporary(void);
