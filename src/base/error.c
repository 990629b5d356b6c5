#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/common.h"

struct rs_error {
	enum rs_error_kind kind;
	int cause;
	char *message;
	char *remedy;
};

// Never written or freed, so that running out of memory can always be reported.
static const struct rs_error no_memory = {
	.kind = RS_ERROR_NO_MEMORY,
	.cause = ENOMEM,
	.message = "out of memory",
	.remedy = "free some memory, or raise the limit that `ulimit -v` shows",
};

// Sets `text` from the calling function's format and arguments, or to NULL without memory.
#define FORMAT_ARGUMENTS(text, format)                                                             \
	do {                                                                                       \
		va_list arguments;                                                                 \
		va_start(arguments, format);                                                       \
		if (vasprintf(&(text), format, arguments) < 0)                                     \
			(text) = nullptr;                                                          \
		va_end(arguments);                                                                 \
	} while (0)

static char *join(const char *context, const char *detail)
{
	char *joined;
	return context && asprintf(&joined, "%s: %s", context, detail) >= 0 ? joined : nullptr;
}

static struct rs_error *adopt_message(enum rs_error_kind kind, int cause, char *message)
{
	struct rs_error *error = message ? malloc(sizeof(*error)) : nullptr;
	if (!error) {
		free(message);
		return rs_error_no_memory();
	}
	*error = (struct rs_error){ .kind = kind, .cause = cause, .message = message };
	return error;
}

struct rs_error *rs_error_no_memory(void)
{
	return (struct rs_error *)&no_memory;
}

struct rs_error *rs_error_new(enum rs_error_kind kind, const char *format, ...)
{
	char *message;
	FORMAT_ARGUMENTS(message, format);
	return adopt_message(kind, 0, message);
}

struct rs_error *rs_error_os(int cause, const char *format, ...)
{
	RS_AUTO_FREE char *action = nullptr;
	FORMAT_ARGUMENTS(action, format);
	char room[128];
	char *message = join(action, strerror_r(cause, room, sizeof(room)));
	return adopt_message(RS_ERROR_SYSTEM, cause, message);
}

struct rs_error *rs_error_with_remedy(struct rs_error *error, const char *format, ...)
{
	if (error == &no_memory)
		return error;
	char *remedy;
	FORMAT_ARGUMENTS(remedy, format);
	free(error->remedy);
	error->remedy = remedy;
	return error;
}

struct rs_error *rs_error_with_context(struct rs_error *error, const char *format, ...)
{
	if (error == &no_memory)
		return error;
	RS_AUTO_FREE char *context = nullptr;
	FORMAT_ARGUMENTS(context, format);
	char *message = join(context, error->message);
	if (message) {
		free(error->message);
		error->message = message;
	}
	return error;
}

enum rs_error_kind rs_error_kind(const struct rs_error *error)
{
	return error->kind;
}

int rs_error_errno(const struct rs_error *error)
{
	return error->cause;
}

const char *rs_error_message(const struct rs_error *error)
{
	return error->message;
}

const char *rs_error_remedy(const struct rs_error *error)
{
	return error->remedy;
}

void rs_error_free(struct rs_error *error)
{
	if (!error || error == &no_memory)
		return;
	free(error->message);
	free(error->remedy);
	free(error);
}

void rs_error_keep_first(struct rs_error **first, struct rs_error *next)
{
	if (*first)
		rs_error_free(next);
	else
		*first = next;
}

void rs_warn(const struct rs_listener *listener, struct rs_error *warning)
{
	if (listener && listener->warn)
		listener->warn(listener->context, warning);
	rs_error_free(warning);
}

void rs_progress(const struct rs_listener *listener, const char *activity, uint64_t done,
		 uint64_t total)
{
	if (listener && listener->progress)
		listener->progress(listener->context, activity, done, total);
}
