#include "serve/http_access.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"

#define DIGITS "0123456789"

enum { SHORTEST_TOKEN = 16, LONGEST_TOKEN = 4096 };

// Where the colon before a closing port is, or NULL.
static const char *find_port(const char *text)
{
	const char *colon = strrchr(text, ':');
	return colon && !colon[1 + strspn(colon + 1, DIGITS)] ? colon : nullptr;
}

// Names are not looked up: what one stands for can change between the check and the use.
static bool parse_host(const char *text, size_t length, struct rs_http_access *ret)
{
	bool is_v6 = length > 2 && text[0] == '[' && text[length - 1] == ']';
	char host[INET6_ADDRSTRLEN + 2];
	if (length >= sizeof(host))
		return false;
	snprintf(host, sizeof(host), "%.*s", (int)length - 2 * is_v6, text + is_v6);
	ret->address.any.sa_family = is_v6 ? AF_INET6 : AF_INET;
	if (is_v6)
		return inet_pton(AF_INET6, host, &ret->address.v6.sin6_addr) == 1;
	return inet_pton(AF_INET, strcasecmp(host, "localhost") == 0 ? "127.0.0.1" : host,
			 &ret->address.v4.sin_addr) == 1;
}

static bool is_loopback(const struct rs_http_access *access)
{
	if (access->address.any.sa_family == AF_INET6)
		return IN6_IS_ADDR_LOOPBACK(&access->address.v6.sin6_addr);
	return ntohl(access->address.v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
}

static bool parse_address(const char *text, struct rs_http_access *ret)
{
	const char *colon = find_port(text);
	const char *port = colon ? colon + 1 : text;
	unsigned long number = strtoul(port, nullptr, 10);
	if (!*port || port[strspn(port, DIGITS)] || number > UINT16_MAX)
		return false;
	ret->address.v4.sin_port = htons((uint16_t)number); // Both families have it there.
	return colon ? parse_host(text, (size_t)(colon - text), ret)
		     : parse_host("localhost", strlen("localhost"), ret);
}

static bool is_sound_token(const char *token)
{
	size_t length = 0;
	while (token[length] > ' ' && token[length] <= '~')
		length++;
	return !token[length] && length >= SHORTEST_TOKEN && length <= LONGEST_TOKEN;
}

struct rs_error *rs_http_access_init(struct rs_http_access *access, const char *address,
				     const char *token)
{
	if (!parse_address(address, access))
		return rs_error_with_remedy(
			rs_error_invalid("'%s' is not an address to listen on", address),
			"give one such as 6060, 10.0.0.5:6060 or [::1]:6060");
	if (!token && !is_loopback(access))
		return rs_error_with_remedy(
			rs_error_invalid("other machines could reach %s, so it needs a token",
					 address),
			"name a file that holds one with --token-file, or set RINGSIDE_TOKEN");
	if (token && !is_sound_token(token))
		return rs_error_with_remedy(
			rs_error_invalid("a token is one word of %d to %d ASCII characters",
					 SHORTEST_TOKEN, LONGEST_TOKEN),
			"make one with: head -c 24 /dev/urandom | base64");
	if (token)
		RS_TRY_ALLOC(access->token = strdup(token));
	return nullptr;
}

static void write_url(struct rs_http_access *access)
{
	bool is_v6 = access->address.any.sa_family == AF_INET6;
	const void *bytes =
		is_v6 ? (const void *)&access->address.v6.sin6_addr : &access->address.v4.sin_addr;
	char host[INET6_ADDRSTRLEN];
	inet_ntop(access->address.any.sa_family, bytes, host, sizeof(host));
	snprintf(access->url, sizeof(access->url), is_v6 ? "http://[%s]:%u" : "http://%s:%u", host,
		 ntohs(access->address.v4.sin_port));
}

struct rs_error *rs_http_listen(struct rs_http_access *access, int *ret)
{
	struct sockaddr *address = &access->address.any;
	socklen_t size = sizeof(access->address);
	write_url(access);
	RS_AUTO_CLOSE int fd =
		socket(address->sa_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
	if (fd < 0 || setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int)) < 0 ||
	    bind(fd, address, size) < 0 || listen(fd, SOMAXCONN) < 0 ||
	    getsockname(fd, address, &size) < 0)
		return rs_error_with_remedy(rs_error_os(errno, "cannot listen on %s", access->url),
					    "choose another port or address");
	write_url(access);
	*ret = rs_move_fd(&fd);
	return nullptr;
}

// A web page can point its own name at 127.0.0.1 and then read from here, but not hide that name.
bool rs_http_allows_host(const struct rs_http_access *access, const char *host)
{
	if (!host || !is_loopback(access))
		return true;
	const char *colon = find_port(host);
	struct rs_http_access named = {};
	return parse_host(host, colon ? (size_t)(colon - host) : strlen(host), &named) &&
	       is_loopback(&named);
}

bool rs_http_allows_bearer(const struct rs_http_access *access, const char *authorization)
{
	static const char scheme[] = "Bearer ";
	if (!access->token)
		return true;
	if (!authorization || strncasecmp(authorization, scheme, strlen(scheme)) != 0)
		return false;
	const char *given = authorization + strlen(scheme);
	given += strspn(given, " ");
	// The time taken does not tell how much of it was right.
	size_t length = strlen(access->token), given_length = strlen(given);
	volatile size_t differs = length ^ given_length;
	for (size_t i = 0; i < given_length; i++)
		differs |= (unsigned char)(given[i] ^ access->token[i % length]);
	return !differs;
}

void rs_http_access_free(struct rs_http_access *access)
{
	free(access->token);
}
