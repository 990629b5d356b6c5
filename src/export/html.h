// The viewer as one page. The profile needs RS_PROFILE_SAMPLES, and is best at RS_DETAIL_LINES.
#pragma once

#include "export/job.h"

RS_MUST_USE struct rs_error *rs_export_html(const struct rs_export_job *job);
