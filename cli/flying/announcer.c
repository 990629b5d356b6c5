#include "flying/announcer.h"

#include <ringside/text.h>
#include <stdlib.h>
#include <string.h>

static void reap(struct announcer *announcer, size_t place, bool waits)
{
	struct rs_child **child = &announcer->running[place];
	const struct rs_child_end *end = *child ? rs_child_wait(*child, waits) : nullptr;
	if (!end)
		return;
	if (end->status)
		console_warn(announcer->console, rs_error_new(RS_ERROR_SYSTEM, "%s exited with %d",
							      announcer->program, end->status));
	rs_child_free(RS_MOVE(*child));
}

static struct rs_error *run_command(struct announcer *announcer, const char *path)
{
	size_t next = MOST_RUNNING_COMMANDS;
	for (size_t place = 0; place < MOST_RUNNING_COMMANDS; place++) {
		reap(announcer, place, false);
		if (!announcer->running[place])
			next = place;
	}
	if (next == MOST_RUNNING_COMMANDS)
		return rs_error_new(RS_ERROR_SYSTEM, "%s is not run on %s, as %d of it still run",
				    announcer->program, path, MOST_RUNNING_COMMANDS);
	size_t count = announcer->arguments.count;
	const char **words = calloc(count + 3, sizeof(*words));
	if (!words)
		return rs_error_no_memory();
	words[0] = announcer->program;
	for (size_t i = 0; i < count; i++)
		words[i + 1] = announcer->arguments.items[i];
	words[count + 1] = path;
	RS_AUTO(rs_child) *child = nullptr;
	struct rs_error *error = rs_child_spawn((char *const *)words, nullptr, &child);
	if (!error)
		error = rs_child_release(child);
	free(words);
	if (!error)
		announcer->running[next] = RS_MOVE(child);
	return error;
}

void announce_snapshot(void *context, const char *path, const struct rs_error *error)
{
	struct announcer *announcer = context;
	if (error) {
		console_explain("error", error);
		return;
	}
	if (!announcer->console->quiet) {
		fputs("ringside: wrote ", stderr);
		rs_text_write(stderr, RS_SYNTAX_PLAIN, path);
		fputc('\n', stderr);
	}
	struct rs_error *failure = announcer->program ? run_command(announcer, path) : nullptr;
	if (failure)
		console_warn(announcer->console, failure);
}

void announcer_finish(struct announcer *announcer)
{
	for (size_t place = 0; place < MOST_RUNNING_COMMANDS; place++)
		reap(announcer, place, true);
}
