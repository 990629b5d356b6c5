// The HTTP server. Each connection has a thread, in which a request for a profile waits its time.
#include <errno.h>
#include <inttypes.h>
#include <microhttpd.h>
#include <poll.h>
#include <ringside/text.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>

#include "base/dynlib.h"
#include "base/error.h"
#include "base/opts.h"
#include "base/thread.h"
#include "serve/http_access.h"
#include "serve/http_pages.h"

// clang-format off
#define MICROHTTPD_CALLS(X) \
	X(MHD_start_daemon) X(MHD_stop_daemon) X(MHD_lookup_connection_value) \
	X(MHD_get_connection_info) X(MHD_create_response_from_buffer) X(MHD_add_response_header) \
	X(MHD_queue_response) X(MHD_destroy_response)
// clang-format on
#define PROFILE_PATH "/debug/pprof/profile"
#define PLAIN_TEXT "text/plain; charset=utf-8"

enum {
	MOST_CONNECTIONS = 64,
	MOST_CONNECTIONS_OF_A_PEER = 16,
	MOST_PROFILES_AT_ONCE = 4,
	DEFAULT_SECONDS = 30,
	MOST_SECONDS = 600,
	IDLE_SECONDS = 10,
	FAREWELL_SECONDS = 5,
};

struct rs_server {
	struct {
		MICROHTTPD_CALLS(RS_DYNLIB_FIELD)
	} calls;
	struct rs_http_access access;
	struct rs_http_counts counts;
	struct rs_flight *flight;
	struct MHD_Daemon *daemon;
	uint64_t started_ns;
	int listen_fd;  // Until the daemon has it.
	int closing_fd; // Becomes readable, and stays so.
	pthread_mutex_t lock;
	pthread_cond_t profile_sent;
	unsigned open_profiles; // From the request until its answer has been sent.
};

struct exchange {
	struct rs_server *server;
	struct MHD_Connection *connection;
	unsigned status;
	const char *type;
	FILE *body;
	bool is_open_profile;
};

static const char *look_up(const struct exchange *exchange, enum MHD_ValueKind kind,
			   const char *name)
{
	return exchange->server->calls.MHD_lookup_connection_value(exchange->connection, kind,
								   name);
}

static struct rs_error *refuse(struct exchange *exchange, unsigned status, const char *why)
{
	exchange->status = status;
	return rs_error_unsupported("%s", why);
}

static struct rs_error *parse_seconds(const struct exchange *exchange, const char *text,
				      uint64_t *ret)
{
	struct rs_flight_figures figures = { .size = sizeof(figures) };
	rs_flight_figures(exchange->server->flight, &figures);
	uint64_t most_ns = RS_MIN(figures.last_ns, MOST_SECONDS * RS_NS_PER_S);
	if (!text) {
		*ret = RS_MIN(DEFAULT_SECONDS * RS_NS_PER_S, most_ns);
		return nullptr;
	}
	uint64_t seconds = 0;
	RS_AUTO(rs_error) *no_number = rs_parse_count(text, &seconds);
	if (no_number || !seconds || seconds > most_ns / RS_NS_PER_S)
		return rs_error_invalid("seconds must be a whole number from 1 to %" PRIu64
					" (the recorder's --last, and at most %d)",
					most_ns / RS_NS_PER_S, MOST_SECONDS);
	*ret = seconds * RS_NS_PER_S;
	return nullptr;
}

static bool open_profile(struct rs_server *server)
{
	RS_LOCKED(&server->lock);
	bool has_room = server->open_profiles < MOST_PROFILES_AT_ONCE;
	server->open_profiles += has_room;
	return has_room;
}

static void on_completed(void *context, struct MHD_Connection *connection, void **is_open_profile,
			 enum MHD_RequestTerminationCode why)
{
	(void)connection, (void)why;
	struct rs_server *server = context;
	RS_LOCKED(&server->lock);
	server->open_profiles -= RS_MOVE(*is_open_profile) != nullptr;
	pthread_cond_signal(&server->profile_sent);
}

// Lets *ns pass. If the server closes first, *ns becomes the time that has.
static struct rs_error *let_pass(struct exchange *exchange, uint64_t *ns)
{
	const struct rs_server *server = exchange->server;
	const union MHD_ConnectionInfo *client = server->calls.MHD_get_connection_info(
		exchange->connection, MHD_CONNECTION_INFO_CONNECTION_FD);
	struct pollfd ends[] = { { client->connect_fd, POLLRDHUP },
				 { server->closing_fd, POLLIN } };
	uint64_t began = rs_clock_ns(CLOCK_MONOTONIC);
	if (TEMP_FAILURE_RETRY(poll(ends, RS_COUNT_OF(ends), (int)(*ns / RS_NS_PER_MS))) < 0)
		return rs_error_os(errno, "cannot wait");
	if (ends[0].revents)
		return rs_error_invalid("the client hung up");
	if (ends[1].revents)
		*ns = rs_clock_ns(CLOCK_MONOTONIC) - began;
	return nullptr;
}

