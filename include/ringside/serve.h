/**
 * A flight recorder's history for those who watch it live: as a profile, and over HTTP.
 *
 * The server answers `/debug/pprof/profile?seconds=N` as Go programs do, and `/metrics` for
 * Prometheus. It loads libmicrohttpd when it is opened.
 */
#pragma once

#include <ringside/flight.h>
#include <ringside/profile.h>

RS_BEGIN_DECLS

/** The last `ns` of the history, as rs_profile_load() would give it from a snapshot. */
RS_API RS_MUST_USE struct rs_error *rs_flight_profile(struct rs_flight *flight, uint64_t ns,
						      const struct rs_profile_opts *opts,
						      struct rs_profile **ret);

struct rs_server;

/** The strings need only outlast rs_server_open(). */
struct rs_server_opts {
	size_t size;
	/** "PORT", which is on 127.0.0.1, "IPV4:PORT" or "[IPV6]:PORT". Port 0 takes a free one. */
	const char *address;
	/** Each request must then bear it. An address other than loopback needs one. */
	const char *token;
};

/** Takes the port. Requests wait until the start. */
RS_API RS_MUST_USE struct rs_error *rs_server_open(const struct rs_server_opts *opts,
						   struct rs_server **ret);
/** As "http://127.0.0.1:6060". The server owns it. */
RS_API const char *rs_server_url(const struct rs_server *server);
/** Call it once, after rs_flight_start(). Its threads take none of the program's signals. */
RS_API RS_MUST_USE struct rs_error *rs_server_start(struct rs_server *server,
						    struct rs_flight *flight);
/** Call it before rs_flight_finish(). Requests that still wait get the time that has passed. */
RS_API void rs_server_close(struct rs_server *server);
RS_DEFINE_AUTO(rs_server, rs_server_close)

RS_END_DECLS
