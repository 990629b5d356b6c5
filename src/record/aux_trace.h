// Hardware traces: their way through a backlog, and the records that perf needs to decode them.
#pragma once

#include <ringside/aux.h>
#include <ringside/writer.h>

#include "base/buf.h"
#include "record/plan.h"

// Refuses a trace that could not be described to its decoder.
RS_MUST_USE struct rs_error *rs_aux_trace_check(const struct rs_plan *plan);
// Appends the records that go before the trace: TIME_CONV, ID_INDEX and AUXTRACE_INFO.
RS_MUST_USE struct rs_error *rs_aux_trace_describe(const struct rs_plan *plan,
						   const struct rs_ring_set *rings,
						   struct rs_buf *into);
// The last of those, for a PMU that rs_aux_trace_check() accepts.
void rs_aux_trace_info(const char *pmu, uint32_t type, const struct rs_ring_slot *slot,
		       const struct perf_event_mmap_page *control, struct rs_buf *into);

// Moves what the ring's AUX area holds to `chunks`.
void rs_aux_trace_copy(struct rs_ring *ring, struct rs_buf *chunks);
void rs_aux_trace_add(const struct rs_ring_slot *slot, const struct rs_aux_chunk *chunk,
		      struct rs_buf *chunks);
// Lends the chunk at *at, which starts as 0, and moves on. False at the end.
bool rs_aux_trace_next(const struct rs_buf *chunks, size_t *at, struct rs_aux_data *ret);
