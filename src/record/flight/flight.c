// A flight recorder's public calls.
#include <poll.h>

#include "base/error.h"
#include "base/opts.h"
#include "record/flight/state.h"

#define DEFAULT(field, value) ((field) = (field) ? (field) : (value))

enum { LEAST_MEMORY = 256 * RS_KIB };
constexpr uint64_t LONGEST_NS = UINT64_C(366) * 86400 * RS_NS_PER_S;

static struct rs_error *settle_options(struct rs_flight_opts *opts)
{
	bool switches = opts->flags & RS_FLIGHT_SWITCH_OUTPUT;
	if (opts->flags >= RS_FLIGHT_ONE_FILE << 1)
		return rs_error_unsupported(
			"this version lacks a flag that the recorder was given");
	DEFAULT(opts->last_ns, 30 * RS_NS_PER_S);
	DEFAULT(opts->max_memory, 256 * RS_MIB);
	DEFAULT(opts->max_snapshots, switches ? UINT64_MAX : 100);
	DEFAULT(opts->max_disk, switches ? UINT64_MAX : RS_GIB);
	DEFAULT(opts->cooldown_ns, switches ? 10 * RS_NS_PER_MS : 5 * RS_NS_PER_S);
	if (switches)
		opts->flags |= RS_FLIGHT_IGNORE_CRASHES; // The last file holds them.
	if (opts->max_memory < LEAST_MEMORY)
		return rs_error_invalid("the history needs at least 256 KiB of memory");
	if (opts->last_ns > LONGEST_NS || opts->after_ns > LONGEST_NS ||
	    opts->cooldown_ns > LONGEST_NS || opts->every_ns > LONGEST_NS)
		return rs_error_invalid("a length of time cannot be more than a year");
	if (opts->switch_bytes && (!switches || opts->flags & RS_FLIGHT_OVERWRITE))
		return rs_error_invalid("only a file that grows can be switched by its size, which "
					"excludes --overwrite");
	return nullptr;
}

static struct rs_error *open_folder(struct rs_flight *flight)
{
	const struct rs_flight_opts *opts = &flight->opts;
	flight->folder.max_count = opts->max_snapshots;
	flight->folder.max_bytes = opts->max_disk;
	if (!(opts->flags & RS_FLIGHT_SWITCH_OUTPUT))
		return opts->folder ? rs_folder_open(&flight->folder, opts->folder) : nullptr;
	if (flight->recorder->run.plan.keeps_history)
		RS_TRY(rs_file_sink_open(&flight->recorder_opts, &flight->last_sink));
	if (opts->flags & RS_FLIGHT_ONE_FILE)
		return nullptr;
	const char *output = flight->recorder_opts.output;
	return rs_folder_open_beside(&flight->folder, output ? output : "perf.data");
}

static struct rs_error *open_recorder(struct rs_flight *flight)
{
	const struct rs_flight_opts *opts = &flight->opts;
	struct rs_keeping keeping = { RS_KEEP_LAST, opts->last_ns + opts->after_ns,
				      opts->max_memory };
	if (opts->flags & RS_FLIGHT_SWITCH_OUTPUT)
		keeping.what = opts->flags & RS_FLIGHT_OVERWRITE ? RS_KEEP_NEWEST : RS_KEEP_ALL;
	RS_TRY(rs_recorder_open_keeping(&flight->recorder_opts, &keeping, &flight->recorder));
	if (flight->recorder->run.plan.has_aux)
		return rs_error_invalid(
			"a hardware trace can only be recorded whole, into one file");
	return nullptr;
}

struct rs_error *rs_flight_open(const struct rs_flight_opts *opts, struct rs_flight **ret)
{
	RS_AUTO(rs_flight) *flight = calloc(1, sizeof(*flight));
	RS_TRY_ALLOC(flight);
	flight->folder.fd = flight->triggers.read_fd = flight->triggers.write_fd = -1;
	RS_TRY(rs_opts_import(&flight->opts, opts));
	RS_TRY(rs_opts_import(&flight->recorder_opts, flight->opts.recorder));
	pid_t self = getpid();
	if (!flight->opts.recorder) {
		flight->recorder_opts.pids = &self;
		flight->recorder_opts.pid_count = 1;
	}
	flight->opts.recorder = &flight->recorder_opts;
	RS_TRY(settle_options(&flight->opts));
	RS_TRY(open_recorder(flight));
	struct rs_run *run = &flight->recorder->run;
	RS_TRY(rs_triggers_open(&flight->triggers, run->plan.side_attr->clockid));
	RS_TRY(rs_watch_open(&flight->watch, &flight->opts, run, &flight->triggers));
	RS_TRY(open_folder(flight));
	*ret = RS_MOVE(flight);
	return nullptr;
}

struct rs_error *rs_flight_start(struct rs_flight *flight)
{
	uint64_t now = rs_flight_now(flight);
	RS_TRY(rs_recorder_start(flight->recorder));
	flight->began = flight->switched_at = now;
	RS_TRY(rs_thread_start("rs-snapshot", rs_flight_schedule, flight, &flight->thread));
	flight->runs = true;
	return rs_watch_start(&flight->watch);
}

