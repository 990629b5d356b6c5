// Makes a flight recorder's next file: from its history, or by switching its output.
#include <errno.h>

#include "base/error.h"
#include "record/flight/state.h"
#include "record/flight/store.h"

// A sample can reach its ring, and a trigger its queue, a little after its time.
enum { SLACK_NS = RS_NS_PER_S };

struct rs_window rs_flight_window(const struct rs_flight *flight, const char *reason,
				  uint64_t first_time, uint64_t end_time)
{
	struct rs_window window = {
		.facts = { .trigger_time = first_time,
			   .asked_ns = flight->opts.last_ns + flight->opts.after_ns,
			   .start_time = rs_time_before(first_time, flight->opts.last_ns),
			   .end_time = end_time },
		.began = flight->began,
	};
	snprintf(window.facts.trigger, sizeof(window.facts.trigger), "%s", reason);
	if (end_time < first_time + flight->opts.after_ns)
		snprintf(window.facts.why_less, sizeof(window.facts.why_less),
			 "recording ended before --after had passed");
	if (!flight->recorder->run.plan.keeps_history) {
		window.facts.start_time = flight->switched_at;
		window.facts.asked_ns = end_time - flight->switched_at;
	} else if (flight->switched_at > flight->began) {
		rs_snapshot_limit(&window.facts, flight->switched_at + 1,
				  "the previous file ended then");
	}
	return window;
}

static struct rs_error *write_history(struct rs_flight *flight, struct rs_window window,
				      struct rs_sink *sink)
{
	RS_TRY(rs_snapshot_write(flight->recorder, window, sink, nullptr));
	RS_TRY(rs_folder_publish(&flight->folder, flight->folder.partial));
	if (flight->opts.flags & RS_FLIGHT_SWITCH_OUTPUT)
		flight->switched_at = window.facts.end_time;
	return nullptr;
}

static struct rs_error *switch_output(struct rs_flight *flight, struct rs_window window,
				      struct rs_sink **sink)
{
	uint64_t whole_since;
	struct rs_file_account figures;
	uint64_t now = window.facts.end_time = rs_flight_now(flight);
	RS_TRY(rs_recorder_sync(flight->recorder, &whole_since));
	RS_TRY(rs_recorder_switch_sink(flight->recorder, rs_time_before(now, SLACK_NS), sink,
				       &figures));
	flight->switched_at = now;

	// Records now go to the partial file, so the names must change even if sealing fails.
	rs_snapshot_limit(&window.facts, whole_since, RS_WHY_OVERWRITTEN);
	RS_AUTO(rs_error) *unsealed = (*sink)->finish(*sink, &figures, &window.facts, nullptr);
	struct rs_error *unmoved = rs_folder_publish(&flight->folder, flight->folder.output);
	if (!unmoved)
		unmoved = rs_folder_replace_output(&flight->folder);
	if (rs_run_fail(&flight->recorder->run, unmoved))
		return rs_error_unsupported("the output could not be moved");
	return RS_MOVE(unsealed);
}

struct rs_error *rs_flight_take(struct rs_flight *flight, struct rs_window window)
{
	if (flight->folder.fd < 0)
		return rs_error_invalid("this recorder has no folder for snapshots");
	RS_AUTO_CLOSE int fd = -1;
	RS_AUTO(rs_sink) *sink = nullptr;
	RS_TRY(rs_folder_begin(&flight->folder, &fd));
	struct rs_error *error =
		rs_file_sink_open_fd(&flight->recorder_opts, fd, flight->folder.path, &sink);
	if (!error)
		error = flight->recorder->run.plan.keeps_history
				? write_history(flight, window, sink)
				: switch_output(flight, window, &sink);
	if (!error)
		return nullptr;
	if (!flight->recorder->run.failed)
		rs_folder_discard(&flight->folder);
	int cause = rs_error_errno(error);
	if (cause == ENOSPC || cause == EDQUOT || cause == EFBIG)
		error = rs_error_with_remedy(error, "recording goes on; free some space, or lower "
						    "--max-disk or --last");
	return rs_error_with_context(error, "a snapshot failed");
}

struct rs_error *rs_flight_forget(struct rs_flight *flight, uint64_t time)
{
	struct rs_run *run = &flight->recorder->run;
	if (!run->plan.keeps_history) {
		run->forget_before = rs_time_before(flight->switched_at, SLACK_NS);
		return nullptr;
	}
	uint64_t before = rs_time_before(time, flight->opts.last_ns + SLACK_NS);
	uint64_t dropped_until = rs_store_dropped_until(run->sink);
	run->forget_before = RS_MAX(before, dropped_until);
	return rs_store_forget(run->sink, before);
}
