// What is said of a recording's file, and not of its samples.
#pragma once

#include "reading/reading.h"

// Writes each input's header, its counts of records, or both, as a command's whole output.
RS_MUST_USE struct rs_error *describe_files(const struct reading *reading, bool headers,
					    bool counts);
// Writes each input's header before it is loaded, which gives the warnings.
RS_MUST_USE struct rs_error *write_leading_headers(struct reading *reading);

// What perf chooses a report's default keys by. It does not look into a pipe, and nor does this.
struct recorded_kinds {
	bool has_branches, has_only_tracepoints, lacks_stacks;
};

struct recorded_kinds find_recorded_kinds(const struct reading *reading);
