#include <math.h>
#include <stdlib.h>

#include "counting/tally.h"

static void series_add(struct series *series, double value)
{
	double step = value - series->mean;
	series->mean += step / ++series->count;
	series->squares += step * (value - series->mean);
}

double series_error(const struct series *series)
{
	if (series->count < 2 || series->mean == 0)
		return 0;
	return 100 * sqrt(series->squares / (series->count - 1) / series->count) / series->mean;
}

static struct rs_error *prepare(struct tally *tally, struct rs_event_list *list)
{
	size_t total = 0, events = rs_event_list_count(list);
	for (size_t i = 0, count; i < events; i++, total += count)
		rs_event_descriptors(rs_event_list_at(list, i), &count);
	if (!tally->earlier)
		tally->earlier = calloc(total + 1, sizeof(*tally->earlier));
	if (!tally->rows) {
		tally->descriptors = total;
		tally->rows = calloc(events + total + 1, sizeof(*tally->rows));
	}
	if (!tally->earlier || !tally->rows)
		return rs_error_no_memory();
	if (tally->per_cpu && total != tally->descriptors)
		return rs_error_new(RS_ERROR_SYSTEM, "the online CPUs changed between runs");
	return nullptr;
}

// Each descriptor has a share of the counters of its own, so each is scaled before they are summed.
static struct rs_error *read_row(const struct tally *tally, struct row *row, size_t first,
				 size_t end, struct rs_count *earlier)
{
	struct rs_count sum = {};
	for (size_t i = first; i < end; i++) {
		struct rs_count now;
		RS_TRY(rs_event_read(row->event, i, &now));
		if (now.enabled_ns < earlier[i].enabled_ns)
			continue; // A pinned event has lost its counter.
		struct rs_count step = { .value = now.value - earlier[i].value,
					 .enabled_ns = now.enabled_ns - earlier[i].enabled_ns,
					 .running_ns = now.running_ns - earlier[i].running_ns };
		earlier[i] = now;
		sum.value += tally->scales ? rs_count_scaled(&step) : step.value;
		sum.enabled_ns += step.enabled_ns;
		sum.running_ns += step.running_ns;
	}
	row->supported = first < end;
	series_add(&row->value, (double)sum.value);
	series_add(&row->enabled_ns, (double)sum.enabled_ns);
	series_add(&row->running_ns, (double)sum.running_ns);
	return nullptr;
}

struct rs_error *tally_read(struct tally *tally, struct rs_event_list *list, uint64_t elapsed_ns)
{
	RS_TRY(prepare(tally, list));
	series_add(&tally->elapsed_ns, (double)elapsed_ns);
	tally->count = 0;
	struct rs_count *earlier = tally->earlier;
	for (size_t i = 0, count; i < rs_event_list_count(list); i++, earlier += count) {
		struct rs_event *event = rs_event_list_at(list, i);
		const struct rs_descriptor *descriptors = rs_event_descriptors(event, &count);
		bool apart = tally->per_cpu && count;
		for (size_t at = 0; at < (apart ? count : 1); at++) {
			struct row *row = &tally->rows[tally->count++];
			// NOLINTNEXTLINE(*.ArrayBound): prepare() made a row for each.
			row->event = event;
			row->cpu = apart ? descriptors[at].cpu : RS_ANY_CPU;
			RS_TRY(read_row(tally, row, at, apart ? at + 1 : count, earlier));
		}
	}
	return nullptr;
}

void tally_rewind(struct tally *tally)
{
	free(RS_MOVE(tally->earlier));
}

void tally_clear(struct tally *tally)
{
	for (size_t i = 0; i < tally->count; i++)
		tally->rows[i] = (struct row){};
	tally->elapsed_ns = (struct series){};
}

void tally_free(struct tally *tally)
{
	free(tally->rows);
	free(tally->earlier);
}
