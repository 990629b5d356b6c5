// The value of `report -g`: words and numbers in any order, as in "folded,0.5,callee,count".
#pragma once

#include <ringside/report.h>

// Changes `graph` as `text` says. *has_order is set if it names an order.
RS_MUST_USE struct rs_error *parse_graph_option(const char *text, struct rs_graph_opts *graph,
						bool *has_order);
