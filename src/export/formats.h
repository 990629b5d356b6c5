// The writers that export.c dispatches to, besides those in svg.h and html.h.
#pragma once

#include "export/job.h"

RS_MUST_USE struct rs_error *rs_export_folded(const struct rs_export_job *job);
RS_MUST_USE struct rs_error *rs_export_pprof(const struct rs_export_job *job);
RS_MUST_USE struct rs_error *rs_export_firefox(const struct rs_export_job *job);
RS_MUST_USE struct rs_error *rs_export_speedscope(const struct rs_export_job *job);
RS_MUST_USE struct rs_error *rs_export_perfetto(const struct rs_export_job *job);