static struct rs_error *serve_profile(struct exchange *exchange)
{
	struct rs_server *server = exchange->server;
	const char *next = look_up(exchange, MHD_GET_ARGUMENT_KIND, "seconds");
	const char *last = look_up(exchange, MHD_GET_ARGUMENT_KIND, "last");
	const char *lines = look_up(exchange, MHD_GET_ARGUMENT_KIND, "lines");
	if (next && last)
		return rs_error_invalid("ask for the next seconds or the last, not both");
	if (lines && strcmp(lines, "0") != 0 && strcmp(lines, "1") != 0)
		return rs_error_invalid("lines must be 0 or 1");
	uint64_t ns = 0;
	RS_TRY(parse_seconds(exchange, last ? last : next, &ns));
	exchange->is_open_profile = open_profile(server);
	if (!exchange->is_open_profile)
		return refuse(exchange, MHD_HTTP_TOO_MANY_REQUESTS,
			      "too many profiles are being taken; try again later");
	uint64_t age = rs_clock_ns(CLOCK_MONOTONIC) - server->started_ns;
	if (last)
		ns = RS_MIN(ns, age);
	else
		RS_TRY(let_pass(exchange, &ns));
	enum rs_detail detail = lines && *lines == '0' ? RS_DETAIL_FUNCTIONS : RS_DETAIL_LINES;
	RS_TRY(rs_http_write_profile(server->flight, ns, detail, exchange->body));
	exchange->type = "application/octet-stream";
	server->counts.profiles++;
	return nullptr;
}

static struct rs_error *route(struct exchange *exchange, const char *method, const char *path)
{
	const struct rs_server *server = exchange->server;
	if (!rs_http_allows_host(&server->access, look_up(exchange, MHD_HEADER_KIND, "Host")))
		return refuse(exchange, MHD_HTTP_FORBIDDEN,
			      "on loopback, the Host must be localhost or a loopback address");
	if (!rs_http_allows_bearer(&server->access,
				   look_up(exchange, MHD_HEADER_KIND, "Authorization")))
		return refuse(exchange, MHD_HTTP_UNAUTHORIZED,
			      "send the header `Authorization: Bearer TOKEN`");
	if (strcmp(method, "GET") != 0)
		return refuse(exchange, MHD_HTTP_METHOD_NOT_ALLOWED, "only GET is served");
	if (strcmp(path, PROFILE_PATH) == 0)
		return serve_profile(exchange);
	if (strcmp(path, "/metrics") != 0)
		return refuse(exchange, MHD_HTTP_NOT_FOUND,
			      "ringside serves " PROFILE_PATH "?seconds=N and /metrics");
	exchange->type = PLAIN_TEXT "; version=0.0.4";
	return rs_http_write_metrics(server->flight, &server->counts, exchange->body);
}

static enum MHD_Result respond(const struct exchange *exchange, char *body, size_t size)
{
	const struct rs_server *server = exchange->server;
	const char *const headers[][2] = {
		{ "Content-Type", exchange->type },
		{ "X-Content-Type-Options", "nosniff" },
		{ "Cache-Control", "no-store" },
		{ "Allow", "GET" },
		{ "X-Go-Pprof", "1" }, // With this, `go tool pprof` shows an error's text.
		{ "WWW-Authenticate",
		  exchange->status == MHD_HTTP_UNAUTHORIZED ? "Bearer" : nullptr },
	};
	struct MHD_Response *response =
		server->calls.MHD_create_response_from_buffer(size, body, MHD_RESPMEM_MUST_COPY);
	if (!response)
		return MHD_NO;
	enum MHD_Result result = MHD_YES;
	for (size_t i = 0; i < RS_COUNT_OF(headers) && result == MHD_YES; i++)
		if (headers[i][1])
			result = server->calls.MHD_add_response_header(response, headers[i][0],
								       headers[i][1]);
	if (result == MHD_YES)
		result = server->calls.MHD_queue_response(exchange->connection, exchange->status,
							  response);
	server->calls.MHD_destroy_response(response);
	return result;
}

