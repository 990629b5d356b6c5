#include <string.h>
#include <unistd.h>

#include "flying/announcer.h"
#include "flying/switching.h"
#include "recording/account.h"
#include "recording/session.h"

struct settings {
	struct recording_settings recording;
	struct switching_settings switching;
	const char *output;
	int64_t zstd_level;
	uint64_t max_size;
	bool keeps_stack_bytes;
	bool already_so;
};

#define AT(field) offsetof(struct settings, field)
static const struct option_spec file_options[] = {
	{ 'o', "output", "FILE", parse_text, AT(output),
	  "Where to write; - is standard output (perf.data)" },
	{ 'z', "compression-level", "LEVEL", parse_compression_level, AT(zstd_level),
	  "Compress with zstd (1)", "1" },
	{ 0, "max-size", "SIZE", parse_size, AT(max_size), "Stop once the file is this large" },
	{ 0, "keep-stack-bytes", nullptr, nullptr, AT(keeps_stack_bytes),
	  "Store raw stacks as perf does; they hold the program's secrets" },
	// perf's flags for what is always so here.
	{ 'N', "no-buildid-cache", nullptr, nullptr, AT(already_so) },
	{ 'T', "timestamp", nullptr, nullptr, AT(already_so) },
	{ 0, "buildid-mmap", nullptr, nullptr, AT(already_so) },
	{ 0, "no-bpf-event", nullptr, nullptr, AT(already_so) },
	{},
};

static struct rs_error *run(void *given, char **operands, int *status)
{
	const struct settings *settings = given;
	if (strcmp(settings->output, "-") == 0 && isatty(STDOUT_FILENO))
		return rs_error_with_remedy(usage_error("a recording is not for a terminal"),
					    "pipe it to a reader, or name a file with -o");
	AUTO_REQUEST request = {};
	RS_TRY(request_init(&request, &settings->recording));
	request.opts.output = settings->output;
	request.opts.zstd_level = settings->zstd_level;
	request.opts.max_size = settings->max_size;
	if (settings->keeps_stack_bytes)
		request.opts.flags |= RS_RECORDER_STACK_BYTES;

	struct announcer announcer = {};
	AUTO_SESSION session = NEW_SESSION;
	announcer.console = &session.console;
	struct rs_flight_opts flight = { .size = sizeof(flight),
					 .on_snapshot = announce_snapshot,
					 .context = &announcer };
	RS_TRY(switching_apply(&settings->switching, &flight));
	RS_TRY(session_open(&session, &settings->recording.session, &request.opts,
			    flight.flags ? &flight : nullptr, operands));
	RS_TRY(session_start(&session, status));
	while (!session.over)
		RS_TRY(session_wait(&session));
	struct rs_recorder_account account = { .size = sizeof(account) };
	RS_TRY(session_finish(&session, &account, status));
	if (!settings->recording.session.quiet)
		account_print(&account,
			      flight.flags & RS_FLIGHT_TIMESTAMP_LAST ? nullptr : settings->output);
	return nullptr;
}

const struct command record_command = {
	.name = "record",
	.summary = "Sample a command, running processes or the machine into perf.data",
	.operands = "[-- COMMAND...]",
	.description =
		"Records COMMAND with its threads and children until it ends, and exits with its "
		"status. Given another target, it records that for as long as COMMAND runs, or "
		"else "
		"until Ctrl-C.\n\n"
		"Stacks are unwound while recording, so they need no flags, frame pointers or "
		"root, "
		"and no stack memory reaches the file. The file can be read at every moment, by "
		"perf "
		"too. An earlier one is kept as FILE.old.",
	.runs_program = true,
	.groups = (const struct option_group[]){ RECORDING_OPTION_GROUPS(struct settings),
						 { "The file", file_options },
						 { "Several files, or the newest samples",
						   switching_options, AT(switching) },
						 {} },
	.settings_size = sizeof(struct settings),
	.defaults = &(const struct settings){ .output = "perf.data" },
	.run = run,
};
