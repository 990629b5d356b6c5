#include "record/worker.h"

#include "base/error.h"
#include "record/aux_trace.h"

struct rs_error *rs_worker_init(struct rs_worker *worker, struct rs_run *run,
				const struct rs_worker *sibling)
{
	worker->run = run;
	worker->tally.figures.first_time = UINT64_MAX;
	struct rs_unwinder_opts opts = {
		.size = sizeof(opts),
		.processes = run->processes,
		.sibling = sibling ? sibling->unwinder : NULL,
		.live = 1,
	};
	RS_TRY(rs_unwinder_new(&opts, &worker->unwinder));
	RS_TRY(rs_process_view_new(run->processes, &worker->view));
	worker->overlap = (struct rs_overlap){ &run->plan, worker->view };
	return run->sink->open_feed(run->sink, run->processes, &worker->feed);
}

void rs_worker_free(struct rs_worker *worker)
{
	rs_unwinder_free(worker->unwinder);
	rs_process_view_free(worker->view);
	rs_map_free(&worker->overlap.first_ids);
}

static void count_sample(struct rs_worker *worker, const struct rs_sample *sample,
			 const struct rs_chain *chain, uint32_t stack_limit)
{
	struct rs_file_account *figures = &worker->tally.figures;
	figures->samples++;
	figures->first_time = RS_MIN(figures->first_time, sample->time);
	figures->last_time = RS_MAX(figures->last_time, sample->time);
	figures->inferred_stacks += chain->inferred;
	worker->wants_live_stacks |= chain->outran_copy;
	if (!chain->truncated)
		return;
	figures->truncated_stacks++;
	if (chain->outran_copy && sample->stack_size == stack_limit)
		figures->shortened_stacks++;
	else if (chain->outran_copy)
		worker->tally.outgrown_stacks++;
}

static bool is_in_unknown_code(struct rs_worker *worker, const struct rs_sample *sample)
{
	if ((sample->misc & PERF_RECORD_MISC_CPUMODE_MASK) != PERF_RECORD_MISC_USER)
		return false;
	rs_process_view_seek(worker->view, sample->pid, sample->tid, sample->time);
	return !rs_process_view_user(worker->view, sample->ip);
}

// Both of these clear *keeps if the record is not to be stored as it is.
static struct rs_error *take_sample(struct rs_worker *worker,
				    const struct perf_event_header *record, uint32_t stack_limit,
				    bool *keeps)
{
	const struct rs_channel *channel = rs_plan_channel(&worker->run->plan, record);
	struct rs_sample sample;
	if (!rs_sample_decode(channel->attr, record, &sample))
		return rs_error_corrupt("the kernel wrote a sample that lacks some of its fields");
	if (RS_UNLIKELY(worker->run->target.may_overlap)) {
		struct rs_trailer source = { sample.pid, sample.tid, sample.time, sample.id };
		bool is_repeat;
		RS_TRY(rs_overlap_check(&worker->overlap, &source, &is_repeat));
		*keeps = !is_repeat;
		if (is_repeat)
			return NULL;
	}
	if (worker->run->target.has_siblings && is_in_unknown_code(worker, &sample))
		worker->run->needs_repair = true;
	struct rs_chain chain = { 0 };
	if (sample.fields & PERF_SAMPLE_CALLCHAIN)
		rs_unwind(worker->unwinder, channel->attr, &sample, &chain);
	count_sample(worker, &sample, &chain, stack_limit);
	RS_TRY(worker->feed->observe(worker->feed, &sample, &chain));
	if (!channel->stores_chain)
		return NULL;
	*keeps = false;
	sample.chain = chain.words;
	sample.chain_count = chain.count;
	return worker->feed->add_sample(worker->feed, channel, &sample);
}

static struct rs_error *take_other(struct rs_worker *worker, const struct perf_event_header *header,
				   bool *keeps)
{
	struct rs_record record;
	if (!rs_record_decode(worker->run->plan.side_attr, header, &record))
		return rs_error_corrupt("the kernel wrote a record that lacks some of its fields");
	if (record.type == PERF_RECORD_LOST)
		worker->tally.figures.lost += record.lost.count;
	else if (record.type == PERF_RECORD_THROTTLE)
		worker->tally.figures.throttled++;
	if (record.type != PERF_RECORD_SWITCH || !worker->run->target.may_overlap)
		return NULL;
	bool is_repeat;
	RS_TRY(rs_overlap_check(&worker->overlap, &record.trailer, &is_repeat));
	*keeps = !is_repeat;
	return NULL;
}

// Records that need no change go to the sink in runs. A rewritten sample may overtake such a run,
// which is harmless within one load: readers sort by time.
static struct rs_error *store_records(struct rs_worker *worker, const struct rs_load *load)
{
	struct rs_feed *feed = worker->feed;
	const char *end = load->records.bytes + load->records.size;
	const char *unstored = load->records.bytes;
	for (const char *at = unstored; at < end;) {
		const struct perf_event_header *record = (const void *)at;
		bool keeps = true;
		RS_TRY(record->type == PERF_RECORD_SAMPLE
			       ? take_sample(worker, record, load->stack_limit, &keeps)
			       : take_other(worker, record, &keeps));
		if (!keeps && unstored < at)
			RS_TRY(feed->add(feed, unstored, (size_t)(at - unstored)));
		at += record->size;
		if (!keeps)
			unstored = at;
	}
	return unstored < end ? feed->add(feed, unstored, (size_t)(end - unstored)) : NULL;
}

struct rs_error *rs_worker_store(struct rs_worker *worker, const struct rs_load *load)
{
	worker->wants_live_stacks = false;
	rs_unwinder_begin_batch(worker->unwinder);
	if (load->records.size)
		RS_TRY(store_records(worker, load));
	rs_run_note_sample(worker->run, worker->tally.figures.last_time);
	RS_TRY(worker->feed->flush(worker->feed));
	struct rs_aux_data data;
	for (size_t at = 0; rs_aux_trace_next(&load->aux, &at, &data);)
		RS_TRY(worker->feed->add_aux(worker->feed, &data));
	return NULL;
}

void rs_tally_add(struct rs_tally *sum, const struct rs_tally *part)
{
	struct rs_file_account *figures = &sum->figures;
	figures->first_time = RS_MIN(figures->first_time, part->figures.first_time);
	figures->last_time = RS_MAX(figures->last_time, part->figures.last_time);
	figures->samples += part->figures.samples;
	figures->lost += part->figures.lost;
	figures->throttled += part->figures.throttled;
	figures->truncated_stacks += part->figures.truncated_stacks;
	figures->inferred_stacks += part->figures.inferred_stacks;
	figures->shortened_stacks += part->figures.shortened_stacks;
	sum->outgrown_stacks += part->outgrown_stacks;
}
