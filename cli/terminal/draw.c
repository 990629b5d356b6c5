// Draws the browser's main screen.
#include <inttypes.h>
#include <string.h>

#include "terminal/state.h"

enum { WIDEST_KEY = 22, MOST_KEYS = 16, DEEPEST_INDENT = 24, CELLS_SIZE = 1024 };

// The table's key columns. The last takes the rest of the row, and holds the tree.
struct layout {
	size_t columns[MOST_KEYS];
	int widths[MOST_KEYS];
	size_t count;
};

static struct layout plan_columns(const struct browser *browser, size_t end)
{
	const struct rs_table *table = browser->table;
	struct layout layout = {};
	for (size_t column = 0; column < table->column_count && layout.count < MOST_KEYS;
	     column++) {
		if (table->columns[column].kind != RS_COLUMN_KEY)
			continue;
		size_t width = strlen(table->columns[column].title);
		for (size_t i = browser->scroll.top; i < end; i++) {
			const struct rs_row *row = browser->outline.lines[i].row;
			size_t length =
				strnlen(rs_table_cell(table, row, column)->text, WIDEST_KEY);
			width = length > width ? length : width;
		}
		layout.columns[layout.count] = column;
		layout.widths[layout.count++] = (int)width;
	}
	return layout;
}

static const char *cell_text(const struct browser *browser, const struct outline_line *line,
			     size_t column)
{
	const struct rs_table *table = browser->table;
	const struct rs_profile *profile = browser->profile;
	if (!line)
		return table->columns[column].title;
	if (!line->depth)
		return rs_table_cell(table, line->row, column)->text;
	uint32_t binary = profile->functions[profile->frames[line->frame].function].binary;
	return strcmp(table->columns[column].name, "dso") == 0 ? profile->binaries[binary].name
							       : "";
}

// All key cells but the last, for a line or (with NULL) for the heading.
static void join_cells(const struct browser *browser, const struct layout *layout,
		       const struct outline_line *line, char cells[CELLS_SIZE])
{
	int used = 0;
	cells[0] = '\0';
	for (size_t i = 0; i + 1 < layout->count; i++)
		used += snprintf(cells + used, CELLS_SIZE - (size_t)used, "%-*.*s  ",
				 layout->widths[i], layout->widths[i],
				 cell_text(browser, line, layout->columns[i]));
}

static void draw_line(const struct browser *browser, const struct layout *layout, size_t index)
{
	const struct outline_line *line = &browser->outline.lines[index];
	const struct rs_profile_frame *frame = &browser->profile->frames[line->frame];
	const char *name = browser->profile->functions[frame->function].name;
	bool inlined = frame->inlined;
	if (!line->depth) {
		const struct rs_cell *cell = rs_table_cell(browser->table, line->row,
							   layout->columns[layout->count - 1]);
		name = cell->text;
		inlined = cell->marks & RS_CELL_INLINED;
	}
	char cells[CELLS_SIZE];
	join_cells(browser, layout, line, cells);
	double self = percent_of(line->self.period, browser->outline.whole.period);
	double total = percent_of(line->total.period, browser->outline.whole.period);
	char self_text[16] = "";
	if (line->self.count)
		snprintf(self_text, sizeof(self_text), "%.2f%%", self);
	const char *handle = line->is_open ? "-" : "+";
	screen_row(FIRST_LIST_ROW + (int)(index - browser->scroll.top), style_for_share(self),
		   index == browser->scroll.selected, "%7.2f%% %8s  %s%*s%s %s%s", total, self_text,
		   cells, 2 * (int)(line->depth < DEEPEST_INDENT ? line->depth : DEEPEST_INDENT),
		   "", line->has_children ? handle : " ", name, inlined ? " (inlined)" : "");
}

static void draw_title(const struct browser *browser)
{
	const struct outline *outline = &browser->outline;
	char thread[32] = "";
	if (browser->one_thread)
		snprintf(thread, sizeof(thread), " in thread %" PRId32, browser->tid);
	screen_row(0, STYLE_BAR, false, " %s: %" PRIu64 " samples of %s%s, with %s%s%s%s",
		   browser->source->title, outline->whole.count,
		   browser->profile->events[outline->event].name, thread,
		   outline->callers ? "callers" : "callees", *outline->search ? ", matching " : "",
		   outline->search, browser->is_paused ? " (paused)" : "");
}

static void draw_hints(const struct browser *browser)
{
	if (browser->is_typing)
		screen_row(LINES - 1, STYLE_BAR, false, " Search: %s_", browser->outline.search);
	else if (*browser->message)
		screen_row(LINES - 1, STYLE_BAR, false, " %s", browser->message);
	else
		screen_row(LINES - 1, STYLE_BAR, false,
			   " Enter open  c %s  / search  t thread  a annotate%s%s  ? help  q quit",
			   browser->outline.callers ? "callees" : "callers",
			   browser->profile->event_count > 1 ? "  e event" : "",
			   browser->source->refresh_ms ? "  p pause" : "");
}

void draw_outline(struct browser *browser)
{
	size_t end = scroll_move(&browser->scroll, ERR, browser->outline.count);
	struct layout layout = plan_columns(browser, end);
	char cells[CELLS_SIZE];
	join_cells(browser, &layout, nullptr, cells);
	erase();
	draw_title(browser);
	screen_row(
		1, STYLE_HEADING, false, "%8s %8s  %s  %s", browser->by_total ? "Total*" : "Total",
		browser->by_total ? "Self" : "Self*", cells,
		layout.count ? cell_text(browser, nullptr, layout.columns[layout.count - 1]) : "");
	for (size_t i = browser->scroll.top; layout.count && i < end; i++)
		draw_line(browser, &layout, i);
	if (!end)
		screen_row(FIRST_LIST_ROW, STYLE_PLAIN, false, "  No samples.");
	draw_hints(browser);
}
