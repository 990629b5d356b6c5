#include "record/plan.h"

#include <ringside/unwind.h>
#include <string.h>

#include "base/error.h"
#include "record/keeping.h"
#include "record/rates.h"
#include "record/wall/channels.h"

// From here on, opening tracking events of their own would double the time that attaching takes.
enum { MANY_DESCRIPTORS = 1024, SPARE_DESCRIPTORS = 128 };

static struct rs_error *parse_events(struct rs_plan *plan, const struct rs_recorder_opts *opts)
{
	struct rs_event_list_opts list_opts = { .size = sizeof(list_opts),
						.listener = opts->listener,
						.locate = rs_function_offset };
	RS_TRY(rs_event_list_new(&list_opts, &plan->list));
	plan->has_waits = opts->flags & RS_RECORDER_WALL;
	if (!opts->event_count && !plan->has_waits)
		RS_TRY(rs_event_list_add_default(plan->list));
	for (size_t i = 0; i < opts->event_count; i++) {
		RS_TRY(rs_event_list_parse(plan->list, opts->events[i].text));
		if (opts->events[i].filter)
			RS_TRY(rs_event_list_filter(plan->list, opts->events[i].filter));
	}
	RS_TRY(rs_event_list_replace_cycles(plan->list));
	if (plan->has_waits)
		RS_TRY(rs_waits_add_timer(plan->list));
	struct rs_event *event;
	for (size_t i = 0; (event = rs_event_list_at(plan->list, i)); i++) {
		if (rs_event_terms(event)->no_time)
			return rs_error_invalid(
				"%s: samples need their time to find their mappings",
				rs_event_name(event));
		struct rs_channel channel = { .event = event, .attr = rs_event_attr(event) };
		RS_TRY_ALLOC(rs_vec_push(&plan->channels, channel));
		plan->has_aux |= rs_event_has_aux(event);
	}
	return nullptr;
}

static enum rs_call_graph call_graph_of(struct rs_event *event, enum rs_call_graph asked)
{
	static const char *const terms[] = { [RS_CALL_GRAPH_DWARF] = "dwarf",
					     [RS_CALL_GRAPH_FP] = "fp",
					     [RS_CALL_GRAPH_LBR] = "lbr",
					     [RS_CALL_GRAPH_NONE] = "no" };
	const char *term = rs_event_terms(event)->call_graph;
	for (unsigned kind = RS_CALL_GRAPH_DWARF; term && kind < RS_COUNT_OF(terms); kind++)
		if (strcmp(term, terms[kind]) == 0)
			return kind;
	if (rs_event_has_aux(event) || rs_is_read_by_leader(event))
		return RS_CALL_GRAPH_NONE;
	if (asked > RS_CALL_GRAPH_ALL)
		return asked;
	if (!rs_is_probe(event))
		return RS_CALL_GRAPH_DWARF;
	return asked == RS_CALL_GRAPH_ALL ? RS_CALL_GRAPH_FP : RS_CALL_GRAPH_NONE;
}

void rs_ask_for_stack_copy(struct perf_event_attr *attr)
{
	attr->sample_type |= PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
	attr->sample_regs_user = rs_unwind_register_mask();
	attr->exclude_callchain_user = 1;
}

static struct rs_error *ask_for_stack_copy(struct rs_channel *channel,
					   const struct rs_recorder_opts *opts)
{
	uint32_t bytes = rs_event_terms(channel->event)->stack_size;
	if (!bytes)
		bytes = opts->stack_bytes;
	if (bytes > 64 * RS_KIB)
		return rs_error_invalid("the kernel copies at most 64 KiB of a stack");
	channel->stack_bytes = (uint32_t)RS_MIN(rs_align_up(bytes, 8), RS_LARGEST_STACK_COPY);
	channel->copies_stack = true;
	channel->stores_chain = !(opts->flags & RS_RECORDER_STACK_BYTES);
	rs_ask_for_stack_copy(channel->attr);
	return nullptr;
}

