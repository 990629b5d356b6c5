// A section as a JSON object.
#include "export/report/section.h"
#include "profile/sums/stacks.h"

static struct rs_error *add_row(const struct rs_section *section, const struct rs_row *row)
{
	const struct rs_table *table = section->table;
	struct rs_buf *text = section->text;
	rs_buf_comma(text);
	rs_buf_labelled(text, "\n{\"samples\":", row->self.count);
	rs_buf_labelled(text, ",\"self\":", row->self.period);
	rs_buf_text(text, ",\"self_percent\":");
	rs_buf_percent(text, row->self.period, section->whole, 0);
	if (table->flags & RS_TABLE_TOTALS) {
		rs_buf_labelled(text, ",\"total\":", row->total.period);
		rs_buf_text(text, ",\"total_percent\":");
		rs_buf_percent(text, row->total.period, section->whole, 0);
	}
	for (size_t i = 0; i < table->column_count; i++) {
		if (table->columns[i].kind != RS_COLUMN_KEY)
			continue;
		const struct rs_cell *cell = rs_table_cell(table, row, i);
		rs_buf_json(text, ",", table->columns[i].name);
		rs_buf_json(text, ":", cell->text);
		if (cell->marks & RS_CELL_INLINED)
			rs_buf_text(text, ",\"inlined\":true");
	}
	if (section->opts->graph.style != RS_GRAPH_NONE) {
		rs_buf_text(text, ",\"stacks\":[");
		RS_TRY(rs_section_write_graph(section, row));
		rs_buf_char(text, ']');
	}
	rs_buf_char(text, '}');
	return rs_spill(text, section->out);
}

struct rs_error *rs_section_write_json(const struct rs_section *section)
{
	struct rs_buf *text = section->text;
	bool is_time = section->event->unit == RS_UNIT_NANOSECONDS &&
		       !(section->table->flags & RS_TABLE_ACCESS_WEIGHTS);
	rs_buf_comma(text);
	rs_buf_json(text, "{\"name\":", section->event->name);
	rs_buf_json(text, ",\"unit\":", is_time ? "nanoseconds" : "count");
	rs_buf_labelled(text, ",\"samples\":", section->all.count);
	rs_buf_labelled(text, ",\"period\":", section->all.period);
	for (size_t i = 0; section->event->wall && i < RS_COUNT_OF(section->states); i++) {
		rs_buf_json(text, ",", rs_state_name(i));
		rs_buf_labelled(text, ":", section->states[i]);
	}
	rs_buf_labelled(text, ",\"omitted_rows\":", section->hidden_rows);
	rs_buf_text(text, ",\"rows\":[");
	RS_VEC_EACH (row, &section->shown)
		RS_TRY(add_row(section, *row));
	rs_buf_text(text, "]}");
	return nullptr;
}
