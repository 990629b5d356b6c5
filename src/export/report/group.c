// Lines up the rows of a group's events by their keys.
#include "base/error.h"
#include "base/intern.h"
#include "export/report/section.h"
#include "profile/sums/keys.h"

static uint32_t number_keys(struct rs_intern *lines, const struct rs_table *table,
			    const struct rs_row *row)
{
	const struct rs_cell *cells[RS_MOST_COLUMNS] = {};
	for (size_t i = 0; i < table->column_count; i++)
		if (table->columns[i].kind == RS_COLUMN_KEY)
			cells[i] = rs_table_cell(table, row, i);
	return rs_intern_add(lines, (const void *)cells, table->column_count * sizeof(void *));
}

// As in perf, the first event's share decides what is too light.
static struct rs_error *choose_lines(struct rs_section *section, size_t count, size_t most)
{
	size_t width = section->members.count;
	size_t kept = 0;
	for (size_t line = 0; line < count; line++) {
		const struct rs_row **peers = &section->peers.items[line * width], **named = peers;
		while (!*named)
			named++;
		if (kept == most || rs_percent(*peers ? (*peers)->total.period : 0,
					       section->whole) < section->opts->least_percent) {
			section->hidden_rows++;
			section->hidden_period += *peers ? (*peers)->self.period : 0;
			continue;
		}
		RS_TRY_ALLOC(rs_vec_push(&section->shown, *named));
		memmove((void *)&section->peers.items[kept++ * width], (const void *)peers,
			width * sizeof(void *));
	}
	return nullptr;
}

struct rs_error *rs_section_join(struct rs_section *section, size_t most)
{
	[[gnu::cleanup(rs_intern_free)]] struct rs_intern lines = {};
	size_t width = section->members.count;
	for (size_t i = 0; i < width; i++) {
		const struct rs_member *member = &section->members.items[i];
		for (const struct rs_row *row = member->rows;
		     row < member->rows + member->row_count; row++) {
			uint32_t line = number_keys(&lines, section->table, row);
			RS_TRY_ALLOC(line != RS_INTERN_NONE);
			while (section->peers.count < (line + 1) * width)
				RS_TRY_ALLOC(rs_vec_push(&section->peers, nullptr));
			section->peers.items[line * width + i] = row;
		}
	}
	return choose_lines(section, lines.keys.count, most);
}
