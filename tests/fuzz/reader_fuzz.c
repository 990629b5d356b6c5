// perf.data, as `info` reads it: headers, every record, and the private section.
#include <ringside/describe.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	struct rs_reader_opts opts = { sizeof(opts), .chunk_bytes = 1024, .counter_deltas = true };
	RS_AUTO(rs_reader) *reader = nullptr;
	struct rs_file_totals totals;
	if (!fuzz_ok(rs_reader_open(fuzz_file(bytes, size).path, &opts, &reader)))
		return 0;
	rs_describe_header(reader, fuzz_sink());
	if (fuzz_ok(rs_reader_total(reader, &totals)))
		rs_describe_records(reader, &totals, fuzz_sink());
	if (!fuzz_ok(rs_reader_rewind(reader)))
		return 0;
	struct rs_record decoded;
	for (const struct perf_event_header *record;
	     fuzz_ok(rs_reader_next(reader, &record)) && record;)
		if (record->type != PERF_RECORD_SAMPLE &&
		    rs_reader_decode_record(reader, record, &decoded))
			fwrite(record, record->size, 1, fuzz_sink());
	fuzz_ok(rs_reader_check_whole(reader));
	return 0;
}
