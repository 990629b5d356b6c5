// Undoes what probes did to a sample's registers and stack, so that it can be unwound.
//
// A return probe replaces the return address on the stack, which would cut every stack inside the
// very function that is slow. And on the way in and out, the thread runs in a page of the kernel's
// making, which has no unwind table.
#pragma once

#include <ringside/process.h>

#include "record/flight/entry_log.h"

// The sample's stack bytes and registers must be writable. It knows x86-64 alone.
void rs_mend_sample(const struct rs_entry_log *log, struct rs_process_view *view,
		    struct rs_sample *sample);
