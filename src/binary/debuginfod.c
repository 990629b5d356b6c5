// Downloads files by build id, from the servers that the user named in DEBUGINFOD_URLS.
#include <elfutils/debuginfod.h>
#include <errno.h>

#include "base/dynlib.h"
#include "base/error.h"
#include "binary/locate.h"

#define DEBUGINFOD_CALLS(X)                                                                        \
	X(debuginfod_begin)                                                                        \
	X(debuginfod_end)                                                                          \
	X(debuginfod_find_debuginfo) X(debuginfod_find_executable) X(debuginfod_set_progressfn)

enum { USUAL_PATIENCE_S = 10 };

struct download {
	const struct rs_listener *listener;
	uint64_t patience_ns, last_news_ns;
	long received;
	bool timed_out;
};

// The library calls back on the thread that called it. Reaching the client's own user data would
// take one of its functions, which only this state could lead to.
static thread_local struct download *current;

static int on_progress(debuginfod_client *, long received, long total)
{
	uint64_t now = rs_clock_ns(CLOCK_MONOTONIC);
	// Until a server answers, the library reports a count of its own calls.
	if (received > current->received + 1)
		current->last_news_ns = now;
	current->received = received;
	current->timed_out = now - current->last_news_ns > current->patience_ns;
	rs_progress(current->listener, "downloading debug information",
		    (uint64_t)RS_MAX(received, 0), (uint64_t)RS_MAX(total, 0));
	return current->timed_out;
}

static uint64_t patience_ns(void)
{
	const char *text = secure_getenv("DEBUGINFOD_TIMEOUT");
	double seconds = text ? strtod(text, nullptr) : USUAL_PATIENCE_S;
	return seconds > 0 && seconds < INT32_MAX ? (uint64_t)(seconds * RS_NS_PER_S) : UINT64_MAX;
}

static struct rs_error *fetch(const struct rs_listener *listener, const struct rs_build_id *id,
			      bool debug, char **path)
{
	struct {
		DEBUGINFOD_CALLS(RS_DYNLIB_FIELD)
	} calls;
	RS_TRY(rs_dynlib_load("libdebuginfod.so.1", "libdebuginfod1",
			      RS_DYNLIB_NAMES(DEBUGINFOD_CALLS), &calls));
	debuginfod_client *client = calls.debuginfod_begin();
	RS_TRY_ALLOC(client);
	struct download download = { listener, patience_ns(), rs_clock_ns(CLOCK_MONOTONIC) };
	current = &download;
	calls.debuginfod_set_progressfn(client, on_progress);
	RS_AUTO_CLOSE int fd =
		(debug ? calls.debuginfod_find_debuginfo
		       : calls.debuginfod_find_executable)(client, id->bytes, id->size, path);
	calls.debuginfod_end(client);
	current = nullptr;
	rs_progress(listener, nullptr, 0, 0);
	if (fd >= 0 || (fd == -ENOENT && !download.timed_out))
		return nullptr;
	return rs_error_with_remedy(
		rs_error_os(download.timed_out || fd == -ETIME ? ETIMEDOUT : -fd,
			    "going on without debuginfod"),
		"check DEBUGINFOD_URLS, or wait longer with DEBUGINFOD_TIMEOUT=SECONDS");
}

char *rs_debuginfod_fetch(struct rs_binaries *binaries, const struct rs_build_id *id, bool debug)
{
	const char *urls = secure_getenv("DEBUGINFOD_URLS");
	if (!urls || !urls[strspn(urls, " ")] || binaries->debuginfod_failed)
		return nullptr;
	char *path = nullptr;
	RS_AUTO(rs_error) *problem = fetch(binaries->pool.listener, id, debug, &path);
	if (problem && !atomic_exchange(&binaries->debuginfod_failed, true))
		rs_warn(binaries->pool.listener, RS_MOVE(problem));
	return path;
}
