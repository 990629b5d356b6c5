// perf.data through the pipeline to a report and an export. The input's size picks the options.
#include <ringside/export.h>
#include <ringside/report.h>

#include "base/common.h"
#include "fuzz.h"

static void report(const struct rs_profile *profile, const char *columns, size_t choice)
{
	struct rs_table_opts sums = { sizeof(sums), columns, RS_TABLE_TOTALS | RS_TABLE_TREES };
	struct rs_report_opts layout = { sizeof(layout), choice % 2 ? RS_REPORT_JSON : 0,
					 .graph.style = choice % (RS_GRAPH_FOLDED + 1) };
	RS_AUTO(rs_table) *table = nullptr;
	if (fuzz_ok(rs_table_make(profile, &sums, &table)))
		fuzz_ok(rs_report_write(table, &layout, fuzz_sink()));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	static const char *const choices[] = { "overhead,comm,dso,sym", "pid,cpu,cgroup,srcline",
					       "symbol_from,symbol_to,mem,time" };
	const char *columns = choices[size % RS_COUNT_OF(choices)];
	struct rs_table_needs needs;
	if (!fuzz_ok(rs_table_needs(columns, &needs)))
		abort();
	struct rs_export_opts export = { sizeof(export), size % (RS_EXPORT_PERFETTO + 1) };
	struct rs_analysis_opts analysis = fuzz_analysis(RS_DETAIL_LINES);
	struct rs_profile_opts opts = { sizeof(opts), &analysis,
					needs.profile_flags | RS_PROFILE_SAMPLES,
					needs.slices ? RS_NS_PER_MS : 0 };
	struct fuzz_file file = fuzz_file(bytes, size);
	RS_AUTO(rs_profile) *profile = nullptr;
	if (!fuzz_ok(rs_profile_load(&file.path, 1, &opts, &profile)))
		return 0;
	report(profile, columns, size);
	fuzz_ok(rs_export(profile, &export, fuzz_sink()));
	return 0;
}
