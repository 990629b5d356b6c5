#include "console.h"

#include <inttypes.h>
#include <ringside/text.h>
#include <time.h>
#include <unistd.h>

// Work that ends sooner than the first delay never shows progress.
enum { FIRST_PROGRESS_MS = 400, PROGRESS_INTERVAL_MS = 100 };

static uint64_t now_ms(void)
{
	struct timespec now = {};
	clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
	return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

static void erase_progress(struct console *console)
{
	if (console->shows_progress)
		fputs("\r\033[K", stderr);
	console->shows_progress = false;
}

static void show_progress(void *context, const char *activity, uint64_t done, uint64_t total)
{
	struct console *console = context;
	if (console->quiet || !console->is_terminal)
		return;
	pthread_mutex_lock(&console->lock);
	if (!activity) {
		erase_progress(console);
	} else if (now_ms() >= console->next_progress_ms) {
		erase_progress(console);
		rs_text_write(stderr, RS_SYNTAX_PLAIN, activity);
		if (total)
			fprintf(stderr, ": %.0f%%", 100.0 * (double)done / (double)total);
		else if (done)
			fprintf(stderr, ": %" PRIu64, done);
		console->shows_progress = true;
		console->next_progress_ms = now_ms() + PROGRESS_INTERVAL_MS;
	}
	fflush(stderr);
	pthread_mutex_unlock(&console->lock);
}

static void show_warning(void *context, const struct rs_error *warning)
{
	struct console *console = context;
	if (console->quiet)
		return;
	pthread_mutex_lock(&console->lock);
	erase_progress(console);
	console_explain("warning", warning);
	pthread_mutex_unlock(&console->lock);
}

void console_init(struct console *console, bool quiet)
{
	*console = (struct console){
		.listener = { .context = console, .warn = show_warning, .progress = show_progress },
		.lock = PTHREAD_MUTEX_INITIALIZER,
		.quiet = quiet,
		.is_terminal = isatty(STDERR_FILENO),
		.next_progress_ms = now_ms() + FIRST_PROGRESS_MS,
	};
}

void console_explain(const char *label, const struct rs_error *error)
{
	fprintf(stderr, "ringside: %s: ", label);
	rs_text_write(stderr, RS_SYNTAX_PLAIN, rs_error_message(error));
	if (rs_error_remedy(error)) {
		fputs("\n  hint: ", stderr);
		rs_text_write(stderr, RS_SYNTAX_PLAIN, rs_error_remedy(error));
	}
	fputc('\n', stderr);
}

void console_warn(struct console *console, struct rs_error *warning)
{
	show_warning(console, warning);
	rs_error_free(warning);
}
