// perf.data through the pipeline to `script`, with every kind of record shown.
#include <ringside/script.h>

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	static const char *const more[] = { "+srcline,+symoff,+flags,+misc", nullptr };
	const uint64_t all_records = 2 * RS_SCRIPT_TEXT_POKES - RS_SCRIPT_TASKS;
	struct rs_analysis_opts analysis = fuzz_analysis(RS_DETAIL_INLINES);
	struct rs_script_opts opts = { sizeof(opts), &analysis, size % 3 == 1 ? more : nullptr,
				       all_records | (size % 3 == 2 ? RS_SCRIPT_JSON : 0) };
	fuzz_ok(rs_script(fuzz_file(bytes, size).path, &opts, fuzz_sink()));
	return 0;
}
