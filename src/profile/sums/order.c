#include "profile/sums/order.h"

#include "base/error.h"

struct ordering {
	const struct rs_table *table;
	size_t columns[RS_MOST_COLUMNS];
	size_t count;
};

static int compare_column(const struct rs_table *table, const struct rs_row *first,
			  const struct rs_row *second, size_t column)
{
	switch (table->columns[column].kind) {
	case RS_COLUMN_TOTAL:
		return RS_COMPARE(second->total.period, first->total.period);
	case RS_COLUMN_COUNT:
		return RS_COMPARE(second->self.count, first->self.count);
	case RS_COLUMN_KEY:
		break;
	default:
		return RS_COMPARE(second->self.period, first->self.period);
	}
	const char *one = rs_table_cell(table, first, column)->text;
	const char *other = rs_table_cell(table, second, column)->text;
	if (one == other)
		return 0;
	// Ids, times and weights start with a number, whose length counts first.
	size_t digits = strspn(one, "0123456789"), other_digits = strspn(other, "0123456789");
	if (!digits != !other_digits)
		return RS_COMPARE(other_digits, digits);
	return digits == other_digits ? strcmp(one, other) : RS_COMPARE(digits, other_digits);
}

static int compare_rows(const void *left, const void *right, void *context)
{
	const struct rs_row *first = left, *second = right;
	const struct ordering *ordering = context;
	const struct rs_table *table = ordering->table;
	int by_self = RS_COMPARE(second->self.period, first->self.period);
	int by_total = RS_COMPARE(second->total.period, first->total.period);
	int order = RS_COMPARE(first->event, second->event);
	for (size_t i = 0; !order && i < ordering->count; i++)
		order = compare_column(table, first, second, ordering->columns[i]);
	if (!order && (table->flags & RS_TABLE_BY_TOTAL))
		order = by_total;
	if (!order)
		order = by_self ? by_self : by_total;
	for (size_t i = 0; !order && i < table->column_count; i++)
		if (table->columns[i].kind == RS_COLUMN_KEY)
			order = compare_column(table, first, second, i);
	return order ? order : RS_COMPARE(first->id, second->id);
}

struct rs_error *rs_table_sort(struct rs_table_state *state, const char *order)
{
	struct ordering ordering = { &state->table };
	struct rs_keys keys = {};
	if (order)
		RS_TRY(rs_keys_parse(order, &keys));
	for (; ordering.count < keys.count; ordering.count++) {
		const struct rs_key *key = keys.items[ordering.count];
		size_t *column = &ordering.columns[ordering.count];
		while (state->keys.items[*column] != key)
			if (++*column == state->keys.count)
				return rs_error_invalid(
					"rows cannot be ordered by '%s', which is not a column",
					key->name);
	}
	if (state->rows.count)
		qsort_r(state->rows.items, state->rows.count, sizeof(struct rs_row), compare_rows,
			&ordering);
	return nullptr;
}
