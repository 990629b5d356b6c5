#include "record/worker.h"

#include "base/error.h"
#include "record/aux_trace.h"
#include "record/flight/probes.h"
#include "stack/unwinder.h"

struct rs_error *rs_worker_init(struct rs_worker *worker, struct rs_run *run,
				const struct rs_worker *sibling)
{
	worker->run = run;
	worker->tally = RS_EMPTY_TALLY;
	struct rs_unwinder_opts opts = {
		.size = sizeof(opts),
		.processes = run->processes,
		.sibling = sibling ? sibling->unwinder : nullptr,
		.live = worker->reads_rings ? RS_LIVE_WITHOUT_WAITING : 1,
	};
	RS_TRY(rs_unwinder_new(&opts, &worker->unwinder));
	RS_TRY(rs_process_view_new(run->processes, &worker->view));
	worker->overlap = (struct rs_overlap){ &run->plan, &run->target, worker->view };
	return run->sink->open_feed(run->sink, run->processes, &worker->feed);
}

void rs_worker_free(struct rs_worker *worker)
{
	rs_unwinder_free(worker->unwinder);
	rs_process_view_free(worker->view);
	rs_overlap_free(&worker->overlap);
	rs_outlook_free(&worker->outlook);
}

static void count_sample(struct rs_worker *worker, const struct rs_sample *sample,
			 const struct rs_chain *chain, uint32_t stack_limit)
{
	struct rs_file_account *figures = &worker->tally.figures;
	rs_tally_count_sample(&worker->tally, sample, chain);
	if (!chain->truncated)
		return;
	if (chain->outran_copy && sample->stack_size == stack_limit)
		figures->shortened_stacks++;
	else if (chain->outran_copy)
		worker->tally.outgrown_stacks++;
}

struct rs_error *rs_worker_observe(struct rs_worker *worker, const struct rs_sample *sample,
				   const struct rs_chain *chain, uint32_t stack_limit)
{
	count_sample(worker, sample, chain, stack_limit);
	return worker->feed->observe ? worker->feed->observe(worker->feed, sample, chain) : nullptr;
}

void rs_worker_find_chain(struct rs_worker *worker, const struct perf_event_attr *attr,
			  struct rs_sample *sample, struct rs_chain *ret)
{
	if (RS_UNLIKELY(worker->run->return_probes))
		rs_probes_mend_stack(worker->run->return_probes, worker->view, sample);
	struct rs_sequel_wish wish =
		rs_unwind_knowing(worker->unwinder, attr, sample, &worker->after, ret);
	worker->wants_live_stacks |= ret->outran_copy;
	if (wish.is_wanted && worker->chase)
		worker->wants_chaser |=
			rs_chase_ask(worker->chase, attr, sample->tid, wish.stack_top);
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
	struct rs_sample *sample = &worker->sample;
	bool is_like_last = channel == worker->channel;
	worker->channel = channel;
	if (!(is_like_last ? rs_sample_decode_next : rs_sample_decode)(channel->attr, record,
								       sample))
		return rs_error_corrupt("the kernel wrote a sample that lacks some of its fields");
	// A backward ring may hold what is older than any window.
	if (RS_UNLIKELY(sample->time < worker->run->forgotten)) {
		*keeps = false;
		return nullptr;
	}
	if (RS_UNLIKELY(worker->run->checks_overlap)) {
		struct rs_trailer source = { sample->pid, sample->tid, sample->time, sample->id };
		bool is_repeat;
		RS_TRY(rs_overlap_check(&worker->overlap, &source, true, &is_repeat));
		*keeps = !is_repeat;
		if (is_repeat)
			return nullptr;
	}
	if (worker->run->target.has_siblings && is_in_unknown_code(worker, sample))
		worker->run->needs_repair = true;
	struct rs_chain chain = {};
	if (sample->fields & PERF_SAMPLE_CALLCHAIN)
		rs_worker_find_chain(worker, channel->attr, sample, &chain);
	RS_TRY(rs_worker_observe(worker, sample, &chain, stack_limit));
	if (!channel->stores_chain)
		return nullptr;
	*keeps = false;
	sample->chain = chain.words;
	sample->chain_count = chain.count;
	return worker->feed->add_sample(worker->feed, channel, sample);
}

