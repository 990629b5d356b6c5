#include "profile/pipeline/worker.h"

#include "base/error.h"
#include "stack/kernel_frames.h"

struct rs_error *rs_worker_start(struct rs_worker *worker, const struct rs_worker *sibling)
{
	const struct rs_recording *input = worker->input;
	const struct rs_file_header *header = input->header;
	worker->wanted_events = calloc(header->event_count, sizeof(bool));
	RS_TRY_ALLOC(worker->wanted_events);
	for (size_t i = 0; i < header->event_count; i++)
		worker->wanted_events[i] =
			rs_filter_passes_event(input->filter, header->events[i].name);
	RS_TRY(rs_process_view_new(input->processes, &worker->view));
	struct rs_unwinder_opts opts = {
		.size = sizeof(opts),
		.processes = input->processes,
		.sibling = sibling ? sibling->unwinder : nullptr,
		.machine = rs_unwind_machine(header->arch),
	};
	worker->has_high_kernel = opts.machine != UINT32_MAX;
	return rs_unwinder_new(&opts, &worker->unwinder);
}

void rs_worker_stop(struct rs_worker *worker)
{
	rs_unwinder_free(worker->unwinder);
	rs_process_view_free(worker->view);
	free(worker->wanted_events);
	rs_vec_free(&worker->steps);
	rs_map_free(&worker->trap_entries);
}

static struct rs_error *visit_sample(struct rs_worker *worker, const struct rs_sample *sample,
				     uint64_t position)
{
	const struct rs_recording *input = worker->input;
	const struct rs_filter *filter = input->filter;
	if (filter->checks_samples && !rs_filter_passes_moment(filter, sample))
		return nullptr;
	bool is_bystander = filter->checks_samples && !rs_filter_passes_ids(filter, sample);
	struct rs_error *(*show)(struct rs_worker *, const struct rs_sample *) =
		is_bystander ? worker->consumer->bystander : worker->consumer->sample;
	if (!show)
		return nullptr;
	worker->time = input->is_untimed ? position : sample->time;
	if (!is_bystander)
		worker->task =
			rs_process_view_seek(worker->view, sample->pid, sample->tid, worker->time);
	worker->sample = sample;
	worker->has_steps = false;
	if (!sample->counter_count)
		return worker->wanted_events[sample->event] ? show(worker, sample) : nullptr;
	for (uint32_t i = 0; i < sample->counter_count; i++) {
		struct rs_sample member;
		if (rs_reader_member(input->reader, sample, i, &member) &&
		    worker->wanted_events[member.event])
			RS_TRY(show(worker, &member));
	}
	return nullptr;
}

struct rs_error *rs_worker_visit(struct rs_worker *worker, const struct perf_event_header *record,
				 uint64_t position)
{
	const struct rs_reader *reader = worker->input->reader;
	if (record->type == PERF_RECORD_SAMPLE) {
		struct rs_sample sample;
		if (rs_reader_decode_sample(reader, record, &sample))
			return visit_sample(worker, &sample, position);
	} else {
		struct rs_record other;
		// A file that shrinks turns a record that was chosen into zeros.
		if (rs_reader_decode_record(reader, record, &other) && rs_record_name(other.type)) {
			worker->time = worker->input->is_untimed ? position : other.trailer.time;
			return worker->consumer->other(worker, record, &other);
		}
	}
	worker->unreadable++;
	return nullptr;
}

// False if `word` is an address.
static bool read_context(uint64_t word, uint64_t user_flags, uint64_t *flags)
{
	switch (word) {
	case PERF_CONTEXT_KERNEL:
		*flags = RS_STEP_KERNEL;
		return true;
	case PERF_CONTEXT_USER:
		*flags = user_flags;
		return true;
	case PERF_CONTEXT_HV:
	case PERF_CONTEXT_GUEST:
	case PERF_CONTEXT_GUEST_KERNEL:
	case PERF_CONTEXT_GUEST_USER:
		*flags = RS_STEP_FOREIGN;
		return true;
	default:
		return false;
	}
}

static bool is_mark(const struct rs_chain *chain, uint32_t at)
{
	if (chain->words[at] == RS_FRAME_TRUNCATED)
		return chain->truncated && at + 1 == chain->count;
	return chain->words[at] == RS_FRAME_INFERRED && chain->inferred;
}

static void unwind(struct rs_worker *worker, struct rs_chain *ret)
{
	const struct rs_sample *sample = worker->sample;
	const struct perf_event_attr *attr = worker->input->header->events[sample->event].attr;
	struct rs_sample timed;
	if (worker->input->is_untimed) {
		timed = *sample;
		timed.time = worker->time;
		sample = &timed;
	}
	struct rs_chain packed = {};
	bool is_packed =
		sample->stack_size && rs_chains_find(&worker->input->packed_chains,
						     rs_chains_key(sample, worker->time), &packed);
	// A binary that was missing at packing may be here now.
	bool needs_walk = !is_packed || packed.truncated;
	if (needs_walk)
		rs_unwind(worker->unwinder, attr, sample, ret);
	if (!needs_walk || (is_packed && ret->truncated && packed.count >= ret->count))
		*ret = packed;
}

