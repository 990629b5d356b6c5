// A flame graph as one SVG file: differential if the job has a baseline.
#pragma once

#include "export/job.h"

RS_MUST_USE struct rs_error *rs_export_svg(const struct rs_export_job *job);
