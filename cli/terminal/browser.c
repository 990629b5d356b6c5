// The browser's loop: loads, draws, and acts on keys.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "terminal/state.h"

// Lists the lines again. The selection stays on its line, or on the first if it was there.
static struct rs_error *relist(struct browser *browser)
{
	struct outline *outline = &browser->outline;
	size_t *selected = &browser->scroll.selected;
	bool follows = *selected > 0 && *selected < outline->count;
	uint64_t key = follows ? outline->lines[*selected].key : 0;
	RS_TRY(outline_build(outline, browser->table));
	*selected = 0;
	for (size_t i = 0; follows && i < outline->count; i++)
		if (outline->lines[i].key == key)
			*selected = i;
	return nullptr;
}

static struct rs_error *resum(struct browser *browser)
{
	const struct rs_profile *profile = browser->profile;
	const char *keys =
		profile->events[browser->outline.event].wall ? "state,dso,sym" : "dso,sym";
	struct rs_table_opts opts = {
		.size = sizeof(opts),
		.columns = browser->source->keys ? browser->source->keys : keys,
		.flags = RS_TABLE_TOTALS | RS_TABLE_TREES |
			 (browser->by_total ? RS_TABLE_BY_TOTAL : 0),
		.tid = browser->one_thread ? &browser->tid : nullptr,
	};
	rs_table_free(RS_MOVE(browser->table));
	RS_TRY(rs_table_make(profile, &opts, &browser->table));
	return relist(browser);
}

// From `first` on, the next event that has samples; 0 if none has.
static uint32_t event_with_samples(const struct rs_profile *profile, size_t first)
{
	for (size_t step = 0; step < profile->event_count; step++) {
		size_t event = (first + step) % profile->event_count;
		if (profile->events[event].count)
			return (uint32_t)event;
	}
	return 0;
}

static struct rs_error *reload(struct browser *browser)
{
	struct rs_profile *profile = nullptr;
	RS_TRY(browser->source->load(browser->source->context, RS_DETAIL_INLINES, &profile));
	browser->is_over = !profile;
	if (!profile)
		return nullptr;
	rs_table_free(RS_MOVE(browser->table));
	rs_profile_free(browser->profile);
	browser->profile = profile;
	if (!profile->event_count)
		return rs_error_new(RS_ERROR_NOT_FOUND, "the recording has no events to show");
	browser->outline.event = event_with_samples(profile, browser->outline.event);
	return resum(browser);
}

static struct rs_error *act_on_line(struct browser *browser, int key)
{
	struct outline *outline = &browser->outline;
	size_t *selected = &browser->scroll.selected;
	const struct outline_line *line = &outline->lines[*selected];
	if (key == 'a') {
		RS_AUTO(rs_error) *error = show_annotation(browser, line->frame);
		snprintf(browser->message, sizeof(browser->message), "%s",
			 error ? rs_error_message(error) : "");
	} else if (key == KEY_LEFT && !line->is_open) {
		while (line->depth && outline->lines[*selected].depth >= line->depth)
			--*selected;
	} else if (key == KEY_RIGHT && line->is_open) {
		++*selected;
	} else if (line->has_children && (key == '\n' || key == KEY_LEFT || key == KEY_RIGHT)) {
		RS_TRY(outline_toggle(outline, line->key));
		return relist(browser);
	} else {
		scroll_move(&browser->scroll, key, outline->count);
	}
	return nullptr;
}

static struct rs_error *act(struct browser *browser, int key)
{
	struct outline *outline = &browser->outline;
	browser->message[0] = '\0';
	if (browser->is_typing || key == KEY_ESCAPE) {
		browser->is_typing = edit_text(outline->search, key);
		return relist(browser);
	}
	switch (key) {
	case 'q':
	case KEY_INTERRUPT:
		browser->is_over = true;
		return nullptr;
	case '/':
		browser->is_typing = true;
		outline->search[0] = '\0';
		return relist(browser);
	case '?':
		show_keys();
		return nullptr;
	case 'c':
		outline->callers = !outline->callers;
		return relist(browser);
	case 'p':
		browser->is_paused = browser->source->refresh_ms && !browser->is_paused;
		return nullptr;
	case 's':
		browser->by_total = !browser->by_total;
		browser->scroll.selected = 0;
		return resum(browser);
	case 'e':
		outline->event = event_with_samples(browser->profile, outline->event + 1);
		return resum(browser);
	case 't':
		RS_TRY(choose_thread(browser));
		return resum(browser);
	default:
		return outline->count ? act_on_line(browser, key) : nullptr;
	}
}

static void browser_free(struct browser *browser)
{
	outline_free(&browser->outline);
	rs_table_free(browser->table);
	rs_profile_free(browser->profile);
}

struct rs_error *browse(const struct browser_source *source)
{
	[[gnu::cleanup(browser_free)]] struct browser browser = { .source = source };
	RS_TRY(reload(&browser));
	[[gnu::cleanup(screen_close)]] SCREEN *screen = nullptr;
	RS_TRY(screen_open(&screen));
	while (!browser.is_over) {
		draw_outline(&browser);
		// A key puts the next load off, so that lines do not move under the user.
		bool is_live = source->refresh_ms && !browser.is_paused;
		int key = screen_key(is_live ? (int)source->refresh_ms : -1);
		if (key != ERR)
			RS_TRY(act(&browser, key));
		else if (is_live)
			RS_TRY(reload(&browser));
	}
	return nullptr;
}

bool browser_can_open(void)
{
	const char *terminal = getenv("TERM");
	return isatty(STDIN_FILENO) && isatty(STDOUT_FILENO) && terminal && *terminal &&
	       strcmp(terminal, "dumb") != 0;
}

static struct rs_error *load_recording(void *context, enum rs_detail detail,
				       struct rs_profile **ret)
{
	struct reading *reading = context;
	reading_start(reading, detail);
	RS_TRY(reading_load(reading, (struct rs_profile_opts){}, ret));
	// Later loads would repeat the warnings, over the browser's screen.
	reading->quiet = true;
	return nullptr;
}

struct rs_error *browse_recording(struct reading *reading, const char *keys)
{
	struct browser_source source = {
		.title = reading->inputs.count ? reading->inputs.items[0] : "perf.data",
		.keys = keys,
		.context = reading,
		.load = load_recording,
	};
	return browse(&source);
}
