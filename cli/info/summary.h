// What `info` says of a recording that has been read to its end.
#pragma once

#include <ringside/describe.h>

struct summary {
	const struct rs_reader *reader;
	struct rs_file_totals totals;
};

void summary_write_text(const struct summary *summary, FILE *out);
void summary_write_json(const struct summary *summary, FILE *out);
