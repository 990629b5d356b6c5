#include "terminal/screen.h"

#include <locale.h>
#include <ringside/text.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_ROW = 2048, ESCAPE_DELAY_MS = 25 };

struct rs_error *screen_open(SCREEN **ret)
{
	setlocale(LC_CTYPE, "");
	*ret = newterm(nullptr, stdout, stdin);
	if (!*ret)
		return rs_error_with_remedy(
			rs_error_new(RS_ERROR_UNSUPPORTED, "this kind of terminal is unknown"),
			"set TERM to another, such as xterm, or give --stdio");
	raw();
	noecho();
	keypad(stdscr, true);
	curs_set(0);
	set_escdelay(ESCAPE_DELAY_MS);
	const char *no_color = getenv("NO_COLOR");
	if (has_colors() && !(no_color && *no_color)) {
		start_color();
		use_default_colors();
		init_pair(STYLE_WARM, COLOR_YELLOW, -1);
		init_pair(STYLE_HOT, COLOR_RED, -1);
	}
	return nullptr;
}

void screen_close(SCREEN **screen)
{
	if (!*screen)
		return;
	endwin();
	delscreen(RS_MOVE(*screen));
}

void screen_row(int row, enum style style, bool selected, const char *format, ...)
{
	char text[LONGEST_ROW];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	char *safe = rs_text_escape(RS_SYNTAX_PLAIN, text);
	// Unlike adding, inserting never wraps to the next row.
	mvinsstr(row, 0, safe ? safe : "");
	free(safe);

	attr_t look = style == STYLE_HEADING || style == STYLE_HOT ? A_BOLD : A_NORMAL;
	if (selected || style == STYLE_BAR)
		look = A_REVERSE;
	bool coloured = COLOR_PAIRS > STYLE_HOT && style <= STYLE_HOT && !selected;
	mvchgat(row, 0, -1, look, coloured ? (short)style : 0, nullptr);
}

enum style style_for_share(double percent)
{
	if (percent >= 5)
		return STYLE_HOT;
	return percent >= 0.5 ? STYLE_WARM : STYLE_PLAIN;
}

int screen_key(int timeout_ms)
{
	timeout(timeout_ms);
	int key = getch();
	if (key == ERR && !isatty(STDIN_FILENO))
		return KEY_INTERRUPT;
	return key == KEY_ENTER || key == '\r' ? '\n' : key;
}

bool edit_text(char text[SEARCH_SIZE], int key)
{
	size_t length = strlen(text);
	if (key == KEY_ESCAPE || key == KEY_INTERRUPT) {
		length = 0;
	} else if (key == KEY_BACKSPACE || key == 0x7f || key == '\b') {
		while (length && (text[--length] & 0xc0) == 0x80)
			continue;
	} else if (key >= ' ' && key <= 0xff && length + 1 < SEARCH_SIZE) {
		text[length++] = (char)key;
	}
	text[length] = '\0';
	return key != '\n' && key != KEY_ESCAPE && key != KEY_INTERRUPT;
}

static ptrdiff_t step_for(int key, ptrdiff_t height, ptrdiff_t count)
{
	switch (key) {
	case KEY_DOWN:
	case 'j':
		return 1;
	case KEY_UP:
	case 'k':
		return -1;
	case KEY_NPAGE:
	case ' ':
		return height;
	case KEY_PPAGE:
		return -height;
	case KEY_END:
	case 'G':
		return count;
	case KEY_HOME:
	case 'g':
		return -count;
	default:
		return 0;
	}
}

size_t scroll_move(struct scroll *scroll, int key, size_t count)
{
	size_t height = LINES > FIRST_LIST_ROW + 1 ? (size_t)LINES - FIRST_LIST_ROW - 1 : 1;
	ptrdiff_t wanted = (ptrdiff_t)scroll->selected + step_for(key, height, count);
	if (wanted >= (ptrdiff_t)count)
		wanted = (ptrdiff_t)count - 1;
	scroll->selected = wanted < 0 ? 0 : (size_t)wanted;
	if (scroll->top + height > count)
		scroll->top = count > height ? count - height : 0;
	if (scroll->selected < scroll->top)
		scroll->top = scroll->selected;
	if (scroll->selected >= scroll->top + height)
		scroll->top = scroll->selected - height + 1;
	return scroll->top + height < count ? scroll->top + height : count;
}

static size_t next_with_samples(const struct list_line *lines, size_t count, size_t from)
{
	for (size_t step = 1; step <= count; step++)
		if (lines[(from + step) % count].percent > 0)
			return (from + step) % count;
	return from;
}

int screen_list(const char *title, const char *heading, const char *hints,
		const struct list_line *lines, size_t count, struct scroll *scroll)
{
	for (int key = ERR;; key = screen_key(-1)) {
		if (key == KEY_INTERRUPT || key == KEY_LEFT)
			return KEY_ESCAPE;
		if (key == '\n' || key == KEY_ESCAPE || key == 'q')
			return key;
		if (key == '\t')
			scroll->selected = next_with_samples(lines, count, scroll->selected);
		size_t end = scroll_move(scroll, key, count);
		erase();
		screen_row(0, STYLE_BAR, false, " %s", title);
		screen_row(1, STYLE_HEADING, false, "%s", heading);
		for (size_t i = scroll->top; i < end; i++)
			screen_row(FIRST_LIST_ROW + (int)(i - scroll->top),
				   style_for_share(lines[i].percent), i == scroll->selected, "%s",
				   lines[i].text);
		screen_row(LINES - 1, STYLE_BAR, false, " %s", hints);
	}
}
