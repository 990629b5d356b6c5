// What the browser's screens share.
#pragma once

#include "output/percent.h"
#include "terminal/browser.h"
#include "terminal/outline.h"

struct browser {
	const struct browser_source *source;
	struct rs_profile *profile;
	struct rs_table *table;
	struct outline outline;
	struct scroll scroll;
	int32_t tid; // The thread that is shown, if `one_thread`.
	bool one_thread, by_total, is_typing, is_paused, is_over;
	char message[256]; // Stands in for the hints until the next key.
};

void draw_outline(struct browser *browser);
void show_keys(void);
// Lets the user set `tid` and `one_thread`.
RS_MUST_USE struct rs_error *choose_thread(struct browser *browser);
// Shows the cost of each line and instruction of a frame's function.
RS_MUST_USE struct rs_error *show_annotation(struct browser *browser, uint32_t frame);
