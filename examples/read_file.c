// Reads a perf.data file, keeps pointers to its heaviest sample and its thread names, and uses them
// once every record has gone by.
#include <inttypes.h>
#include <ringside/reader.h>
#include <ringside/text.h>

#define MAX_NAMES 8

struct findings {
	uint64_t samples, period, heaviest_period;
	const struct perf_event_header *heaviest, *names[MAX_NAMES];
	size_t name_count;
};

// In a plain file this is the same pointer, into the mapping. Piped or packed records are copied.
static struct rs_error *keep(struct rs_reader *reader, const struct perf_event_header *record,
			     const struct perf_event_header **ret)
{
	*ret = rs_reader_keep(reader, record);
	return *ret ? nullptr : rs_error_no_memory();
}

static struct rs_error *look_at(struct rs_reader *reader, const struct perf_event_header *record,
				struct findings *found)
{
	if (record->type == PERF_RECORD_COMM && found->name_count < MAX_NAMES)
		return keep(reader, record, &found->names[found->name_count++]);
	struct rs_sample sample;
	if (record->type != PERF_RECORD_SAMPLE || !rs_reader_decode_sample(reader, record, &sample))
		return nullptr;
	found->samples++;
	found->period += sample.period;
	if (sample.period <= found->heaviest_period)
		return nullptr;
	found->heaviest_period = sample.period;
	return keep(reader, record, &found->heaviest);
}

static void show(const struct rs_reader *reader, const struct findings *found)
{
	printf("%" PRIu64 " samples, period %" PRIu64 "\n", found->samples, found->period);
	struct rs_sample sample;
	if (found->heaviest && rs_reader_decode_sample(reader, found->heaviest, &sample))
		printf("heaviest: period %" PRIu64 " at %#" PRIx64 " (%s)\n", sample.period,
		       sample.ip,
		       rs_reader_is_stable(reader, found->heaviest) ? "in place" : "copied");
	for (size_t i = 0; i < found->name_count; i++) {
		struct rs_record record;
		if (!rs_reader_decode_record(reader, found->names[i], &record))
			continue;
		printf("thread %d: ", record.comm.tid);
		rs_text_write(stdout, RS_SYNTAX_PLAIN, record.comm.name);
		putchar('\n');
	}
}

static struct rs_error *run(const char *path)
{
	RS_AUTO(rs_reader) *reader = nullptr;
	struct rs_reader_opts opts = { .size = sizeof(opts), .guard_sigbus = true };
	RS_TRY(rs_reader_open(path, &opts, &reader));
	struct findings found = {};
	for (const struct perf_event_header *record;;) {
		RS_TRY(rs_reader_next(reader, &record));
		if (!record)
			break;
		RS_TRY(look_at(reader, record, &found));
	}
	show(reader, &found);
	return nullptr;
}

int main(int argc, char **argv)
{
	if (argc != 2) {
		fputs("usage: read_file FILE\n", stderr);
		return 2;
	}
	RS_AUTO(rs_error) *error = run(argv[1]);
	if (error)
		fprintf(stderr, "read_file: %s\n", rs_error_message(error));
	return error != nullptr;
}
