// The terminal as the browser uses it: a title, a scrolling list, and a line of hints.
#pragma once

#include <curses.h>
#include <ringside/base.h>

enum { KEY_ESCAPE = 27, KEY_INTERRUPT = 3, SEARCH_SIZE = 128 };

enum style { STYLE_PLAIN, STYLE_WARM, STYLE_HOT, STYLE_BAR, STYLE_HEADING };

RS_MUST_USE struct rs_error *screen_open(SCREEN **ret);
void screen_close(SCREEN **screen);

// Fills a row, cutting the text at the edge. Names in it are made safe here.
void screen_row(int row, enum style style, bool selected, const char *format, ...) RS_PRINTF(4);
enum style style_for_share(double percent);

// The next key; ERR once `timeout_ms` has passed (-1: never); KEY_INTERRUPT if the terminal is
// gone.
int screen_key(int timeout_ms);
// Applies a key to text being typed. False once Enter keeps the text, or Escape clears it.
bool edit_text(char text[SEARCH_SIZE], int key);

// Which part of a list shows, between two rows above and one below.
struct scroll {
	size_t top, selected;
};

enum { FIRST_LIST_ROW = 2 };

// Moves for a key that scrolls. Returns the end of what shows of `count` lines.
size_t scroll_move(struct scroll *scroll, int key, size_t count);

struct list_line {
	char *text;
	double percent; // Sets its colour.
};

// Shows a list until the user leaves it. Returns the key that did: Enter, Escape or 'q'.
int screen_list(const char *title, const char *heading, const char *hints,
		const struct list_line *lines, size_t count, struct scroll *scroll);
