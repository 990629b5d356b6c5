// A section in the layout of `perf report --stdio`.
#include "base/error.h"
#include "export/report/section.h"
#include "profile/sums/keys.h"

enum { SHARE_WIDTH = 8, NUMBER_WIDTH = 12, MARGIN = 2 };

struct layout {
	const struct rs_section *section;
	size_t widths[RS_MOST_COLUMNS];
	struct rs_buf cell;
};

static void free_layout(struct layout *layout)
{
	rs_buf_free(&layout->cell);
}

static bool starts_character(char byte)
{
	return (byte & 0xc0) != 0x80;
}

static size_t width_of(const struct rs_buf *text)
{
	size_t width = 0;
	for (size_t i = 0; i < text->size; i++)
		width += starts_character(text->bytes[i]);
	return width;
}

static void add_key(struct rs_buf *text, const struct rs_cell *cell)
{
	if (cell->marks & RS_CELL_SYMBOL)
		rs_buf_text(text, cell->marks & RS_CELL_KERNEL ? "[k] " : "[.] ");
	rs_buf_escaped(text, RS_SYNTAX_PLAIN, cell->text);
	if (cell->marks & RS_CELL_INLINED)
		rs_buf_text(text, " (inlined)");
}

// As in perf, a dot stands for the separator inside a name.
static void hide_separator(struct rs_buf *cell, const char *separator)
{
	size_t length = strlen(separator);
	for (char *at = (char *)rs_buf_string(cell); (at = strstr(at, separator)); at += length)
		memset(at, '.', length);
}

static size_t figure_width(enum rs_column_kind kind)
{
	return kind <= RS_COLUMN_SELF ? SHARE_WIDTH : NUMBER_WIDTH;
}

static void add_figure(struct rs_buf *cell, enum rs_column_kind kind, const struct rs_row *row,
		       uint64_t whole, unsigned width)
{
	if (kind == RS_COLUMN_COUNT || kind == RS_COLUMN_PERIOD) {
		rs_buf_decimal(cell, kind == RS_COLUMN_COUNT ? row->self.count : row->self.period,
			       width, ' ');
		return;
	}
	rs_buf_percent(cell, kind == RS_COLUMN_SELF ? row->self.period : row->total.period, whole,
		       width);
	rs_buf_char(cell, '%');
}

// `line` is an index of `shown`.
static void render_cell(struct layout *layout, size_t line, size_t column)
{
	static const struct rs_row absent;
	const struct rs_section *section = layout->section;
	const struct rs_row *row = section->shown.items[line];
	struct rs_buf *cell = &layout->cell;
	enum rs_column_kind kind = section->table->columns[column].kind;
	cell->size = 0;
	if (kind == RS_COLUMN_KEY) {
		add_key(cell, rs_table_cell(section->table, row, column));
		if (section->opts->separator)
			hide_separator(cell, section->opts->separator);
		return;
	}
	size_t count = section->members.count;
	for (size_t i = 0; i < count; i++) {
		const struct rs_row *peer =
			count == 1 ? row : section->peers.items[line * count + i];
		bool is_aligned = i && !section->opts->separator;
		rs_buf_fill(cell, ' ', i != 0);
		add_figure(cell, kind, peer ? peer : &absent, section->members.items[i].whole,
			   is_aligned ? figure_width(kind) - 1 - (kind <= RS_COLUMN_SELF) : 0);
	}
}

static void measure(struct layout *layout)
{
	const struct rs_table *table = layout->section->table;
	for (size_t i = 0; i < table->column_count; i++) {
		enum rs_column_kind kind = table->columns[i].kind;
		size_t *width = &layout->widths[i];
		*width = kind == RS_COLUMN_KEY
				 ? strlen(table->columns[i].title)
				 : figure_width(kind) * layout->section->members.count;
		// The last key is not padded, so its width sets only the length of its rule.
		if (kind <= RS_COLUMN_SELF ||
		    (kind == RS_COLUMN_KEY && i + 1 == table->column_count))
			continue;
		for (size_t line = 0; line < layout->section->shown.count; line++) {
			render_cell(layout, line, i);
			size_t needed = width_of(&layout->cell);
			*width = RS_MAX(*width, needed);
		}
	}
}

// Moves layout->cell to the line.
static void place_cell(struct layout *layout, size_t column)
{
	const struct rs_section *section = layout->section;
	const char *separator = section->opts->separator;
	bool is_key = section->table->columns[column].kind == RS_COLUMN_KEY;
	bool is_last = column + 1 == section->table->column_count;
	size_t padding = 0;
	if (!separator && !(is_key && is_last))
		padding = layout->widths[column] - width_of(&layout->cell);
	rs_buf_fill(section->text, ' ', is_key ? 0 : padding);
	rs_buf_add(section->text, layout->cell.bytes, layout->cell.size);
	rs_buf_fill(section->text, ' ', is_key ? padding : 0);
	if (!is_last)
		rs_buf_text(section->text, separator ? separator : "  ");
}

