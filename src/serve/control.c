// A request is one packet, "snapshot REASON". Its answer is "ok PATH" or "error MESSAGE".
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <ringside/control.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include "base/buf.h"
#include "base/error.h"
#include "base/thread.h"

#define SOCKET_NAME ".control"

enum { LARGEST_PACKET = 8192, REQUEST_PATIENCE_MS = 1000, RETRY_MS = 100 };

struct rs_control {
	struct rs_flight *flight;
	int folder_fd, socket_fd;
	pthread_t thread;
	bool is_bound, runs;
};

static struct rs_error *open_socket(const char *folder, int *folder_fd, int *socket_fd,
				    struct sockaddr_un *address)
{
	*folder_fd = open(folder, O_PATH | O_DIRECTORY | O_CLOEXEC);
	if (*folder_fd < 0)
		return rs_error_with_remedy(rs_error_os(errno, "cannot open %s", folder),
					    "name the folder that `ringside flight` has as -o");
	// An address is too short for many a folder's own path.
	*address = (struct sockaddr_un){ .sun_family = AF_UNIX };
	snprintf(address->sun_path, sizeof(address->sun_path), "/proc/self/fd/%d/" SOCKET_NAME,
		 *folder_fd);
	*socket_fd = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
	return *socket_fd < 0 ? rs_error_os(errno, "cannot make a socket") : nullptr;
}

// What follows `prefix`, or NULL.
static const char *after(const char *packet, const char *prefix)
{
	size_t length = strlen(prefix);
	return strncmp(packet, prefix, length) == 0 ? packet + length : nullptr;
}

static bool send_packet(int fd, const char *word, const char *text)
{
	char packet[LARGEST_PACKET];
	snprintf(packet, sizeof(packet), "%s %s", word, text);
	// NOLINTNEXTLINE(*.StdCLibraryFunctions): without a socket, it rightly fails.
	return send(fd, packet, strlen(packet), MSG_NOSIGNAL | MSG_DONTWAIT) > 0;
}

// "" if none comes.
static void receive_packet(int fd, int timeout_ms, char packet[LARGEST_PACKET])
{
	ssize_t size = 0;
	if (TEMP_FAILURE_RETRY(poll(&(struct pollfd){ fd, POLLIN }, 1, timeout_ms)) > 0)
		size = recv(fd, packet, LARGEST_PACKET - 1, MSG_DONTWAIT);
	packet[RS_MAX(size, 0)] = '\0';
}

static void answer(void *context, const char *path, const struct rs_error *error)
{
	RS_AUTO_CLOSE int client = (int)(intptr_t)context;
	send_packet(client, error ? "error" : "ok", error ? rs_error_message(error) : path);
}

static struct rs_error *take_request(const struct rs_control *control, int client)
{
	struct ucred peer;
	socklen_t size = sizeof(peer);
	if (getsockopt(client, SOL_SOCKET, SO_PEERCRED, &peer, &size) < 0 ||
	    (peer.uid != geteuid() && peer.uid != 0))
		return rs_error_unsupported("only the recorder's own user may ask");
	char packet[LARGEST_PACKET];
	receive_packet(client, REQUEST_PATIENCE_MS, packet);
	const char *reason = after(packet, "snapshot ");
	if (!reason)
		return rs_error_invalid("the request is not \"snapshot REASON\"");
	return rs_flight_request(control->flight, reason, answer, (void *)(intptr_t)client);
}

static void *serve(void *argument)
{
	const struct rs_control *control = argument;
	for (;;) {
		int client = accept4(control->socket_fd, nullptr, nullptr, SOCK_CLOEXEC);
		if (client < 0 && errno == EINVAL) // The socket was shut down.
			return nullptr;
		if (client < 0) {
			poll(nullptr, 0, RETRY_MS);
			continue;
		}
		RS_AUTO(rs_error) *refusal = take_request(control, client);
		if (refusal)
			answer((void *)(intptr_t)client, nullptr, refusal);
	}
}

struct rs_error *rs_control_open(const char *folder, struct rs_flight *flight,
				 struct rs_control **ret)
{
	RS_AUTO(rs_control) *control = malloc(sizeof(*control));
	RS_TRY_ALLOC(control);
	*control = (struct rs_control){ .flight = flight, .folder_fd = -1, .socket_fd = -1 };
	struct sockaddr_un address;
	RS_TRY(open_socket(folder, &control->folder_fd, &control->socket_fd, &address));
	if (connect(control->socket_fd, &address, sizeof(address)) == 0)
		return rs_error_with_remedy(
			rs_error_unsupported("another flight recorder uses %s", folder),
			"stop it, or name another folder with -o");
	unlinkat(control->folder_fd, SOCKET_NAME, 0);
	// The file takes its mode from the socket.
	control->is_bound = fchmod(control->socket_fd, 0600) == 0 &&
			    bind(control->socket_fd, &address, sizeof(address)) == 0;
	if (!control->is_bound || listen(control->socket_fd, SOMAXCONN) < 0)
		return rs_error_os(errno, "cannot make a socket in %s", folder);
	RS_TRY(rs_thread_start("rs-control", serve, control, &control->thread));
	control->runs = true;
	*ret = RS_MOVE(control);
	return nullptr;
}

void rs_control_close(struct rs_control *control)
{
	if (!control)
		return;
	if (control->is_bound)
		unlinkat(control->folder_fd, SOCKET_NAME, 0);
	if (control->runs) {
		shutdown(control->socket_fd, SHUT_RDWR);
		pthread_join(control->thread, nullptr);
	}
	rs_drop_fd(&control->socket_fd);
	rs_drop_fd(&control->folder_fd);
	free(control);
}

struct rs_error *rs_control_snapshot(const char *folder, const char *reason, char **path)
{
	RS_AUTO_CLOSE int folder_fd = -1;
	RS_AUTO_CLOSE int fd = -1;
	struct sockaddr_un address;
	RS_TRY(open_socket(folder, &folder_fd, &fd, &address));
	if (connect(fd, &address, sizeof(address)) < 0) {
		const char *remedy = errno == EACCES ? "ask as the user that it runs as"
						     : "start one with `ringside flight -o FOLDER`";
		return rs_error_with_remedy(
			rs_error_os(errno, "no flight recorder answers in %s", folder), "%s",
			remedy);
	}
	char packet[LARGEST_PACKET];
	receive_packet(fd, send_packet(fd, "snapshot", reason) ? -1 : 0, packet);
	const char *written = after(packet, "ok ");
	const char *failure = after(packet, "error ");
	if (!written)
		return rs_error_new(RS_ERROR_SYSTEM, "%s",
				    failure ? failure : "the recorder ended without an answer");
	RS_TRY_ALLOC(*path = strdup(written));
	return nullptr;
}
