// Reads one recording on many threads, in bounded memory.
//
// The threads are all alike. One that needs work takes the source's lock and reads chunks, applying
// their tracking records, until the address spaces are final for some chunk's times. It then lets
// go of the lock and visits that chunk, so reading overlaps the others' work with no queue between.
#pragma once

#include "profile/pipeline/worker.h"

// How many workers this recording can keep busy.
size_t rs_pipeline_width(const struct rs_recording *input);

// Shows `consumer` every sample that passes the filters on events, times, ids and CPUs, and then
// finishes the input. `states` is an array with an item of `state_size` for each worker.
RS_MUST_USE struct rs_error *rs_pipeline_run(struct rs_recording *input,
					     const struct rs_consumer *consumer, void *states,
					     size_t state_size);