// Is this kernel frame the entry code of an interrupt or a fault?
static bool is_trap_entry(struct rs_worker *worker, struct rs_step step)
{
	struct rs_map_entry *known = rs_map_insert(&worker->trap_entries, step.ip);
	if (known && known->value)
		return known->value - 1;
	struct rs_site site = rs_worker_locate(worker, step);
	struct rs_symbol symbol;
	bool is_entry =
		site.binary && rs_binary_symbol(site.binary, site.address, site.time, &symbol) &&
		(strncmp(symbol.name, "asm_", 4) == 0 || strncmp(symbol.name, "el1h_64_", 8) == 0);
	if (known)
		known->value = 1 + is_entry;
	return is_entry;
}

bool rs_worker_unwind(struct rs_worker *worker)
{
	if (worker->has_steps)
		return true;
	unwind(worker, &worker->chain);
	const uint64_t *words = worker->chain.words;
	uint32_t length = worker->chain.count;
	worker->steps.count = 0;
	if (!rs_vec_reserve(&worker->steps, length + (size_t)1))
		return false;

	struct rs_step *steps = worker->steps.items;
	struct rs_step leaf = rs_step_of_sample(worker->sample);
	uint64_t user_flags = worker->sample->stack_size ? RS_STEP_UNWOUND : 0;
	uint64_t flags = leaf.flags;
	uint32_t most = worker->input->opts->max_stack;
	size_t count = 0;
	// With perf's --user-callchains, time in the kernel must not pass for its caller's own.
	const struct perf_event_attr *attr =
		worker->input->header->events[worker->sample->event].attr;
	if (attr->exclude_callchain_kernel && !attr->exclude_kernel &&
	    leaf.flags == RS_STEP_KERNEL && length && words[0] == (uint64_t)PERF_CONTEXT_USER)
		steps[count++] = leaf;
	for (uint32_t i = 0; i < length && (!most || count < most); i++) {
		uint64_t word = words[i];
		if (word >= (uint64_t)PERF_CONTEXT_MAX && read_context(word, user_flags, &flags))
			continue;
		bool marks = word <= RS_FRAME_INFERRED && is_mark(&worker->chain, i);
		if (marks && !count)
			steps[count++] = leaf;
		// Trapped at its first instruction, a function must not be named for the one
		// before.
		if (flags == (RS_STEP_KERNEL | RS_STEP_RETURN) &&
		    rs_may_start_kernel_function(word) && is_trap_entry(worker, steps[count - 1]))
			flags = RS_STEP_KERNEL;
		steps[count++] = (struct rs_step){ word, marks ? RS_STEP_MARK : flags };
		flags |= RS_STEP_RETURN;
	}
	if (!count)
		steps[count++] = leaf;
	worker->steps.count = count;
	worker->has_steps = true;
	return true;
}

struct rs_step rs_step_of_sample(const struct rs_sample *sample)
{
	unsigned mode = sample->misc & PERF_RECORD_MISC_CPUMODE_MASK;
	if (mode == PERF_RECORD_MISC_KERNEL)
		return (struct rs_step){ sample->ip, RS_STEP_KERNEL };
	return (struct rs_step){ sample->ip, mode > PERF_RECORD_MISC_USER ? RS_STEP_FOREIGN : 0 };
}

struct rs_step rs_worker_guess_step(struct rs_worker *worker, uint64_t ip)
{
	bool is_kernel = ip >> 63 && !rs_process_view_user(worker->view, ip);
	return (struct rs_step){ ip, is_kernel ? RS_STEP_KERNEL : 0 };
}

struct rs_site rs_worker_locate(struct rs_worker *worker, struct rs_step step)
{
	if (step.flags & RS_STEP_MARK)
		return (struct rs_site){ .mark = (uint32_t)step.ip };
	uint64_t ip = step.ip - (step.flags & RS_STEP_RETURN && step.ip);
	struct rs_site site = { .address = ip, .kernel = step.flags & RS_STEP_KERNEL };
	// An interrupt that comes late can pair the kernel's mode with a user address.
	bool has_skidded = site.kernel && worker->has_high_kernel && ip >> 32 && !(ip >> 63);
	if ((step.flags & RS_STEP_FOREIGN) || has_skidded)
		return site;
	const struct rs_mapping *mapping = site.kernel ? rs_process_view_kernel(worker->view, ip)
						       : rs_process_view_user(worker->view, ip);
	if (mapping) {
		site.binary = mapping->binary;
		site.address = rs_mapping_address(mapping, ip);
		site.time = worker->sample->time;
	}
	return site;
}
