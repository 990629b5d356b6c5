// Recordings that arrive through a pipe.
#pragma once

#include "reading/reading.h"

bool is_stream(const char *path);
// With no -i, turns to standard input if a recording is being piped into it, as perf does.
void streams_detect(struct reading *reading);
// Saves each piped input to an unnamed file and reads that in its place, so that it can be read
// twice. The files last until the program ends.
RS_MUST_USE struct rs_error *streams_keep(struct reading *reading);