static void explain(struct exchange *exchange, const struct rs_error *error)
{
	if (exchange->status == MHD_HTTP_OK)
		exchange->status = rs_error_kind(error) == RS_ERROR_INVALID
					   ? MHD_HTTP_BAD_REQUEST
					   : MHD_HTTP_INTERNAL_SERVER_ERROR;
	exchange->type = PLAIN_TEXT;
	exchange->server->counts.refusals++;
	fseek(exchange->body, 0, SEEK_SET);
	rs_text_write(exchange->body, RS_SYNTAX_PLAIN, rs_error_message(error));
	fputc('\n', exchange->body);
}

// Answering at the first call, before any body, also makes the library close the connection.
static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
				  const char *method, const char *version, const char *upload,
				  size_t *upload_size, void **is_open_profile)
{
	(void)version, (void)upload, (void)upload_size;
	RS_AUTO_FREE char *body = nullptr;
	size_t size = 0;
	struct exchange exchange = { server, connection, MHD_HTTP_OK,
				     .body = open_memstream(&body, &size) };
	if (!exchange.body)
		return MHD_NO;
	RS_AUTO(rs_error) *error = route(&exchange, method, path);
	*is_open_profile = exchange.is_open_profile ? server : nullptr;
	if (error)
		explain(&exchange, error);
	bool failed = ferror(exchange.body);
	return fclose(exchange.body) != 0 || failed ? MHD_NO : respond(&exchange, body, size);
}

struct rs_error *rs_server_open(const struct rs_server_opts *given, struct rs_server **ret)
{
	struct rs_server_opts opts;
	RS_TRY(rs_opts_import(&opts, given));
	RS_AUTO(rs_server) *server = malloc(sizeof(*server));
	RS_TRY_ALLOC(server);
	*server = (struct rs_server){ .listen_fd = -1,
				      .closing_fd = eventfd(0, EFD_CLOEXEC),
				      .lock = PTHREAD_MUTEX_INITIALIZER,
				      .profile_sent = PTHREAD_COND_INITIALIZER };
	if (server->closing_fd < 0)
		return rs_error_os(errno, "cannot make an eventfd");
	RS_TRY(rs_http_access_init(&server->access, opts.address ? opts.address : "0", opts.token));
	RS_TRY(rs_dynlib_load("libmicrohttpd.so.12", "libmicrohttpd12",
			      RS_DYNLIB_NAMES(MICROHTTPD_CALLS), &server->calls));
	RS_TRY(rs_http_listen(&server->access, &server->listen_fd));
	*ret = RS_MOVE(server);
	return nullptr;
}

const char *rs_server_url(const struct rs_server *server)
{
	return server->access.url;
}

static void *start_daemon(void *argument)
{
	struct rs_server *server = argument;
	// clang-format off
	server->daemon = server->calls.MHD_start_daemon(
		MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC,
		0, nullptr, nullptr, on_request, server,
		MHD_OPTION_LISTEN_SOCKET, rs_move_fd(&server->listen_fd),
		MHD_OPTION_NOTIFY_COMPLETED, on_completed, server,
		MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
		MHD_OPTION_PER_IP_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS_OF_A_PEER,
		MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
		MHD_OPTION_END);
	// clang-format on
	return nullptr;
}

struct rs_error *rs_server_start(struct rs_server *server, struct rs_flight *flight)
{
	if (server->flight)
		return rs_error_invalid("the server was started before");
	server->flight = flight;
	server->started_ns = rs_clock_ns(CLOCK_MONOTONIC);
	// The daemon's threads inherit this one's blocked signals.
	pthread_t starter;
	RS_TRY(rs_thread_start("rs-http", start_daemon, server, &starter));
	pthread_join(starter, nullptr);
	return server->daemon ? nullptr
			      : rs_error_new(RS_ERROR_SYSTEM, "libmicrohttpd did not start");
}

// Stopping the daemon cuts every connection, so profiles get a while to be sent.
static void await_profiles(struct rs_server *server)
{
	struct timespec deadline;
	clock_gettime(CLOCK_MONOTONIC, &deadline);
	deadline.tv_sec += FAREWELL_SECONDS;
	RS_LOCKED(&server->lock);
	while (server->open_profiles && pthread_cond_clockwait(&server->profile_sent, &server->lock,
							       CLOCK_MONOTONIC, &deadline) == 0)
		continue;
}

void rs_server_close(struct rs_server *server)
{
	if (!server)
		return;
	if (server->daemon) {
		eventfd_write(server->closing_fd, 1);
		await_profiles(server);
		server->calls.MHD_stop_daemon(server->daemon);
	}
	rs_drop_fd(&server->listen_fd);
	rs_drop_fd(&server->closing_fd);
	rs_http_access_free(&server->access);
	free(server);
}
