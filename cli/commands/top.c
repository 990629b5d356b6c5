// ringside top: the browser, live, on a flight recorder's history.
#include <errno.h>
#include <ringside/report.h>
#include <ringside/serve.h>

#include "flying/triggers.h"
#include "recording/session.h"
#include "report/screen.h"
#include "terminal/browser.h"

enum { NS_PER_MS = 1000000, FIRST_LOOK_MS = 300 };

struct settings {
	struct recording_settings recording;
	const char *sort;
	uint64_t last_ns;
	double delay_s;
	uint32_t rows, rounds;
	bool stdio;
};

struct top {
	const struct settings *settings;
	struct session *session;
};

#define AT(field) offsetof(struct settings, field)
static const struct option_spec options[] = {
	{ 0, "last", "TIME", parse_positive_duration, AT(last_ns),
	  "How much of the past is summed (5s)" },
	{ 'd', "delay", "SECONDS", parse_real, AT(delay_s), "The time between updates (2)" },
	{ 's', "sort", "KEYS", parse_text, AT(sort), "As in report (dso,sym)" },
	{ 0, "stdio", nullptr, nullptr, AT(stdio), "Print each update as text, as for a pipe" },
	{ 'E', "entries", "COUNT", parse_u32, AT(rows), "In text, the most rows of an update" },
	{ 0, "updates", "COUNT", parse_u32, AT(rounds), "In text, stop after this many" },
	{},
};

static struct rs_error *load_history(const struct top *top, enum rs_detail detail,
				     struct rs_profile **ret)
{
	struct rs_analysis_opts analysis = { .size = sizeof(analysis),
					     .threads = 1,
					     .detail = detail };
	struct rs_profile_opts opts = { .size = sizeof(opts), .analysis = &analysis };
	return rs_flight_profile(top->session->flight, top->settings->last_ns, &opts, ret);
}

// Inlined frames would mean reading debug information at every update, so only annotate has them.
static struct rs_error *load_live(void *context, enum rs_detail detail, struct rs_profile **ret)
{
	const struct top *top = context;
	RS_TRY(session_wait_for(top->session, 0));
	if (top->session->over)
		return nullptr;
	return load_history(top, detail == RS_DETAIL_INLINES ? RS_DETAIL_FUNCTIONS : detail, ret);
}

static struct rs_error *print_update(const struct top *top)
{
	const struct settings *settings = top->settings;
	char columns[256];
	snprintf(columns, sizeof(columns), "overhead_children,overhead,%s",
		 settings->sort ? settings->sort : "dso,sym");
	struct winsize screen = screen_size();
	struct rs_table_opts table_opts = { .size = sizeof(table_opts), .columns = columns };
	struct rs_report_opts opts = { .size = sizeof(opts),
				       .rows = settings->rows,
				       .height = settings->rows ? 0 : screen.ws_row,
				       .width = screen.ws_col };
	RS_AUTO(rs_profile) *profile = nullptr;
	RS_AUTO(rs_table) *table = nullptr;
	RS_TRY(load_history(top, RS_DETAIL_FUNCTIONS, &profile));
	RS_TRY(rs_table_make(profile, &table_opts, &table));
	RS_TRY(rs_report_write(table, &opts, stdout));
	return fflush(stdout) == 0 ? nullptr : rs_error_os(errno, "cannot write the output");
}

static struct rs_error *show(struct top *top)
{
	const struct settings *settings = top->settings;
	uint32_t refresh_ms = (uint32_t)(settings->delay_s * 1000);
	if (!settings->stdio && browser_can_open()) {
		top->session->console.quiet =
			true; // A warning would land in the middle of the screen.
		RS_TRY(session_wait_for(top->session, FIRST_LOOK_MS));
		return browse(&(struct browser_source){ "top", settings->sort, refresh_ms, top,
							load_live });
	}
	for (uint32_t round = 0;
	     !top->session->over && (!settings->rounds || round < settings->rounds); round++) {
		RS_TRY(session_wait_for(top->session, refresh_ms));
		struct rs_error *error = print_update(top);
		if (error && rs_error_errno(error) != EPIPE)
			return error;
		if (error) { // As after `| head`.
			rs_error_free(error);
			clearerr(stdout);
			break;
		}
	}
	return nullptr;
}

static struct rs_error *run(void *given, char **operands, int *status)
{
	struct settings *settings = given;
	if (settings->delay_s < 0.05 || settings->delay_s > 3600)
		return usage_error("--delay is from 0.05 to 3600 seconds");
	struct rs_table_needs needs;
	RS_TRY(rs_table_needs(settings->sort ? settings->sort : "sym", &needs));
	struct target_settings *target = &settings->recording.target;
	target->all_cpus |= !has_target(target, operands);
	AUTO_REQUEST request = {};
	RS_TRY(request_init(&request, &settings->recording));

	struct rs_flight_opts opts = { .size = sizeof(opts),
				       .flags = RS_FLIGHT_IGNORE_CRASHES,
				       .last_ns = settings->last_ns };
	AUTO_SESSION session = NEW_SESSION;
	RS_TRY(session_open(&session, &settings->recording.session, &request.opts, &opts,
			    operands));
	RS_TRY(session_start(&session, status));
	RS_TRY(show(&(struct top){ settings, &session }));
	return session_finish(&session, nullptr, status);
}

const struct command top_command = {
	.name = "top",
	.summary = "Show where the time goes, live",
	.operands = "[-- COMMAND...]",
	.description =
		"Sums the last seconds of a command, running processes or, with no target, the "
		"whole machine. On a terminal it is the browser of `ringside report`.",
	.runs_program = true,
	.groups =
		(const struct option_group[]){
			{ "Display", options },
			{ "What to record", target_options, AT(recording.target) },
			// To perf top, these two are the delay and the kernel's image.
			{ "Events and samples", sampling_options, AT(recording.sampling), "dk" },
			{ "Rings", draining_options, AT(recording.draining) },
			{} },
	.settings_size = sizeof(struct settings),
	.defaults = &(const struct settings){ .last_ns = UINT64_C(5000) * NS_PER_MS, .delay_s = 2 },
	.run = run,
};