static struct rs_error *take_other(struct rs_worker *worker, const struct perf_event_header *header,
				   bool *keeps)
{
	struct rs_record record;
	if (!rs_record_decode(worker->run->plan.side_attr, header, &record))
		return rs_error_corrupt("the kernel wrote a record that lacks some of its fields");
	rs_tally_count_other(&worker->tally, &record);
	if (record.type != PERF_RECORD_SWITCH || !worker->run->target.may_overlap)
		return nullptr;
	bool is_repeat;
	RS_TRY(rs_overlap_check(&worker->overlap, &record.trailer, false, &is_repeat));
	*keeps = !is_repeat;
	return nullptr;
}

// Records that need no change go to the sink in runs. A rewritten sample may overtake such a run,
// which is harmless within one load: readers sort by time.
static struct rs_error *store_records(struct rs_worker *worker, const struct rs_load *load)
{
	struct rs_feed *feed = worker->feed;
	const char *end = load->records.bytes + load->records.size;
	const char *unstored = load->records.bytes;
	size_t next_sequel = 0;
	worker->after = (struct rs_aftermath){ .reach_ahead = rs_outlook_reach,
					       .context = &worker->outlook };
	rs_outlook_begin(&worker->outlook, &worker->run->plan, end);
	for (const char *at = unstored; at < end;) {
		const struct perf_event_header *record = (const void *)at;
		bool keeps = true;
		worker->outlook.rest = at;
		if (load->sequels.size)
			worker->after.sequel = rs_errand_result(&load->sequels, &next_sequel,
								(size_t)(at - load->records.bytes));
		RS_TRY(record->type == PERF_RECORD_SAMPLE
			       ? take_sample(worker, record, load->stack_limit, &keeps)
			       : take_other(worker, record, &keeps));
		if (!keeps && unstored < at)
			RS_TRY(feed->add(feed, unstored, (size_t)(at - unstored)));
		at += record->size;
		if (!keeps)
			unstored = at;
	}
	RS_TRY_ALLOC(!worker->outlook.failed);
	return unstored < end ? feed->add(feed, unstored, (size_t)(end - unstored)) : nullptr;
}

struct rs_error *rs_worker_begin_batch(struct rs_worker *worker)
{
	worker->wants_live_stacks = false;
	worker->after = (struct rs_aftermath){};
	rs_unwinder_begin_batch(worker->unwinder);
	return worker->run->return_probes ? rs_probes_catch_up(worker->run->return_probes)
					  : nullptr;
}

struct rs_error *rs_worker_end_batch(struct rs_worker *worker, const struct rs_file_account *before)
{
	struct rs_run *run = worker->run;
	const struct rs_file_account *after = &worker->tally.figures;
	rs_run_note_sample(run, after->last_time);
	run->live.samples += after->samples - before->samples;
	run->live.lost += after->lost - before->lost;
	run->live.truncated_stacks += after->truncated_stacks - before->truncated_stacks;
	RS_TRY(worker->feed->flush(worker->feed));
	if (rs_run_is_full(run))
		rs_run_end(run);
	return nullptr;
}

struct rs_error *rs_worker_store(struct rs_worker *worker, const struct rs_load *load)
{
	RS_READ_LOCKED(&worker->run->storing);
	struct rs_file_account before = worker->tally.figures;
	RS_TRY(rs_worker_begin_batch(worker));
	if (load->records.size)
		RS_TRY(store_records(worker, load));
	RS_TRY(rs_worker_end_batch(worker, &before));
	struct rs_aux_data data;
	for (size_t at = 0; rs_aux_trace_next(&load->aux, &at, &data);)
		RS_TRY(worker->feed->add_aux(worker->feed, &data));
	if (load->aux.size && rs_run_is_full(worker->run))
		rs_run_end(worker->run);
	return nullptr;
}
