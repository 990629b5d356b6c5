#include "report/preamble.h"

#include <ringside/describe.h>
#include <string.h>
#include <sys/stat.h>

static struct rs_error *open_input(const struct reading *reading, size_t index, bool quietly,
				   struct rs_reader **ret)
{
	struct rs_reader_opts opts = {
		.size = sizeof(opts),
		.listener = quietly ? NULL : &reading->console.listener,
		.guard_sigbus = true,
	};
	return rs_reader_open(reading->paths[index], &opts, ret);
}

static bool is_stream(const char *path)
{
	struct stat status;
	return strcmp(path, "-") == 0 || (stat(path, &status) == 0 && S_ISFIFO(status.st_mode));
}

struct rs_error *write_headers(const struct reading *reading, bool will_reread)
{
	for (size_t i = 0; i < reading->path_count; i++) {
		if (will_reread && is_stream(reading->paths[i]))
			return rs_error_with_remedy(
				usage_error("--header reads the input twice, which a pipe does not "
					    "allow"),
				"use --header-only, or save the recording to a file");
		RS_AUTO(rs_reader) *reader = NULL;
		RS_TRY(open_input(reading, i, will_reread, &reader));
		rs_describe_header(reader, stdout);
	}
	return NULL;
}

struct rs_error *write_record_counts(const struct reading *reading)
{
	for (size_t i = 0; i < reading->path_count; i++) {
		RS_AUTO(rs_reader) *reader = NULL;
		struct rs_file_totals totals;
		RS_TRY(open_input(reading, i, false, &reader));
		RS_TRY(rs_reader_total(reader, &totals));
		rs_describe_records(reader, &totals, stdout);
	}
	return NULL;
}
