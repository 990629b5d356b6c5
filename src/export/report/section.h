// A report has a section for each event that has samples, or for each group of them.
#pragma once

#include <ringside/report.h>

#include "base/vec.h"
#include "export/writing.h"

// An event of a section.
struct rs_member {
	const struct rs_profile_event *event;
	const struct rs_row *rows;
	size_t row_count;
	struct rs_cost all; // Of its rows.
	uint64_t whole;     // The period that shares are of.
};

struct rs_section {
	const struct rs_table *table;
	const struct rs_report_opts *opts;
	struct rs_buf *text;
	FILE *out;

	RS_VEC(struct rs_member) members;
	const struct rs_profile_event *event; // The first member's, as is `whole`.
	uint64_t whole;
	struct rs_cost all;                    // Of all members.
	uint64_t states[RS_STATE_BLOCKED + 1]; // Periods.
	RS_VEC(const struct rs_row *) shown;
	// With several members: for each shown row, each member's row with the same keys, or NULL.
	RS_VEC(const struct rs_row *) peers;
	size_t hidden_rows;
	uint64_t hidden_period; // Their self periods.
};

static inline double rs_percent(uint64_t part, uint64_t whole)
{
	return whole ? 100 * (double)part / (double)whole : 0;
}

// A share with two decimals and no % sign, right-aligned in at least `width` columns.
static inline void rs_buf_percent(struct rs_buf *text, uint64_t part, uint64_t whole,
				  unsigned width)
{
	uint64_t hundredths = (uint64_t)__builtin_rint(100 * rs_percent(part, whole));
	rs_buf_decimal(text, hundredths / 100, width > 3 ? width - 3 : 0, ' ');
	rs_buf_char(text, '.');
	rs_buf_decimal(text, hundredths % 100, 2, '0');
}

// Fills `shown` and `peers` for a section with several members.
RS_MUST_USE struct rs_error *rs_section_join(struct rs_section *section, size_t most);
RS_MUST_USE struct rs_error *rs_section_write_text(const struct rs_section *section);
RS_MUST_USE struct rs_error *rs_section_write_json(const struct rs_section *section);
// The stacks under a row, in the style that the options name; in JSON, as an array.
RS_MUST_USE struct rs_error *rs_section_write_graph(const struct rs_section *section,
						    const struct rs_row *row);
