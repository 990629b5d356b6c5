// The sums and record counts of a whole recording.
#include <inttypes.h>
#include <ringside/describe.h>
#include <ringside/text.h>

#include "base/error.h"
#include "format/read/state.h"

static void add_sample(struct rs_file_totals *totals, const struct rs_sample *sample)
{
	totals->samples++;
	totals->period += sample->period;
	((uint64_t *)totals->event_samples)[sample->event]++;
	((uint64_t *)totals->event_periods)[sample->event] += sample->period;
	uint64_t time = sample->time < RS_PERF_OFF_CPU_TIME ? sample->time : 0;
	if (time && (!totals->first_time || time < totals->first_time))
		totals->first_time = time;
	totals->last_time = RS_MAX(totals->last_time, time);
	totals->raw_stacks += sample->user_regs.abi && sample->fields & PERF_SAMPLE_STACK_USER;
	totals->truncated_stacks +=
		sample->chain_count && sample->chain[sample->chain_count - 1] == RS_FRAME_TRUNCATED;
}

struct rs_error *rs_reader_total(struct rs_reader *reader, struct rs_file_totals *ret)
{
	size_t count = reader->events.count;
	uint64_t *sums = rs_arena_alloc(&reader->arena, 2 * count * sizeof(*sums));
	RS_TRY_ALLOC(sums);
	memset(sums, 0, 2 * count * sizeof(*sums));
	struct rs_file_totals totals = { .event_samples = sums, .event_periods = sums + count };
	for (const struct perf_event_header *record;;) {
		RS_TRY(rs_reader_next(reader, &record));
		if (!record)
			break;
		// Other records are decoded only so that damage to them is noticed.
		struct rs_sample sample;
		struct rs_record other;
		if (record->type != PERF_RECORD_SAMPLE &&
		    rs_reader_decode_record(reader, record, &other))
			continue;
		if (record->type == PERF_RECORD_SAMPLE &&
		    rs_reader_decode_sample(reader, record, &sample))
			add_sample(&totals, &sample);
	}
	*ret = totals;
	return nullptr;
}

static void print_count(FILE *out, const char *name, uint64_t count, uint64_t total)
{
	fprintf(out, "%16s events: %10" PRIu64, name, count);
	if (total)
		fprintf(out, "  (%4.1f%%)", 100.0 * (double)count / (double)total);
	fputc('\n', out);
}

void rs_describe_records(const struct rs_reader *reader, const struct rs_file_totals *totals,
			 FILE *out)
{
	const struct rs_file_tally *tally = &reader->tally;
	uint64_t total = tally->unknown_records;
	for (uint32_t type = 0; type < RS_RECORD_TYPE_COUNT; type++)
		total += tally->records[type];
	fputs("\nAggregated stats:\n", out);
	print_count(out, "TOTAL", total, 0);
	for (uint32_t type = 0; type < RS_RECORD_TYPE_COUNT; type++)
		if (tally->records[type])
			print_count(out, rs_record_name(type), tally->records[type], total);
	if (tally->unknown_records)
		print_count(out, "UNKNOWN", tally->unknown_records, total);
	for (size_t i = 0; i < reader->events.count; i++) {
		if (!totals->event_samples[i])
			continue;
		rs_text_write(out, RS_SYNTAX_PLAIN, reader->events.items[i].name);
		fputs(" stats:\n", out);
		print_count(out, "SAMPLE", totals->event_samples[i], 0);
	}
}
