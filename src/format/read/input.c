#include "format/read/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>

#include "base/error.h"
#include "base/file.h"

constexpr uint64_t READ_SIZE = 256 * RS_KIB;

static struct rs_error *cannot_read(const char *name)
{
	return rs_error_os(errno, "cannot read %s", name);
}

static struct rs_error *keep_fd(struct rs_input *input, int fd)
{
	input->fd = fcntl(fd, F_DUPFD_CLOEXEC, 0);
	input->has_fd = input->fd >= 0;
	return input->has_fd ? nullptr : cannot_read(input->name);
}

struct rs_error *rs_input_open_range(struct rs_input *input, int fd, const char *name,
				     uint64_t start, uint64_t limit, bool guarded)
{
	*input = (struct rs_input){ .name = name, .start = RS_MIN(start, limit), .limit = limit };
	if (input->start < limit) {
		RS_TRY(rs_mapping_open(&input->mapping, fd, limit, guarded));
		if (!input->mapping.bytes)
			RS_TRY(keep_fd(input, fd));
	}
	rs_input_rewind(input);
	return nullptr;
}

struct rs_error *rs_input_open_pipe(struct rs_input *input, int fd, const char *name)
{
	*input = (struct rs_input){
		.name = name, .limit = UINT64_MAX, .is_pipe = true, .keeps_all = true
	};
	fcntl(fd, F_SETPIPE_SZ, RS_MIB); // Fewer wake-ups, where it is allowed.
	return keep_fd(input, fd);
}

void rs_input_close(struct rs_input *input)
{
	rs_mapping_close(&input->mapping);
	rs_buf_free(&input->buffer);
	if (input->has_fd)
		close(input->fd);
	*input = (struct rs_input){};
}

void rs_input_rewind(struct rs_input *input)
{
	if (input->mapping.bytes) {
		rs_mapping_rewind(&input->mapping);
		input->at = input->mapping.bytes + input->start;
		input->end = input->mapping.bytes + input->limit;
		input->end_offset = input->limit;
	} else if (input->is_pipe) {
		input->at = (const uint8_t *)input->buffer.bytes + input->start;
	} else {
		input->at = input->end;
		input->end_offset = input->start;
	}
}

static ssize_t read_some(struct rs_input *input, void *into, size_t size)
{
	for (;;) {
		ssize_t got = input->is_pipe ? read(input->fd, into, size)
					     : pread(input->fd, into, size, input->end_offset);
		if (got >= 0 || (errno != EINTR && errno != EAGAIN))
			return got;
		poll(&(struct pollfd){ input->fd, POLLIN }, 1, -1);
	}
}

static struct rs_error *read_more(struct rs_input *input)
{
	struct rs_buf *buffer = &input->buffer;
	size_t left = rs_input_left(input);
	if (!input->keeps_all && buffer->size > left) {
		memmove(buffer->bytes, input->at, left);
		buffer->size = left;
	}
	char *room = rs_buf_room(buffer, READ_SIZE);
	RS_TRY_ALLOC(room);
	ssize_t got = read_some(input, room, RS_MIN(READ_SIZE, input->limit - input->end_offset));
	input->at = (const uint8_t *)room - left;
	input->end = (const uint8_t *)room + RS_MAX(got, 0);
	if (got < 0)
		return cannot_read(input->name);
	buffer->size += got;
	input->end_offset += got;
	if (!got)
		input->limit = input->end_offset;
	return nullptr;
}

struct rs_error *rs_input_want(struct rs_input *input, uint64_t size)
{
	while (rs_input_left(input) < size && input->end_offset < input->limit)
		RS_TRY(read_more(input));
	return nullptr;
}

struct rs_error *rs_input_skip(struct rs_input *input, uint64_t *size)
{
	while (*size) {
		RS_TRY(rs_input_want(input, 1));
		size_t step = RS_MIN(*size, rs_input_left(input));
		if (!step)
			break;
		input->at += step;
		*size -= step;
	}
	return nullptr;
}

struct rs_error *rs_read_exactly(int fd, const char *name, uint64_t offset, void *into, size_t size)
{
	ssize_t got = rs_read_at(fd, offset, size, into);
	if (got < 0)
		return cannot_read(name);
	return (size_t)got < size ? rs_error_corrupt("%s shrank while it was being read", name)
				  : nullptr;
}
