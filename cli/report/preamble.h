// What `report` says about a file itself: --header and --stats.
#pragma once

#include "reading/reading.h"

// `will_reread` refuses a pipe, which the profile could not then be loaded from.
RS_MUST_USE struct rs_error *write_headers(const struct reading *reading, bool will_reread);
RS_MUST_USE struct rs_error *write_record_counts(const struct reading *reading);
