// The lines of a source file that debug information names.
#pragma once

#include "base/buf.h"
#include "base/vec.h"

struct rs_source_text {
	struct rs_buf bytes;
	RS_VEC(const char *) lines; // Line 1 is first. Tabs are spaces, and line ends are gone.
	bool is_newer;              // Than its binary, so its lines may have moved.
};

// Fills a zeroed text, which needs rs_source_text_free() even after a failure.
RS_MUST_USE struct rs_error *rs_source_text_read(struct rs_source_text *text, const char *path,
						 const char *binary_path);
void rs_source_text_free(struct rs_source_text *text);
