// All of the page's data but stacks and samples. web/page/recording.js reads it in the same order.
#pragma once

#include "base/buf.h"
#include "export/html/tracks.h"
#include "export/job.h"

// Appends varints to `numbers`, and lines to `texts`.
RS_MUST_USE struct rs_error *rs_page_tables(const struct rs_export_job *job,
					    const struct rs_tracks *tracks, struct rs_buf *numbers,
					    struct rs_buf *texts);
