// Splits a table into sections, and chooses the rows that each shows.
#include "base/error.h"
#include "base/opts.h"
#include "export/report/section.h"

// The lines of a screen that a section's comments and the shell's prompt take.
enum { SECTION_LINES = 10, OTHER_LINES = 4, FEWEST_ROWS = 3 };

static size_t most_rows(const struct rs_profile *profile, const struct rs_report_opts *opts)
{
	if (opts->rows || !opts->height)
		return opts->rows ? opts->rows : SIZE_MAX;
	int sections = 0;
	for (size_t i = 0; i < profile->event_count; i++)
		sections += profile->events[i].count != 0;
	int rows = (opts->height - OTHER_LINES) / RS_MAX(sections, 1) - SECTION_LINES;
	return (size_t)RS_MAX(rows, FEWEST_ROWS);
}

static uint64_t find_whole(const struct rs_section *section)
{
	bool is_relative = (section->opts->flags & RS_REPORT_RELATIVE) ||
			   section->all.period != section->event->period; // Weighed otherwise.
	return is_relative ? section->all.period
			   : RS_MAX(section->event->unfiltered_period, section->all.period);
}

static struct rs_error *choose_rows(struct rs_section *section, const struct rs_row *rows,
				    size_t count, size_t most)
{
	for (size_t i = 0; i < count; i++) {
		section->all.count += rows[i].self.count;
		section->all.period += rows[i].self.period;
	}
	section->whole = find_whole(section);
	for (const struct rs_row *row = rows; row < rows + count; row++) {
		if (section->shown.count < most &&
		    rs_percent(row->total.period, section->whole) >= section->opts->least_percent) {
			RS_TRY_ALLOC(rs_vec_push(&section->shown, row));
		} else {
			section->hidden_rows++;
			section->hidden_period += row->self.period;
		}
	}
	return NULL;
}

static void free_section(struct rs_section *section)
{
	rs_vec_free(&section->shown);
}

static struct rs_error *write_sections(const struct rs_section *blank)
{
	const struct rs_table *table = blank->table;
	const struct rs_profile *profile = table->profile;
	size_t most = most_rows(profile, blank->opts), sum = 0;
	for (size_t first = 0, end = 0; first < table->row_count; first = end) {
		uint32_t event = table->rows[first].event;
		while (end < table->row_count && table->rows[end].event == event)
			end++;
		__attribute__((cleanup(free_section))) struct rs_section section = *blank;
		section.event = &profile->events[event];
		for (; sum < profile->sum_count && profile->sums[sum].event == event; sum++)
			section.states[profile->sums[sum].state] += profile->sums[sum].period;
		RS_TRY(choose_rows(&section, table->rows + first, end - first, most));
		RS_TRY(blank->opts->flags & RS_REPORT_JSON ? rs_section_write_json(&section)
							   : rs_section_write_text(&section));
	}
	return NULL;
}

struct rs_error *rs_report_write(const struct rs_table *table, const struct rs_report_opts *opts,
				 FILE *out)
{
	struct rs_report_opts ours;
	RS_TRY(rs_opts_import(&ours, opts));
	if (ours.separator && (!*ours.separator || strcmp(ours.separator, ".") == 0))
		return rs_error_invalid("'%s' cannot separate columns", ours.separator);
	RS_AUTO_BUF text = { 0 };
	bool is_json = ours.flags & RS_REPORT_JSON;
	if (is_json) {
		rs_buf_labelled(&text, "{\"lost\":", table->profile->lost);
		rs_buf_text(&text, ",\"events\":[");
	} else if (!(ours.flags & RS_REPORT_ROWS_ONLY)) {
		rs_buf_labelled(&text, "# Total Lost Samples: ", table->profile->lost);
		rs_buf_text(&text, table->row_count ? "\n#\n" : "\n#\n# There are no samples.\n");
	}
	RS_TRY(write_sections(&(struct rs_section){ table, &ours, &text, out }));
	if (is_json)
		rs_buf_text(&text, "]}\n");
	return rs_buf_flush(&text, out);
}
