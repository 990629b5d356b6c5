#include "record/flight/trigger.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/common.h"

static_assert(sizeof(struct rs_trigger) <= PIPE_BUF, "writes must not mix");

struct rs_error *rs_triggers_open(struct rs_triggers *triggers, clockid_t clock)
{
	int ends[2];
	if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) < 0)
		return rs_error_os(errno, "cannot make a pipe");
	*triggers = (struct rs_triggers){ ends[0], ends[1], clock };
	return nullptr;
}

void rs_triggers_close(struct rs_triggers *triggers)
{
	rs_drop_fd(&triggers->read_fd);
	rs_drop_fd(&triggers->write_fd);
}

bool rs_triggers_put(const struct rs_triggers *triggers, struct rs_trigger trigger,
		     const char *reason)
{
	int saved = errno;
	if (!trigger.time)
		trigger.time = rs_clock_ns(triggers->clock);
	memcpy(trigger.reason, reason, strnlen(reason, sizeof(trigger.reason) - 1));
	bool queued = write(triggers->write_fd, &trigger, sizeof(trigger)) == sizeof(trigger);
	errno = saved;
	return queued;
}

void rs_triggers_fire(const struct rs_triggers *triggers, enum rs_trigger_kind kind, uint64_t time,
		      const char *reason_format, ...)
{
	struct rs_trigger trigger = { .kind = kind, .time = time };
	char reason[sizeof(trigger.reason)];
	va_list arguments;
	va_start(arguments, reason_format);
	vsnprintf(reason, sizeof(reason), reason_format, arguments);
	va_end(arguments);
	rs_triggers_put(triggers, trigger, reason);
}

bool rs_triggers_take(const struct rs_triggers *triggers, struct rs_trigger *ret)
{
	return read(triggers->read_fd, ret, sizeof(*ret)) == sizeof(*ret);
}
