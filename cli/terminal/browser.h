// The interactive table that `report` opens on a terminal, and that `top` keeps up to date.
#pragma once

#include "reading/reading.h"

struct browser_source {
	const char *title;
	const char *keys;    // The table's sort keys; NULL for the default.
	uint32_t refresh_ms; // How often to load again; 0 for never.
	void *context;
	// Gives a profile, for the browser to free; or NULL to end the browser.
	struct rs_error *(*load)(void *context, enum rs_detail detail, struct rs_profile **ret);
};

// Whether a user sits at a terminal that can show it.
bool browser_can_open(void);
// Runs until the user quits.
RS_MUST_USE struct rs_error *browse(const struct browser_source *source);
// The same for the recordings that `reading` names.
RS_MUST_USE struct rs_error *browse_recording(struct reading *reading, const char *keys);
