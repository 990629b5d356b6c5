// ringside flight: keeps the last seconds, and writes them when something happens.
#include <ringside/control.h>
#include <stdio.h>

#include "flying/announcer.h"
#include "flying/triggers.h"
#include "recording/account.h"
#include "recording/session.h"
#include "serving/listen.h"

struct settings {
	struct recording_settings recording;
	struct trigger_settings triggers;
	struct listen_settings listen;
	struct rs_flight_opts flight;
	int64_t zstd_level;
	const char *program;
	struct text_list arguments;
};

#define AT(field) offsetof(struct settings, field)
static const struct option_spec snapshot_options[] = {
	{ 0, "last", "TIME", parse_positive_duration, AT(flight.last_ns),
	  "How far back a snapshot reaches (30s)" },
	{ 0, "max-memory", "SIZE", parse_positive_size, AT(flight.max_memory),
	  "The most that the history may take (256M)" },
	{ 'o', "output", "FOLDER", parse_text, AT(flight.folder),
	  "Where snapshots appear (" DEFAULT_SNAPSHOT_FOLDER ")" },
	{ 'z', "compression-level", "LEVEL", parse_compression_level, AT(zstd_level),
	  "Compress them with zstd (1)", "1" },
	{ 0, "max-snapshots", "COUNT", parse_positive_count, AT(flight.max_snapshots),
	  "Remove the folder's oldest past this many (100)" },
	{ 0, "max-disk", "SIZE", parse_positive_size, AT(flight.max_disk),
	  "And past this size in all (1G)" },
	{ 0, "exec", "PROGRAM", parse_text, AT(program),
	  "Run this after each snapshot, with no shell, and the path as its last argument" },
	{ 0, "exec-arg", "WORD", parse_text_list, AT(arguments),
	  "An argument for it, before the path; may be repeated" },
	{},
};

// It closes the server, which must not outlast the recording.
static struct rs_error *fly(struct session *session, const char *folder, struct rs_server *given,
			    int *status)
{
	RS_AUTO(rs_server) *server = given;
	RS_AUTO(rs_control) *control = nullptr;
	RS_TRY(rs_control_open(folder, session->flight, &control));
	RS_TRY(session_start(session, status));
	if (server)
		RS_TRY(rs_server_start(server, session->flight));
	if (server && !session->console.quiet)
		fprintf(stderr, "ringside: listening on %s\n", rs_server_url(server));
	while (!session->over)
		RS_TRY(session_wait(session));
	return nullptr;
}

static struct rs_error *run(void *given, char **operands, int *status)
{
	struct settings *settings = given;
	if (settings->arguments.count && !settings->program)
		return usage_error("--exec-arg needs --exec");
	AUTO_REQUEST request = {};
	RS_TRY(request_init(&request, &settings->recording));
	request.opts.zstd_level = settings->zstd_level;
	RS_AUTO(rs_server) *server = nullptr;
	RS_TRY(listen_open(&settings->listen, &server));

	// It outlasts the session, which writes the snapshots that are owed as it closes.
	AUTO_ANNOUNCER announcer = { .program = settings->program,
				     .arguments = settings->arguments };
	AUTO_SESSION session = NEW_SESSION;
	announcer.console = &session.console;
	settings->flight.on_snapshot = announce_snapshot;
	settings->flight.context = &announcer;
	triggers_apply(&settings->triggers, &settings->flight);
	RS_TRY(session_open(&session, &settings->recording.session, &request.opts,
			    &settings->flight, operands));
	RS_TRY(fly(&session, settings->flight.folder, RS_MOVE(server), status));

	struct rs_recorder_account account = { .size = sizeof(account) };
	struct rs_flight_figures figures = { .size = sizeof(figures) };
	RS_TRY(session_finish(&session, &account, status));
	rs_flight_figures(session.flight, &figures);
	if (!settings->recording.session.quiet)
		account_print_flight(&account, &figures, settings->triggers.slow_calls.count > 0);
	if (figures.failed_snapshots && !*status)
		*status = 1;
	return nullptr;
}

const struct command flight_command = {
	.name = "flight",
	.summary = "Keep the last seconds in memory, and write them when something happens",
	.operands = "[-- COMMAND...]",
	.description =
		"Records as `ringside record` does, but keeps only the last seconds, and writes "
		"nothing until a trigger. Each snapshot is a complete perf.data.\n\n"
		"SIGUSR2, `ringside snapshot` and the target dying of a signal are always "
		"triggers.\n\n"
		"    ringside flight --last 30s -o snapshots -p 1234\n"
		"    ringside flight --on-slow ./server:handle,50ms -- ./server",
	.runs_program = true,
	.groups = (const struct option_group[]){ { "Snapshots", snapshot_options },
						 { "Triggers", trigger_options, AT(triggers) },
						 { "Serving", listen_options, AT(listen) },
						 RECORDING_OPTION_GROUPS(struct settings),
						 {} },
	.settings_size = sizeof(struct settings),
	.defaults = &(const struct settings){ .flight = { .size = sizeof(struct rs_flight_opts),
							  .folder = DEFAULT_SNAPSHOT_FOLDER } },
	.run = run,
};
