// Numbers the distinct texts of the tracepoint payloads that one worker meets.
#pragma once

#include <ringside/describe.h>

#include "base/buf.h"
#include "profile/pipeline/worker.h"

struct rs_payloads {
	struct rs_intern texts;
	uint32_t last; // The text of the sample last noted.

	struct rs_trace_printer *printer;
	struct rs_buf last_raw;
	uint32_t last_event;
};

// Sets `last` for the worker's sample.
RS_MUST_USE struct rs_error *rs_payloads_note(struct rs_payloads *payloads,
					      struct rs_worker *worker,
					      const struct rs_sample *sample);
// Keeps the texts alone, which outlive the recording.
void rs_payloads_seal(struct rs_payloads *payloads);
void rs_payloads_free(struct rs_payloads *payloads);