// Ends the line that began at `start`, cut to the screen.
static void end_line(const struct rs_section *section, size_t start)
{
	struct rs_buf *text = section->text;
	size_t limit = section->opts->width, width = 0, last_that_fits = start;
	for (size_t at = start; limit && at < text->size; at++) {
		if (!starts_character(text->bytes[at]))
			continue;
		if (++width == limit)
			last_that_fits = at;
		if (width > limit) {
			text->size = last_that_fits;
			rs_buf_text(text, "\u2026");
			break;
		}
	}
	rs_buf_char(text, '\n');
}

static void add_heading(struct layout *layout, bool is_rule)
{
	const struct rs_section *section = layout->section;
	size_t start = section->text->size;
	rs_buf_text(section->text, "# ");
	for (size_t i = 0; i < section->table->column_count; i++) {
		layout->cell.size = 0;
		if (is_rule)
			rs_buf_fill(&layout->cell, '.', layout->widths[i]);
		else
			rs_buf_text(&layout->cell, section->table->columns[i].title);
		place_cell(layout, i);
	}
	end_line(section, start);
}

static void add_states(const struct rs_section *section)
{
	static const char *const words[] = { "running", "waiting for a CPU", "blocked" };
	rs_buf_text(section->text, "# Wall time:");
	for (size_t i = 0; i < RS_COUNT_OF(words); i++)
		rs_buf_printf(section->text, "%s %.3f s %s (%.1f%%)", i ? "," : "",
			      (double)section->states[i] / RS_NS_PER_S, words[i],
			      rs_percent(section->states[i], section->event->period));
	rs_buf_char(section->text, '\n');
}

static void add_event_names(const struct rs_section *section)
{
	bool is_several = section->members.count > 1;
	bool is_group = is_several && section->members.items[1].event->joins_previous;
	rs_buf_text(section->text, is_several ? "  of events '" : "  of event '");
	RS_VEC_EACH (member, &section->members) {
		rs_buf_text(section->text, member->event != section->event ? ", "
					   : is_group                      ? "anon group { "
									   : "");
		rs_buf_escaped(section->text, RS_SYNTAX_PLAIN, member->event->name);
	}
	rs_buf_text(section->text, is_group ? " }" : "");
}

static void add_preface(struct layout *layout)
{
	const struct rs_section *section = layout->section;
	struct rs_buf *text = section->text;
	rs_buf_labelled(text, "# Samples: ", section->all.count);
	add_event_names(section);
	rs_buf_labelled(text,
			section->table->flags & RS_TABLE_ACCESS_WEIGHTS
				? "'\n# Total weight : "
				: "'\n# Event count (approx.): ",
			section->all.period);
	rs_buf_char(text, '\n');
	if (section->event->wall)
		add_states(section);
	rs_buf_text(text, "#\n");
	add_heading(layout, false);
	if (!section->opts->separator) {
		add_heading(layout, true);
		rs_buf_text(text, "#\n");
	}
}

static void add_omissions(const struct rs_section *section)
{
	if (section->hidden_rows)
		rs_buf_printf(section->text, "#\n# %zu more %s, with %.2f%% of the self cost%s.\n",
			      section->hidden_rows, section->hidden_rows == 1 ? "row" : "rows",
			      rs_percent(section->hidden_period, section->whole),
			      section->opts->height ? "; --stdio shows all" : "");
	rs_buf_char(section->text, '\n');
}

struct rs_error *rs_section_write_text(const struct rs_section *section)
{
	const struct rs_report_opts *opts = section->opts;
	bool has_comments = !(opts->flags & RS_REPORT_ROWS_ONLY);
	[[gnu::cleanup(free_layout)]] struct layout layout = { .section = section };
	if (!opts->separator)
		measure(&layout);
	if (has_comments)
		add_preface(&layout);
	for (size_t line = 0; line < section->shown.count; line++) {
		const struct rs_row *row = section->shown.items[line];
		size_t start = section->text->size;
		rs_buf_fill(section->text, ' ', opts->separator ? 0 : MARGIN);
		for (size_t i = 0; i < section->table->column_count; i++) {
			render_cell(&layout, line, i);
			RS_TRY(rs_buf_check(&layout.cell));
			place_cell(&layout, i);
		}
		end_line(section, start);
		if (opts->graph.style != RS_GRAPH_NONE && section->event->has_call_chains &&
		    row->event == section->members.items->rows->event)
			RS_TRY(rs_section_write_graph(section, row));
		RS_TRY(rs_spill(section->text, section->out));
	}
	if (has_comments)
		add_omissions(section);
	return rs_buf_check(&layout.cell);
}
