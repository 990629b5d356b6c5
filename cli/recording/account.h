// The closing account: what a recording holds, and a remedy for each thing that it lacks.
#pragma once

#include <ringside/flight.h>

// `output` is NULL if the samples went to several files.
void account_print(const struct rs_recorder_account *account, const char *output);
// `has_probes` if return probes timed calls.
void account_print_flight(const struct rs_recorder_account *account,
			  const struct rs_flight_figures *figures, bool has_probes);
