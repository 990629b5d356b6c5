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

// The event whose rows start at `first`.
static struct rs_member find_member(const struct rs_section *section, size_t first)
{
	const struct rs_table *table = section->table;
	const struct rs_row *rows = &table->rows[first];
	struct rs_member member = { &table->profile->events[rows->event], rows };
	for (; first + member.row_count < table->row_count &&
	       rows[member.row_count].event == rows->event;
	     member.row_count++) {
		member.all.count += rows[member.row_count].self.count;
		member.all.period += rows[member.row_count].self.period;
	}
	bool is_relative = (section->opts->flags & RS_REPORT_RELATIVE) ||
			   (table->flags & (RS_TABLE_ACCESS_WEIGHTS | RS_TABLE_NAMED_ONLY));
	member.whole = is_relative ? member.all.period
				   : RS_MAX(member.event->unfiltered_period, member.event->period);
	return member;
}

static bool shares_section(const struct rs_section *section, uint32_t event)
{
	uint64_t flags = section->opts->flags;
	if ((flags & RS_REPORT_JSON) || !(flags & (RS_REPORT_GROUPS | RS_REPORT_ONE_GROUP)))
		return false;
	const struct rs_profile *profile = section->table->profile;
	bool has_groups = false, is_joined = true;
	for (const struct rs_profile_event *at = profile->events;
	     at < profile->events + profile->event_count; at++) {
		has_groups |= at->joins_previous;
		if (at > section->event && at <= &profile->events[event])
			is_joined &= at->joins_previous;
	}
	return is_joined || (!has_groups && (flags & RS_REPORT_ONE_GROUP));
}

// Moves *next past the section's rows.
static struct rs_error *gather_members(struct rs_section *section, size_t *next)
{
	const struct rs_table *table = section->table;
	do {
		struct rs_member member = find_member(section, *next);
		RS_TRY_ALLOC(rs_vec_push(&section->members, member));
		section->event = section->members.items->event;
		section->whole = section->members.items->whole;
		section->all.count += member.all.count;
		section->all.period += member.all.period;
		*next += member.row_count;
	} while (*next < table->row_count && shares_section(section, table->rows[*next].event));
	return nullptr;
}

static struct rs_error *choose_rows(struct rs_section *section, size_t most)
{
	if (section->members.count > 1)
		return rs_section_join(section, most);
	const struct rs_member *member = section->members.items;
	for (const struct rs_row *row = member->rows; row < member->rows + member->row_count;
	     row++) {
		if (section->shown.count < most &&
		    rs_percent(row->total.period, section->whole) >= section->opts->least_percent) {
			RS_TRY_ALLOC(rs_vec_push(&section->shown, row));
		} else {
			section->hidden_rows++;
			section->hidden_period += row->self.period;
		}
	}
	return nullptr;
}

static void free_section(struct rs_section *section)
{
	rs_vec_free(&section->members);
	rs_vec_free(&section->shown);
	rs_vec_free(&section->peers);
}

static struct rs_error *write_sections(const struct rs_section *blank)
{
	const struct rs_table *table = blank->table;
	const struct rs_profile *profile = table->profile;
	size_t most = most_rows(profile, blank->opts), sum = 0;
	for (size_t next = 0; next < table->row_count;) {
		uint32_t event = table->rows[next].event;
		[[gnu::cleanup(free_section)]] struct rs_section section = *blank;
		RS_TRY(gather_members(&section, &next));
		for (; sum < profile->sum_count && profile->sums[sum].event <= event; sum++)
			if (profile->sums[sum].event == event)
				section.states[profile->sums[sum].state] +=
					profile->sums[sum].period;
		RS_TRY(choose_rows(&section, most));
		RS_TRY(blank->opts->flags & RS_REPORT_JSON ? rs_section_write_json(&section)
							   : rs_section_write_text(&section));
	}
	return nullptr;
}

struct rs_error *rs_report_write(const struct rs_table *table, const struct rs_report_opts *opts,
				 FILE *out)
{
	struct rs_report_opts ours;
	RS_TRY(rs_opts_import(&ours, opts));
	if (ours.separator && (!*ours.separator || strcmp(ours.separator, ".") == 0))
		return rs_error_invalid("'%s' cannot separate columns", ours.separator);
	RS_AUTO_BUF text = {};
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