static struct rs_error *ask_for_stacks(struct rs_channel *channel,
				       const struct rs_recorder_opts *opts)
{
	struct perf_event_attr *attr = channel->attr;
	enum rs_call_graph kind = call_graph_of(channel->event, opts->call_graph);
	if (opts->branch_filter && !attr->branch_sample_type)
		attr->branch_sample_type = opts->branch_filter;
	if (kind == RS_CALL_GRAPH_LBR) {
		if (attr->branch_sample_type)
			return rs_error_invalid("--call-graph lbr needs the branch recorder for "
						"itself, so it excludes -b and -j");
		attr->branch_sample_type = PERF_SAMPLE_BRANCH_USER | PERF_SAMPLE_BRANCH_CALL_STACK |
					   PERF_SAMPLE_BRANCH_NO_CYCLES |
					   PERF_SAMPLE_BRANCH_NO_FLAGS;
	}
	if (attr->branch_sample_type)
		attr->sample_type |= PERF_SAMPLE_BRANCH_STACK;
	if (kind != RS_CALL_GRAPH_NONE)
		attr->sample_type |= PERF_SAMPLE_CALLCHAIN;
	return kind == RS_CALL_GRAPH_DWARF ? ask_for_stack_copy(channel, opts) : nullptr;
}

static struct rs_error *check_clock(const struct rs_plan *plan, clockid_t clock)
{
	if (plan->has_aux)
		return rs_error_invalid(
			"a hardware trace is decoded by the kernel's own clock, so it excludes -k");
	if (clock == CLOCK_MONOTONIC || clock == CLOCK_MONOTONIC_RAW)
		return nullptr;
	// The others cannot be read in a non-maskable interrupt.
	RS_VEC_EACH (channel, &plan->channels)
		if (channel->attr->type != PERF_TYPE_SOFTWARE)
			return rs_error_with_remedy(
				rs_error_invalid("the kernel cannot time %s by that clock",
						 rs_event_name(channel->event)),
				"use -k monotonic or monotonic_raw, or only software events");
	return nullptr;
}

// What all events agree on: the fields that end each record, their clock, and how they start.
static struct perf_event_attr common_attr(const struct rs_plan *plan,
					  const struct rs_recorder_opts *opts,
					  const struct rs_target *target)
{
	struct perf_event_attr attr = {
		.size = sizeof(attr),
		.type = PERF_TYPE_SOFTWARE,
		.config = PERF_COUNT_SW_DUMMY,
		.sample_period = 1,
		.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME,
		.read_format = PERF_FORMAT_ID | PERF_FORMAT_LOST,
		.inherit = target->inherits,
		.enable_on_exec =
			target->kind == RS_TARGET_CHILD && !(opts->flags & RS_RECORDER_PAUSED),
		// Decoding a hardware trace needs the kernel's own clock.
		.use_clockid = !plan->has_aux,
		.clockid = plan->has_aux ? 0
			   : opts->clock ? *opts->clock
					 : CLOCK_MONOTONIC,
		.disabled = 1,
		.sample_id_all = 1,
		.watermark = 1,
		.exclude_kernel = 1,
		.exclude_hv = 1,
	};
	bool has_cpu = opts->flags & RS_RECORDER_SAMPLE_CPU || opts->cpus ||
		       target->kind == RS_TARGET_CPUS || plan->has_aux;
	RS_VEC_EACH (channel, &plan->channels)
		has_cpu |= rs_is_probe(channel->event);
	if (has_cpu)
		attr.sample_type |= PERF_SAMPLE_CPU;
	if (plan->channels.count > 1 || plan->has_aux || plan->has_waits ||
	    target->kind == RS_TARGET_RUNNING)
		attr.sample_type |= PERF_SAMPLE_IDENTIFIER;
	return attr;
}

static void ask_for_fields(struct rs_channel *channel, const struct perf_event_attr *common,
			   const struct rs_recorder_opts *opts)
{
	struct perf_event_attr *attr = channel->attr;
	attr->sample_type |= common->sample_type;
	attr->read_format |= common->read_format;
	attr->enable_on_exec = common->enable_on_exec;
	attr->use_clockid = common->use_clockid;
	attr->clockid = common->clockid;
	attr->disabled = attr->sample_id_all = attr->watermark = 1;
	if (!rs_event_terms(channel->event)->has_inherit)
		attr->inherit = common->inherit;
	if (rs_is_probe(channel->event))
		attr->sample_type |= PERF_SAMPLE_RAW;
	if (attr->sample_type & PERF_SAMPLE_READ && rs_event_group_size(channel->event) > 1)
		attr->read_format |= PERF_FORMAT_GROUP;
	if (opts->flags & RS_RECORDER_DATA_ADDRESS)
		attr->sample_type |= PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC;
	if (opts->cpus)
		rs_event_set_cpus(channel->event, opts->cpus);
}

