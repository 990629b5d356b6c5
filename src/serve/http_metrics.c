// /metrics. It holds no name from a recorded program, so nothing needs escaping.
#include <inttypes.h>

#include "base/file.h"
#include "serve/http_pages.h"

static void describe(FILE *out, const char *name, const char *help)
{
	fprintf(out, "# HELP %s %s\n# TYPE %s %s\n%s", name, help, name,
		strstr(name, "_total") ? "counter" : "gauge", name);
}

static void write_count(FILE *out, const char *name, uint64_t value, const char *help)
{
	describe(out, name, help);
	fprintf(out, " %" PRIu64 "\n", value);
}

// Not with %f, which follows the locale of the program that we are in.
static void write_seconds(FILE *out, const char *name, uint64_t ns, const char *help)
{
	describe(out, name, help);
	fprintf(out, " %" PRIu64 ".%09" PRIu64 "\n", ns / RS_NS_PER_S, ns % RS_NS_PER_S);
}

static struct rs_error *write_cost(FILE *out)
{
	RS_AUTO_BUF statm = {};
	RS_TRY(rs_read_file(&statm, "/proc/self/statm"));
	const char *sizes = rs_buf_string(&statm);
	uint64_t resident_pages = strtoull(sizes + strcspn(sizes, " "), nullptr, 10);
	write_seconds(out, "process_cpu_seconds_total", rs_clock_ns(CLOCK_PROCESS_CPUTIME_ID),
		      "The recorder's own CPU time.");
	write_count(out, "process_resident_memory_bytes", resident_pages * (uint64_t)getpagesize(),
		    "The recorder's own memory.");
	return nullptr;
}

struct rs_error *rs_http_write_metrics(struct rs_flight *flight,
				       const struct rs_http_counts *counts, FILE *out)
{
	struct rs_flight_figures figures = { .size = sizeof(figures) };
	rs_flight_figures(flight, &figures);
	describe(out, "ringside_build_info", "The recorder's version.");
	fprintf(out, "{version=\"%s\"} 1\n", rs_version());
	write_count(out, "ringside_samples_total", figures.samples, "Samples taken.");
	write_count(out, "ringside_lost_samples_total", figures.lost,
		    "Samples that found no room in a ring.");
	write_count(out, "ringside_truncated_stacks_total", figures.truncated_stacks,
		    "Samples whose stack lacks its first frames.");
	write_count(out, "ringside_history_bytes", figures.history_bytes,
		    "The memory that the history takes.");
	write_seconds(out, "ringside_history_limit_seconds", figures.last_ns,
		      "How far back the history may reach.");
	write_count(out, "ringside_snapshots_total", figures.snapshots, "Snapshots written.");
	write_count(out, "ringside_failed_snapshots_total", figures.failed_snapshots,
		    "Snapshots that could not be written.");
	write_count(out, "ringside_profiles_total", counts->profiles, "Profiles served.");
	write_count(out, "ringside_refused_requests_total", counts->refusals,
		    "Requests that were answered with an error.");
	return write_cost(out);
}
