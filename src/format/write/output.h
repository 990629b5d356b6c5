// The file or pipe under a writer. It only ever ends in a whole record.
#pragma once

#include <stdatomic.h>
#include <sys/uio.h>

#include "base/thread.h"

struct rs_output {
	char *name;
	int fd; // -1 until a regular file is created.
	bool owns_fd;
	bool can_seal; // It is a file that starts with our first byte, and can be overwritten.
	pthread_mutex_t lock;
	_Atomic uint64_t size;
	int failure; // The errno value of the write that failed.
};

RS_MUST_USE struct rs_error *rs_output_open(struct rs_output *output, const char *path);
RS_MUST_USE struct rs_error *rs_output_adopt(struct rs_output *output, int fd, const char *name);
// Moves an earlier file aside and makes the new one, if that is still to do.
RS_MUST_USE struct rs_error *rs_output_create(struct rs_output *output);
void rs_output_close(struct rs_output *output);

// Appends whole records. If that fails, those that fitted stay.
RS_MUST_USE struct rs_error *rs_output_records(struct rs_output *output, const void *records,
					       size_t size);
// Appends all the pieces or none. `offset`, which may be NULL, is set to where they start.
RS_MUST_USE struct rs_error *rs_output_whole(struct rs_output *output, const struct iovec *pieces,
					     size_t count, uint64_t *offset);
RS_MUST_USE struct rs_error *rs_output_overwrite_start(struct rs_output *output, const void *bytes,
						       size_t size);