static void ask_for_tracking(struct perf_event_attr *attr)
{
	attr->mmap = attr->mmap2 = attr->build_id = 1;
	attr->comm = attr->comm_exec = attr->task = 1;
}

static bool should_share_rings(const struct rs_plan *plan, const struct rs_recorder_opts *opts,
			       const struct rs_target *target, const struct rs_machine *machine)
{
	const struct perf_event_attr *first = plan->channels.items[0].attr;
	bool is_on_every_cpu = plan->channels.count == 1 || first->type == PERF_TYPE_SOFTWARE ||
			       rs_is_probe(plan->channels.items[0].event);
	if (target->kind != RS_TARGET_RUNNING || !is_on_every_cpu || opts->cpus ||
	    first->write_backward || first->inherit != target->inherits || plan->has_aux ||
	    opts->flags & (RS_RECORDER_PAUSED | RS_RECORDER_PAUSABLE))
		return false;
	uint64_t each = rs_threads_count(target->threads) *
			(target->per_thread ? 1 : rs_cpus_count(target->online));
	return each >= MANY_DESCRIPTORS ||
	       each * (plan->channels.count + 1) + SPARE_DESCRIPTORS > machine->descriptor_limit;
}

static struct rs_error *add_tracking(struct rs_plan *plan, struct perf_event_attr attr,
				     const struct rs_recorder_opts *opts,
				     const struct rs_target *target)
{
	plan->tracking = plan->channels.items[0].event;
	if (!plan->shares_rings) {
		// A thread that is not sampled can still map code for one that is.
		attr.inherit = target->kind != RS_TARGET_CPUS && !target->per_thread;
		attr.enable_on_exec = target->kind == RS_TARGET_CHILD;
		// At once, so that a binary is opened while its process lives.
		attr.wakeup_watermark = 1;
		RS_TRY(rs_event_list_add(plan->list, &attr, "dummy:u", &plan->tracking));
		rs_event_set_tracking(plan->tracking);
		// A process brings its mappings along when it joins a cgroup.
		if (opts->cgroup)
			rs_event_set_system_wide(plan->tracking);
	}
	struct perf_event_attr *tracking = rs_event_attr(plan->tracking);
	ask_for_tracking(tracking);
	tracking->ksymbol = 1;
	// perf reads a binary's unwind tables through its data mappings.
	tracking->mmap_data =
		!!(opts->flags & (RS_RECORDER_DATA_ADDRESS | RS_RECORDER_STACK_BYTES));
	plan->side_attr = tracking;
	return nullptr;
}

static struct rs_error *add_switches(struct rs_plan *plan, struct perf_event_attr attr,
				     const struct rs_recorder_opts *opts)
{
	struct rs_event *event = plan->tracking;
	if (!plan->shares_rings) {
		RS_TRY(rs_event_list_add(plan->list, &attr, "dummy:u", &event));
		rs_event_set_cpus(event, opts->cpus);
	}
	rs_event_attr(event)->context_switch = 1;
	plan->channels.items[0].stored.context_switch = 1;
	return nullptr;
}

static void state_demand(struct rs_plan *plan, const struct rs_recorder_opts *opts,
			 const struct rs_target *target)
{
	struct rs_demand *demand = &plan->demand;
	size_t threads = rs_threads_count(target->threads);
	if (!plan->shares_rings)
		demand->tracking_rings =
			target->per_thread ? threads : rs_cpus_count(target->online);
	demand->ring_bytes = opts->ring_bytes;
	RS_VEC_EACH (channel, &plan->channels) {
		demand->copies_stacks |= channel->copies_stack;
		demand->stack_bytes = RS_MAX(demand->stack_bytes, channel->stack_bytes);
	}
}

