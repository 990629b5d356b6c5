// A tally's rows in perf's three formats.
#include <inttypes.h>
#include <math.h>
#include <ringside/text.h>
#include <string.h>

#include "counting/tally.h"

// What a row shows. `value` is in `unit`.
struct cells {
	const char *absence; // Stands in for the value; or NULL.
	double value;
	int decimals;
	const char *unit, *name;
	double running_percent;
	double metric;
	const char *metric_unit; // "" if there is no metric.
	int metric_decimals;
};

static bool is_event(const struct row *row, uint32_t type, uint32_t config)
{
	const struct perf_event_attr *attr = rs_event_attr(row->event);
	return attr->type == type && (uint32_t)attr->config == config;
}

static bool is_clock(const struct row *row)
{
	return is_event(row, PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK) ||
	       is_event(row, PERF_TYPE_SOFTWARE, PERF_COUNT_SW_CPU_CLOCK);
}

static double clock_beside(const struct tally *tally, const struct row *row)
{
	for (const struct row *other = tally->rows; other < tally->rows + tally->count; other++)
		if (other->cpu == row->cpu && is_clock(other))
			return other->value.mean;
	return 0;
}

// The count of a like event on the same CPU, type of core and privilege levels; or 0.
static double count_beside(const struct tally *tally, const struct row *row, uint32_t config)
{
	const struct perf_event_attr *ours = rs_event_attr(row->event);
	for (const struct row *other = tally->rows; other < tally->rows + tally->count; other++) {
		const struct perf_event_attr *theirs = rs_event_attr(other->event);
		if (other->cpu == row->cpu && is_event(other, ours->type, config) &&
		    theirs->config >> 32 == ours->config >> 32 &&
		    theirs->exclude_user == ours->exclude_user &&
		    theirs->exclude_kernel == ours->exclude_kernel)
			return other->value.mean;
	}
	return 0;
}

static bool set_ratio(struct cells *cells, double part, double whole, const char *unit,
		      int decimals)
{
	if (whole <= 0)
		return false;
	cells->metric = part / whole;
	cells->metric_unit = unit;
	cells->metric_decimals = decimals;
	return true;
}

static bool set_hardware_ratio(const struct tally *tally, const struct row *row,
			       struct cells *cells)
{
	enum { MISS = PERF_COUNT_HW_CACHE_RESULT_MISS << 16 };
	static const struct {
		uint32_t type, part, whole;
		const char *unit;
	} ratios[] = {
		{ PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS, PERF_COUNT_HW_CPU_CYCLES,
		  "insn per cycle" },
		{ PERF_TYPE_HARDWARE, PERF_COUNT_HW_BRANCH_MISSES,
		  PERF_COUNT_HW_BRANCH_INSTRUCTIONS, "% of all branches" },
		{ PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES, PERF_COUNT_HW_CACHE_REFERENCES,
		  "% of all cache refs" },
		{ PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_L1D | MISS, PERF_COUNT_HW_CACHE_L1D,
		  "% of all L1-dcache accesses" },
		{ PERF_TYPE_HW_CACHE, PERF_COUNT_HW_CACHE_LL | MISS, PERF_COUNT_HW_CACHE_LL,
		  "% of all LL-cache accesses" },
	};
	for (size_t i = 0; i < sizeof(ratios) / sizeof(*ratios); i++)
		if (is_event(row, ratios[i].type, ratios[i].part))
			return set_ratio(
				cells, row->value.mean * (*ratios[i].unit == '%' ? 100 : 1),
				count_beside(tally, row, ratios[i].whole), ratios[i].unit, 2);
	return false;
}

static void set_metric(const struct tally *tally, const struct row *row, struct cells *cells)
{
	static const char *const rates[] = { "/sec", "K/sec", "M/sec", "G/sec" };
	double count = row->value.mean, clock_ns = clock_beside(tally, row);
	if (is_clock(row)) {
		set_ratio(cells, count, tally->elapsed_ns.mean, "CPUs utilized", 3);
	} else if (is_event(row, PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES)) {
		set_ratio(cells, count, clock_ns, "GHz", 3);
	} else if (!set_hardware_ratio(tally, row, cells) &&
		   set_ratio(cells, count * 1e9, clock_ns, rates[0], 3)) {
		for (int step = 1; step < 4 && cells->metric >= 1000; step++)
			set_ratio(cells, cells->metric, 1000, rates[step], 3);
	}
}

