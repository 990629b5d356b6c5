// A tracepoint's format text, then a NUL and a payload, as far as the text that `script` prints.
#include <ringside/describe.h>

#include "format/read/state.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	RS_AUTO_FREE char *text = fuzz_text(bytes, size);
	struct rs_file_event event = { .trace_system = size % 4 ? "some" : "ftrace",
				       .trace_format = text };
	struct rs_reader reader = { .events = { &event, 1 }, .tracing.long_size = 8 };
	size_t start = RS_MIN(strlen(text) + 1, size);
	struct rs_sample sample = { .raw = bytes + start, .raw_size = RS_MIN(size - start, 4096) };
	RS_AUTO(rs_trace_printer) *printer = nullptr;
	const char *line;
	if (fuzz_ok(rs_trace_printer_open(&reader, nullptr, nullptr, &printer)) &&
	    fuzz_ok(rs_trace_print(printer, &sample, &line)))
		fuzz_touch(line);
	return 0;
}
