// What the server's pages hold.
#pragma once

#include <ringside/serve.h>
#include <stdio.h>

// The last `ns` of the history, as pprof.
RS_MUST_USE struct rs_error *rs_http_write_profile(struct rs_flight *flight, uint64_t ns,
						   enum rs_detail detail, FILE *out);

struct rs_http_counts {
	_Atomic uint64_t profiles, refusals;
};

// Prometheus's text format.
RS_MUST_USE struct rs_error *rs_http_write_metrics(struct rs_flight *flight,
						   const struct rs_http_counts *counts, FILE *out);
