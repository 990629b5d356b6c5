// The order of a table's rows.
#pragma once

#include "profile/sums/table.h"

// `order` is as in rs_table_opts.
RS_MUST_USE struct rs_error *rs_table_sort(struct rs_table_state *state, const char *order);