struct rs_error *rs_plan_init(struct rs_plan *plan, const struct rs_recorder_opts *opts,
			      const struct rs_keeping *keeping, const struct rs_target *target,
			      const struct rs_machine *machine)
{
	if (opts->call_graph > RS_CALL_GRAPH_NONE)
		return rs_error_invalid("call graph %u is unknown", opts->call_graph);
	RS_TRY(parse_events(plan, opts));
	if (opts->clock)
		RS_TRY(check_clock(plan, *opts->clock));
	struct perf_event_attr common = common_attr(plan, opts, target);
	RS_VEC_EACH (channel, &plan->channels) {
		ask_for_fields(channel, &common, opts);
		RS_TRY(ask_for_stacks(channel, opts));
	}
	RS_TRY(rs_rates_set(plan, opts, machine));
	RS_TRY(rs_keeping_apply(plan, keeping, opts, target, machine));
	plan->shares_rings = should_share_rings(plan, opts, target, machine);
	if (plan->has_waits)
		RS_TRY(rs_waits_add_channels(plan, common, opts, target));
	RS_TRY(add_tracking(plan, common, opts, target));
	// A decoder tells by the switches which thread a CPU's trace belongs to.
	if (opts->flags & RS_RECORDER_SWITCHES || (plan->has_aux && !target->per_thread))
		RS_TRY(add_switches(plan, common, opts));
	state_demand(plan, opts, target);
	if (opts->flags & RS_RECORDER_STACK_BYTES && !plan->demand.copies_stacks)
		return rs_error_with_remedy(
			rs_error_invalid(
				"no event copies stacks, so there are no stack bytes to keep"),
			"add --call-graph dwarf");
	return nullptr;
}

struct rs_error *rs_plan_fit(struct rs_plan *plan, uint64_t allowance)
{
	plan->demand.allowance = allowance - (plan->has_waits ? allowance / RS_WALL_SHARE : 0);
	RS_TRY(rs_sizes_choose(&plan->demand, &plan->sizes));
	RS_VEC_EACH (channel, &plan->channels)
		if (channel->copies_stack)
			channel->attr->sample_stack_user =
				channel->stack_bytes ? channel->stack_bytes : plan->sizes.stack;
	struct rs_event *event;
	for (size_t i = 0; (event = rs_event_list_at(plan->list, i)); i++)
		if (event != plan->tracking || plan->shares_rings)
			rs_event_attr(event)->wakeup_watermark =
				rs_event_attr(event)->write_backward ? UINT32_MAX
								     : plan->sizes.watermark;
	return nullptr;
}

static void describe_stored(struct rs_channel *channel)
{
	struct perf_event_attr *stored = &channel->stored;
	bool has_switches = stored->context_switch;
	*stored = *channel->attr;
	stored->context_switch = has_switches;
	stored->write_backward = 0;
	if (channel->is_wait)
		rs_waits_describe_stored(channel);
	if (!channel->stores_chain)
		return;
	stored->sample_type &= ~(uint64_t)(PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER);
	stored->sample_regs_user = 0;
	stored->sample_stack_user = 0;
	stored->exclude_callchain_user = 0;
	stored->sample_max_stack = RS_MAX_CHAIN;
}

struct rs_error *rs_plan_settle(struct rs_plan *plan)
{
	RS_VEC_EACH (channel, &plan->channels)
		describe_stored(channel);
	// A file shows no events but the user's: the first stands for those that only report.
	ask_for_tracking(&plan->channels.items[0].stored);
	plan->channels.items[0].stored.mmap_data = plan->side_attr->mmap_data;
	if (!(plan->side_attr->sample_type & PERF_SAMPLE_IDENTIFIER))
		return nullptr;
	return rs_map_origins(plan->list, &plan->origins);
}

struct rs_error *rs_map_origins(const struct rs_event_list *list, struct rs_map *origins)
{
	struct rs_event *event;
	for (size_t index = 0; (event = rs_event_list_at(list, index)); index++) {
		size_t count;
		const struct rs_descriptor *descriptors = rs_event_descriptors(event, &count);
		for (size_t i = 0; i < count; i++) {
			struct rs_map_entry *entry = rs_map_insert(origins, descriptors[i].id);
			RS_TRY_ALLOC(entry);
			entry->value = (uint64_t)(uint32_t)descriptors[i].cpu << 32 | index;
		}
	}
	return nullptr;
}

void rs_plan_free(struct rs_plan *plan)
{
	rs_event_list_free(plan->list);
	rs_vec_free(&plan->channels);
	rs_map_free(&plan->origins);
}
