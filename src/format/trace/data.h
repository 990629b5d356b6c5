// Tracing data: the container in which tracefs format texts travel.
#pragma once

#include <ringside/metadata.h>

#include "base/arena.h"
#include "base/buf.h"
#include "base/map.h"

struct rs_trace_format {
	const char *system, *name, *text;
};

struct rs_tracing_data {
	struct rs_map formats; // By tracepoint id.
	const char *strings;   // The kernel's `printk_formats`, or NULL.
	bool is_big_endian;
	uint8_t long_size;
};

// Keeps what is whole, in `arena`, even when it returns RS_ERROR_CORRUPT.
RS_MUST_USE struct rs_error *rs_tracing_data_parse(struct rs_tracing_data *data, const void *bytes,
						   size_t size, struct rs_arena *arena);
// Appends nothing if no event is a tracepoint.
void rs_tracing_data_encode(struct rs_buf *out, const struct rs_file_event *events, size_t count);
