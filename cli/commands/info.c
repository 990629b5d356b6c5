#include <errno.h>
#include <ringside/profile.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command.h"
#include "console.h"
#include "info/summary.h"

struct settings {
	const char *input;
	bool json, header, stats, strict, quiet, force;
};

static struct rs_error *count_truncated(const struct rs_profile *profile, uint64_t *ret)
{
	bool *is_cut = calloc(profile->stack_count + 1, sizeof(*is_cut));
	if (!is_cut)
		return rs_error_no_memory();
	for (size_t i = 0; i < profile->stack_count; i++) {
		const struct rs_profile_stack *stack = &profile->stacks[i];
		uint32_t function = profile->frames[stack->frame].function;
		is_cut[i] = stack->parent == RS_NONE
				    ? profile->functions[function].kind == RS_FUNCTION_TRUNCATED
				    : is_cut[stack->parent];
	}
	*ret = 0;
	for (size_t i = 0; i < profile->sum_count; i++)
		*ret += is_cut[profile->sums[i].stack] ? profile->sums[i].count : 0;
	free(is_cut);
	return NULL;
}

// Whether raw stack bytes reach a thread's first frame shows only when they are unwound.
static struct rs_error *unwind(const char *path, struct summary *summary)
{
	struct rs_analysis_opts analysis = { .size = sizeof(analysis) };
	struct rs_profile_opts opts = { .size = sizeof(opts), .analysis = &analysis };
	RS_AUTO(rs_profile) *profile = NULL;
	RS_TRY(rs_profile_load(&path, 1, &opts, &profile));
	return count_truncated(profile, &summary->totals.truncated_stacks);
}

static struct rs_error *summarize(const struct settings *settings, FILE *copy,
				  struct summary *summary)
{
	char copy_path[32];
	if (copy)
		snprintf(copy_path, sizeof(copy_path), "/proc/self/fd/%d", fileno(copy));
	if (summary->totals.raw_stacks)
		RS_TRY(unwind(copy ? copy_path : settings->input, summary));
	(settings->json ? summary_write_json : summary_write_text)(summary, stdout);
	return NULL;
}

static void close_file(FILE **file)
{
	if (*file)
		fclose(*file);
}

// A summary may need a second reading, so a pipe is kept in a file. Other input leaves *copy NULL.
static struct rs_error *keep_pipe(const char *path, FILE **copy)
{
	bool is_stdin = strcmp(path, "-") == 0;
	struct stat status;
	if ((is_stdin ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0 ||
	    !(S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode)))
		return NULL;
	__attribute__((cleanup(close_file))) FILE *named = is_stdin ? NULL : fopen(path, "re");
	FILE *from = is_stdin ? stdin : named;
	char bytes[1 << 16];
	bool is_sound = from && (*copy = tmpfile());
	for (size_t size; is_sound && (size = fread(bytes, 1, sizeof(bytes), from));)
		is_sound = fwrite(bytes, 1, size, *copy) == size;
	if (is_sound && !ferror(from) && fflush(*copy) == 0)
		return NULL;
	return rs_error_with_remedy(rs_error_os(errno, "cannot keep the pipe in a temporary file"),
				    "save it to a file, and name that with -i");
}

static struct rs_error *open_reader(const char *path, FILE *copy, struct console *console,
				    struct rs_reader **ret)
{
	struct rs_reader_opts opts = { .size = sizeof(opts),
				       .listener = &console->listener,
				       .guard_sigbus = true };
	if (!copy)
		return rs_reader_open(path, &opts, ret);
	return rs_reader_open_fd(fileno(copy), strcmp(path, "-") ? path : "standard input", &opts,
				 ret);
}

static struct rs_error *run(void *given, char **operands, int *status)
{
	(void)operands, (void)status;
	const struct settings *settings = given;
	if (settings->json && (settings->header || settings->stats))
		return usage_error(
			"--json cannot be used with --header or --stats, whose facts it has");
	struct console console;
	console_init(&console, settings->quiet);
	__attribute__((cleanup(close_file))) FILE *copy = NULL;
	if (!settings->header && !settings->stats)
		RS_TRY(keep_pipe(settings->input, &copy));
	RS_AUTO(rs_reader) *reader = NULL;
	RS_TRY(open_reader(settings->input, copy, &console, &reader));
	if (settings->header)
		rs_describe_header(reader, stdout);
	if (settings->header && !settings->stats && !settings->strict)
		return NULL;
	struct summary summary = { .reader = reader };
	RS_TRY(rs_reader_total(reader, &summary.totals));
	if (settings->stats)
		rs_describe_records(reader, &summary.totals, stdout);
	else if (!settings->header)
		RS_TRY(summarize(settings, copy, &summary));
	return settings->strict ? rs_reader_check_whole(reader) : NULL;
}

#define AT(field) offsetof(struct settings, field)

static const struct option_spec options[] = {
	{ 'i', "input", "FILE", parse_text, AT(input),
	  "the recording; - is standard input (default: perf.data)" },
	{ 0, "json", NULL, NULL, AT(json), "write one JSON object" },
	{ 0, "header", NULL, NULL, AT(header),
	  "show the headers, as perf report --header-only does" },
	{ 0, "header-only", NULL, NULL, AT(header) },
	{ 0, "stats", NULL, NULL, AT(stats), "count records by type, as perf report --stats does" },
	{ 0, "strict", NULL, NULL, AT(strict),
	  "exit with 1 if the recording is damaged or lost samples" },
	{ 'q', "quiet", NULL, NULL, AT(quiet), "show no warnings" },
	{ 'f', "force", NULL, NULL, AT(force) },
	{ 0 },
};

const struct command info_command = {
	.name = "info",
	.summary = "Say what a recording holds, and whether it is whole",
	.description = "Shows where and how a recording was made, its events, and how many samples "
		       "it has, "
		       "lost, or has with truncated stacks.",
	.groups = (const struct option_group[]){ { "Options", options, 0 }, { 0 } },
	.settings_size = sizeof(struct settings),
	.defaults = &(const struct settings){ .input = "perf.data" },
	.run = run,
};
