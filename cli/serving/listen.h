// `flight --listen`: its options, and the token.
#pragma once

#include <ringside/serve.h>

#include "command.h"

struct listen_settings {
	const char *address, *token_file;
};

extern const struct option_spec listen_options[];

// Without --listen, *ret stays NULL. It takes the token out of the environment, so call it before
// any thread or child starts.
RS_MUST_USE struct rs_error *listen_open(const struct listen_settings *settings,
					 struct rs_server **ret);