struct rs_recorder *rs_flight_recorder(struct rs_flight *flight)
{
	return flight->recorder;
}

void rs_flight_trigger(struct rs_flight *flight, const char *reason)
{
	rs_triggers_put(&flight->triggers, (struct rs_trigger){ RS_TRIGGER_AUTOMATIC }, reason);
}

struct rs_error *rs_flight_request(struct rs_flight *flight, const char *reason,
				   rs_snapshot_done *done, void *context)
{
	struct rs_trigger trigger = { RS_TRIGGER_ASKED, .done = done, .context = context };
	if (flight->has_stopped)
		return rs_error_invalid("the recorder has stopped");
	if (!rs_triggers_put(&flight->triggers, trigger, reason) && done)
		return rs_error_with_remedy(rs_error_unsupported("too many triggers are waiting"),
					    "try again in a moment");
	return nullptr;
}

struct rs_error *rs_flight_write(struct rs_flight *flight, uint64_t ns, int fd)
{
	if (!flight->runs || flight->opts.flags & RS_FLIGHT_SWITCH_OUTPUT)
		return rs_error_invalid("the recorder is not running, or keeps no history");
	uint64_t now = rs_flight_now(flight);
	struct rs_window window = {
		.facts = { .asked_ns = ns, .start_time = rs_time_before(now, ns), .end_time = now },
		.began = flight->began,
	};
	RS_AUTO(rs_sink) *sink = nullptr;
	RS_TRY(rs_file_sink_open_fd(&(struct rs_recorder_opts){}, fd, "the snapshot", &sink));
	return rs_snapshot_write(flight->recorder, window, sink, nullptr);
}

void rs_flight_figures(struct rs_flight *flight, struct rs_flight_figures *ret)
{
	struct rs_run *run = &flight->recorder->run;
	struct rs_flight_figures figures = {
		.last_ns = flight->opts.last_ns,
		.samples = run->live.samples,
		.lost = run->live.lost,
		.truncated_stacks = run->live.truncated_stacks,
		.history_bytes = run->plan.keeps_history ? run->sink->size(run->sink) : 0,
		.snapshots = flight->snapshots,
		.failed_snapshots = flight->failed_snapshots,
	};
	rs_opts_export(ret, &figures);
}

static void put_surely(struct rs_flight *flight, enum rs_trigger_kind kind, const char *reason)
{
	while (!rs_triggers_put(&flight->triggers, (struct rs_trigger){ kind }, reason))
		poll(&(struct pollfd){ flight->triggers.write_fd, POLLOUT }, 1, -1);
}

static void stop_threads(struct rs_flight *flight)
{
	rs_watch_stop(&flight->watch);
	flight->has_stopped = true;
	if (flight->runs) {
		put_surely(flight, RS_TRIGGER_STOP, "");
		pthread_join(flight->thread, nullptr);
		flight->runs = false;
	}
	for (struct rs_trigger late; rs_triggers_take(&flight->triggers, &late);) {
		RS_AUTO(rs_error) *error = rs_error_invalid("the recorder has stopped");
		if (late.done)
			late.done(late.context, nullptr, error);
	}
}

static struct rs_error *finish_last_file(struct rs_flight *flight,
					 struct rs_recorder_account *account)
{
	if (!flight->last_sink)
		return rs_recorder_finish(flight->recorder, account);
	uint64_t now = rs_flight_now(flight);
	struct rs_recorder_account last = {};
	RS_TRY(rs_snapshot_write(flight->recorder, rs_flight_window(flight, "the end", now, now),
				 flight->last_sink, &last));
	RS_TRY(rs_recorder_finish(flight->recorder, account));
	account->file_bytes = last.file_bytes;
	account->samples = last.samples;
	return nullptr;
}

struct rs_error *rs_flight_finish(struct rs_flight *flight, struct rs_recorder_account *ret)
{
	if (!flight->runs)
		return rs_error_invalid("the recorder is not running");
	rs_watch_stop(&flight->watch);
	if (flight->opts.flags & RS_FLIGHT_AT_FINISH)
		put_surely(flight, RS_TRIGGER_ASKED, "the end");
	stop_threads(flight);
	struct rs_recorder_account account = { .size = sizeof(account) };
	RS_TRY(finish_last_file(flight, &account));
	if (flight->opts.flags & RS_FLIGHT_TIMESTAMP_LAST && flight->folder.output) {
		RS_TRY(rs_folder_publish(&flight->folder, flight->folder.output));
		if (flight->opts.on_snapshot)
			flight->opts.on_snapshot(flight->opts.context, flight->folder.latest,
						 nullptr);
	}
	if (ret)
		rs_opts_export(ret, &account);
	return nullptr;
}

void rs_flight_close(struct rs_flight *flight)
{
	if (!flight)
		return;
	stop_threads(flight);
	rs_sink_free(flight->last_sink);
	rs_recorder_close(flight->recorder);
	rs_watch_close(&flight->watch);
	rs_triggers_close(&flight->triggers);
	rs_folder_close(&flight->folder);
	free(flight);
}
