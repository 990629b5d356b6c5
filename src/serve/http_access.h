// Where the server listens, and whom it answers.
#pragma once

#include <netinet/in.h>

#include "base/common.h"

struct rs_http_access {
	union {
		struct sockaddr any;
		struct sockaddr_in v4;
		struct sockaddr_in6 v6;
	} address;
	char *token; // Or NULL.
	char url[sizeof("http://[]:65535") + INET6_ADDRSTRLEN];
};

// Checks the arguments, which are those of rs_server_opts, and opens nothing.
RS_MUST_USE struct rs_error *rs_http_access_init(struct rs_http_access *access, const char *address,
						 const char *token);
RS_MUST_USE struct rs_error *rs_http_listen(struct rs_http_access *access, int *ret);
// Each takes the value of a request's header, or NULL if it has none.
bool rs_http_allows_host(const struct rs_http_access *access, const char *host);
bool rs_http_allows_bearer(const struct rs_http_access *access, const char *authorization);
void rs_http_access_free(struct rs_http_access *access);
