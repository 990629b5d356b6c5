#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>

#include "base/file.h"
#include "event/tracefs.h"
#include "event/uprobe.h"

#define SYSTEM_PREFIX "ringside_"

// Returns 0 or an errno value. Without O_APPEND, opening could erase everyone's probes.
static int command(int tracefs, const char *line)
{
	RS_AUTO_CLOSE int fd = openat(tracefs, "uprobe_events", O_WRONLY | O_APPEND | O_CLOEXEC);
	return fd < 0 ? errno : rs_write_all(fd, line, strlen(line));
}

// The kernel refuses while the probe is in use.
static void undefine(int tracefs, const char *tracepoint)
{
	char line[160];
	snprintf(line, sizeof(line), "-:%s\n", tracepoint);
	command(tracefs, line);
}

// A process that was killed leaves its probes defined, though idle.
static struct rs_error *undefine_orphans(int tracefs)
{
	RS_AUTO_FREE char *text = nullptr;
	RS_TRY(rs_tracefs_read("uprobe_events", &text));
	for (char *rest = text, *line; (line = strsep(&rest, "\n")) && *line;) {
		char *tracepoint = strsep(&line, " ") + strlen("p:"), *end;
		if (strncmp(tracepoint, SYSTEM_PREFIX, strlen(SYSTEM_PREFIX)) != 0)
			continue;
		long owner = strtol(tracepoint + strlen(SYSTEM_PREFIX), &end, 10);
		if (owner > 0 && *end == '/' && kill((pid_t)owner, 0) && errno == ESRCH)
			undefine(tracefs, tracepoint);
	}
	return nullptr;
}

static struct rs_error *define(struct rs_event *event)
{
	struct rs_uprobe *probe = &event->uprobe;
	RS_AUTO_CLOSE int tracefs = -1;
	RS_TRY(rs_tracefs_open(&tracefs));
	RS_TRY(undefine_orphans(tracefs));
	// Going by descriptor allows paths with spaces, which tracefs would split.
	RS_AUTO_CLOSE int file = open(probe->path, O_PATH | O_CLOEXEC);
	if (file < 0)
		return rs_error_os(errno, "cannot open %s", probe->path);
	RS_TRY(rs_set_text(&event->tracepoint, SYSTEM_PREFIX "%d/probe_%" PRIx64, getpid(),
			   rs_clock_ns(CLOCK_MONOTONIC)));
	char line[160];
	snprintf(line, sizeof(line), "%c:%s /proc/self/fd/%d:0x%" PRIx64 "\n",
		 probe->is_return ? 'r' : 'p', event->tracepoint, file, probe->offset);
	int cause = command(tracefs, line);
	if (cause)
		return rs_error_os(cause, "the kernel refused the probe");
	probe->is_defined = true;
	uint64_t id;
	RS_TRY(rs_tracepoint_id(tracefs, event->tracepoint, &id));
	event->attr.type = PERF_TYPE_TRACEPOINT;
	event->attr.config = id;
	event->attr.config1 = event->attr.config2 = 0;
	return nullptr;
}

struct rs_error *rs_uprobe_prepare(struct rs_event *event)
{
	if (!event->uprobe.path || !(event->attr.inherit || event->tracepoint))
		return nullptr;
	struct rs_error *error = define(event);
	return error ? rs_error_with_context(error, "cannot set the uprobe %s", event->name)
		     : nullptr;
}

void rs_uprobe_release(struct rs_event *event)
{
	if (!event->uprobe.is_defined)
		return;
	event->uprobe.is_defined = false;
	RS_AUTO_CLOSE int tracefs = -1;
	RS_AUTO(rs_error) *unreachable = rs_tracefs_open(&tracefs);
	if (!unreachable)
		undefine(tracefs, event->tracepoint);
}
