#include "record/flight/snapshot.h"

#include "base/error.h"
#include "base/thread.h"
#include "record/flight/store.h"

// Each costs some megabytes while it works.
enum { MOST_COPIERS = 4 };

struct copier {
	alignas(64) const struct rs_plan *plan;
	struct rs_feed *feed;
	struct rs_tally tally;
};

static struct rs_error *copy_sample(void *context, const struct rs_channel *channel,
				    const struct rs_sample *sample)
{
	struct copier *copier = context;
	struct rs_chain chain = { .words = sample->chain, .count = sample->chain_count };
	for (uint32_t i = 0; i < chain.count; i++) {
		chain.truncated |= chain.words[i] == RS_FRAME_TRUNCATED;
		chain.inferred |= chain.words[i] == RS_FRAME_INFERRED;
	}
	rs_tally_count_sample(&copier->tally, sample, &chain);
	RS_TRY(copier->feed->observe(copier->feed, sample, &chain));
	return copier->feed->add_sample(copier->feed, channel, sample);
}

static struct rs_error *copy_other(void *context, const struct perf_event_header *header)
{
	struct copier *copier = context;
	struct rs_record record;
	if (rs_record_decode(copier->plan->side_attr, header, &record))
		rs_tally_count_other(&copier->tally, &record);
	return copier->feed->add(copier->feed, header, header->size);
}

void rs_snapshot_limit(struct rs_file_snapshot *facts, uint64_t time, const char *why)
{
	if (time <= facts->start_time)
		return;
	facts->start_time = RS_MIN(time, facts->end_time);
	snprintf(facts->why_less, sizeof(facts->why_less), "%s", why);
}

static struct rs_error *copy_history(struct rs_run *run, struct rs_file_snapshot *facts,
				     struct rs_sink *sink, struct rs_tally *tally)
{
	struct copier copiers[MOST_COPIERS];
	struct rs_segment_visitor visitors[MOST_COPIERS];
	size_t cpus = rs_usable_cpus();
	size_t count = cpus > 1 ? RS_MIN(cpus, MOST_COPIERS) : 1;
	for (size_t i = 0; i < count; i++) {
		copiers[i] = (struct copier){ .plan = &run->plan, .tally = RS_EMPTY_TALLY };
		visitors[i] = (struct rs_segment_visitor){ &copiers[i], copy_sample, copy_other };
		RS_TRY(sink->open_feed(sink, run->processes, &copiers[i].feed));
	}

	RS_READ_LOCKED(&run->storing);
	uint64_t since = RS_MAX(facts->start_time, run->forgotten);
	RS_TRY(rs_run_replay(run, since, copiers->feed));
	RS_TRY(copiers->feed->flush(copiers->feed));
	uint64_t dropped_until;
	RS_TRY(rs_store_read(run->sink, since, facts->end_time, visitors, count, &dropped_until));
	rs_snapshot_limit(facts, dropped_until, "the history reached --max-memory");
	rs_snapshot_limit(facts, since, "the history reaches no further back than --last");
	for (size_t i = 0; i < count; i++) {
		RS_TRY(copiers[i].feed->flush(copiers[i].feed));
		rs_tally_add(tally, &copiers[i].tally);
	}
	return nullptr;
}

struct rs_error *rs_snapshot_write(struct rs_recorder *recorder, struct rs_window window,
				   struct rs_sink *sink, struct rs_recorder_account *account)
{
	struct rs_run *run = &recorder->run;
	struct rs_tally tally = RS_EMPTY_TALLY;
	uint64_t whole_since;
	RS_TRY(rs_recorder_sync(recorder, &whole_since));
	// What a ring overwrote after the window was saved is no loss to it.
	if (window.saving.time >= window.facts.end_time)
		whole_since = window.saving.whole_since;
	RS_TRY(sink->start(sink, &run->plan, recorder->rings));
	rs_snapshot_limit(&window.facts, window.began, "recording began then");
	RS_TRY(copy_history(run, &window.facts, sink, &tally));
	rs_snapshot_limit(&window.facts, whole_since, RS_WHY_OVERWRITTEN);
	struct rs_file_account figures = rs_tally_figures(&tally);
	if (account)
		account->samples = figures.samples;
	return sink->finish(sink, &figures, &window.facts, account);
}
