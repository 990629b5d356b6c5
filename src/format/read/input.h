// A range of a file or the whole of a pipe, seen through a window: the mapping, or else a buffer.
#pragma once

#include "base/buf.h"
#include "format/read/mapping.h"

struct rs_input {
	const uint8_t *at, *end; // The unread bytes at hand.
	uint64_t start, limit;   // Offsets.
	const char *name;
	struct rs_mapping mapping;

	bool has_fd, is_pipe;
	bool keeps_all; // So that a pipe can be rewound, while its preamble is read.
	int fd;
	uint64_t end_offset; // Of `end`.
	struct rs_buf buffer;
};

// Neither takes the descriptor over. `name` is borrowed.
RS_MUST_USE struct rs_error *rs_input_open_range(struct rs_input *input, int fd, const char *name,
						 uint64_t start, uint64_t limit, bool guarded);
RS_MUST_USE struct rs_error *rs_input_open_pipe(struct rs_input *input, int fd, const char *name);
void rs_input_close(struct rs_input *input);

// Brings at least `size` bytes to hand, unless the input ends first. It may move the window.
RS_MUST_USE struct rs_error *rs_input_want(struct rs_input *input, uint64_t size);
// Lowers *size by as much as could be passed over.
RS_MUST_USE struct rs_error *rs_input_skip(struct rs_input *input, uint64_t *size);
void rs_input_rewind(struct rs_input *input);

static inline size_t rs_input_left(const struct rs_input *input)
{
	return input->end - input->at;
}

static inline uint64_t rs_input_offset(const struct rs_input *input)
{
	return input->end_offset - rs_input_left(input);
}

// Reads exactly `size` bytes. A file that ends first gives RS_ERROR_CORRUPT.
RS_MUST_USE struct rs_error *rs_read_exactly(int fd, const char *name, uint64_t offset, void *into,
					     size_t size);
