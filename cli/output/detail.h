#pragma once

#include <ringside/export.h>

#include "reading/reading.h"

// With --no-inline an export reads no debug information, unless its source text needs the lines.
static inline enum rs_detail export_detail(const struct reading *reading,
					   const struct rs_export_info *format, bool has_source)
{
	return reading->no_inline && !has_source ? RS_DETAIL_FUNCTIONS : format->detail;
}