static struct cells cells_of(const struct tally *tally, const struct row *row)
{
	double scale, enabled = row->enabled_ns.mean, running = row->running_ns.mean;
	const char *unit = rs_event_unit(row->event, &scale);
	struct cells cells = {
		.value = row->value.mean * scale,
		.decimals = floor(scale) == scale ? 0 : 2,
		.unit = unit,
		.name = rs_event_name(row->event),
		.running_percent = running < enabled ? 100 * running / enabled : 100,
		.metric_unit = "",
	};
	if (running > 0)
		set_metric(tally, row, &cells);
	else
		cells.absence = row->supported ? "<not counted>" : "<not supported>";
	return cells;
}

static void print_value(FILE *out, const struct cells *cells, int width, int decimals)
{
	if (cells->absence)
		fprintf(out, "%*s", width, cells->absence);
	else
		fprintf(out, "%'*.*f", width, decimals, cells->value);
}

static void print_table_row(FILE *out, const struct row *row, const struct cells *cells)
{
	print_value(out, cells, 18, cells->decimals);
	fprintf(out, " %-4s ", cells->unit);
	rs_text_write(out, RS_SYNTAX_PLAIN, cells->name);
	size_t length = strlen(cells->name);
	fprintf(out, "%*s", length < 32 ? 32 - (int)length : 0, "");
	if (*cells->metric_unit)
		fprintf(out, " # %8.*f%s%-26s", cells->metric_decimals, cells->metric,
			*cells->metric_unit == '%' ? "" : " ", cells->metric_unit);
	else
		fprintf(out, "%38s", "");
	if (series_error(&row->value) > 0)
		fprintf(out, "  ( +-%6.2f%% )", series_error(&row->value));
	if (cells->running_percent < 100)
		fprintf(out, "  (%.2f%%)", cells->running_percent);
}

static void print_csv_row(FILE *out, const char *comma, const struct row *row,
			  const struct cells *cells)
{
	print_value(out, cells, 0, cells->decimals);
	fprintf(out, "%s%s%s", comma, cells->unit, comma);
	rs_text_write(out, RS_SYNTAX_PLAIN, cells->name);
	if (row->value.count > 1)
		fprintf(out, "%s%.2f%%", comma, series_error(&row->value));
	fprintf(out, "%s%.0f%s%.2f%s", comma, row->running_ns.mean, comma, cells->running_percent,
		comma);
	if (*cells->metric_unit)
		fprintf(out, "%.*f", cells->metric_decimals, cells->metric);
	fprintf(out, "%s%s", comma, cells->metric_unit + strspn(cells->metric_unit, "% "));
}

static void print_json_row(FILE *out, const struct row *row, const struct cells *cells)
{
	fputs("\"counter-value\" : \"", out);
	print_value(out, cells, 0, 6);
	fputs("\", \"unit\" : ", out);
	rs_text_write(out, RS_SYNTAX_JSON, cells->unit);
	fputs(", \"event\" : ", out);
	rs_text_write(out, RS_SYNTAX_JSON, cells->name);
	if (row->value.count > 1)
		fprintf(out, ", \"variance\" : %.2f", series_error(&row->value));
	fprintf(out,
		", \"event-runtime\" : %.0f, \"pcnt-running\" : %.2f, \"metric-value\" : \"%f\", "
		"\"metric-unit\" : \"%s\"}",
		row->running_ns.mean, cells->running_percent, cells->metric,
		cells->metric_unit + strspn(cells->metric_unit, "% "));
}

static void print_labels(const struct tally *tally, const struct layout *layout, int cpu)
{
	FILE *out = layout->out;
	const char *comma = layout->json ? ", " : layout->separator ? layout->separator : " ";
	bool is_table = layout_is_table(layout);
	if (layout->json)
		fputs(layout->intervals ? "{\"interval\" : " : "{", out);
	if (layout->intervals)
		fprintf(out, "%*" PRIu64 ".%09" PRIu64 "%s", is_table ? 6 : 0,
			layout->time_ns / 1000000000, layout->time_ns % 1000000000, comma);
	if (!tally->per_cpu)
		return;
	char number[16] = "";
	if (cpu != RS_ANY_CPU)
		snprintf(number, sizeof(number), "%d", cpu);
	if (layout->json)
		fprintf(out, "\"cpu\" : \"%s\", ", number);
	else
		fprintf(out, "CPU%-*s%s", is_table ? 7 : 0, number, comma);
}

void tally_print(const struct tally *tally, const struct layout *layout)
{
	for (const struct row *row = tally->rows; row < tally->rows + tally->count; row++) {
		struct cells cells = cells_of(tally, row);
		print_labels(tally, layout, row->cpu);
		if (layout->json)
			print_json_row(layout->out, row, &cells);
		else if (layout->separator)
			print_csv_row(layout->out, layout->separator, row, &cells);
		else
			print_table_row(layout->out, row, &cells);
		fputc('\n', layout->out);
	}
}
