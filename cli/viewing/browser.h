// Opens a file in the user's browser.
#pragma once

#include <ringside/base.h>

// Tries each command in $BROWSER, then xdg-open. No shell is involved, and the browser outlives us.
RS_MUST_USE struct rs_error *browser_open(const char *path);
