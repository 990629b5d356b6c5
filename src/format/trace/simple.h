// Prints the tracepoints whose format only lists fields, many times faster than libtraceevent.
#pragma once

#include <event-parse.h>

#include "base/buf.h"
#include "base/vec.h"

struct rs_simple_step {
	const char *text; // What comes before the field.
	size_t text_size;
	const struct tep_format_field *field; // NULL in the last step.
	char conversion;                      // 'd', 'u', 'x' or 's'.
	char padding;
	bool is_long;
	uint8_t width;
};

struct rs_simple_format {
	RS_VEC(struct rs_simple_step) steps; // Empty unless the format is simple.
};

// `format` starts zeroed, and borrows from `event`.
void rs_simple_compile(struct rs_simple_format *format, const struct tep_event *event);
// `payload` holds all of the event's fields.
void rs_simple_print(const struct rs_simple_format *format, const uint8_t *payload, size_t size,
		     struct rs_buf *out);
