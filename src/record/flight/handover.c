// What a flight recorder does to a running recorder: empties its rings, and changes its sink.
#include "base/error.h"
#include "record/recorder.h"
#include "record/wall/wall.h"

struct rs_error *rs_recorder_sync(struct rs_recorder *recorder, uint64_t *whole_since)
{
	*whole_since = 0;
	RS_TRY(rs_wall_sync(recorder->run.wall));
	RS_VEC_EACH (lane, &recorder->lanes)
		RS_TRY(rs_collector_hand_over_all(&lane->collector, whole_since));
	RS_VEC_EACH (lane, &recorder->lanes)
		rs_backlog_await_stored(&lane->backlog);
	rs_run_await_pass(&recorder->run, rs_run_request_pass(&recorder->run));
	return nullptr;
}

struct rs_error *rs_recorder_switch_sink(struct rs_recorder *recorder, uint64_t since,
					 struct rs_sink **sink, struct rs_file_account *figures)
{
	struct rs_run *run = &recorder->run;
	struct rs_sink *next = *sink;
	size_t workers = recorder->lanes.count + (run->wall != nullptr);
	RS_AUTO_FREE struct rs_feed **feeds = calloc(workers + 1, sizeof(*feeds));
	RS_TRY_ALLOC(feeds);
	RS_TRY(next->start(next, &run->plan, recorder->rings));
	for (size_t i = 0; i <= workers; i++)
		RS_TRY(next->open_feed(next, run->processes, &feeds[i]));

	RS_WRITE_LOCKED(&run->storing);
	RS_TRY(rs_run_replay(run, since, feeds[workers]));
	struct rs_tally tally = RS_EMPTY_TALLY;
	for (size_t i = 0; i < workers; i++) {
		struct rs_worker *worker = rs_recorder_worker(recorder, i);
		rs_tally_add(&tally, &worker->tally);
		worker->tally = RS_EMPTY_TALLY;
		worker->feed = feeds[i];
	}
	recorder->tracker.feed = feeds[workers];
	rs_tally_add(&recorder->switched, &tally);
	recorder->has_switched = true;
	*figures = rs_tally_figures(&tally);
	*sink = run->sink;
	run->sink = next;
	return nullptr;
}
