// Makes a profile's stacks, threads, sums and samples from the tallies.
#include <string.h>

#include "base/error.h"
#include "base/sort.h"
#include "profile/model/builder.h"

struct tables {
	struct rs_builder *builder;
	struct rs_profile_store *store;
	uint32_t *stack_numbers;
	struct rs_ranking threads, cgroups, branches, accesses, payloads;
};

static struct rs_error *graft(struct rs_builder *builder, struct rs_part *part)
{
	const struct rs_stack_tree *own = &part->tally.tree;
	RS_AUTO_FREE struct rs_frame_run *runs = calloc(part->site_count + 1, sizeof(*runs));
	RS_TRY_ALLOC(runs);
	for (size_t i = 0; i < part->site_count; i++)
		runs[i] = builder->runs[part->sites[i]];
	for (size_t i = 0; i < own->nodes.count; i++) {
		if (part->stacks[i] == RS_NONE)
			continue;
		struct rs_profile_stack node = own->nodes.items[i];
		struct rs_frame_run run = runs[node.frame];
		uint32_t stack = node.parent == RS_NONE ? RS_NONE : part->stacks[node.parent];
		while (run.count--) {
			stack = rs_stack_tree_child(&builder->store->tree, stack,
						    builder->site_frames[run.first + run.count]);
			RS_TRY_ALLOC(stack != RS_NONE);
		}
		part->stacks[i] = stack;
	}
	rs_stack_tree_free(&part->tally.tree);
	return nullptr;
}

static struct rs_error *make_stacks(struct tables *tables)
{
	struct rs_builder *builder = tables->builder;
	struct rs_profile_store *store = tables->store;
	size_t expected = 0;
	for (size_t i = 0; i < builder->part_count; i++)
		expected += builder->parts[i]->tally.tree.nodes.count;
	RS_TRY_ALLOC(rs_vec_reserve(&store->tree.nodes, expected));
	for (size_t i = 0; i < builder->part_count; i++)
		RS_TRY(graft(builder, builder->parts[i]));
	RS_TRY_ALLOC(tables->stack_numbers = rs_stack_tree_sort(&store->tree));
	store->profile.stacks = store->tree.nodes.items;
	store->profile.stack_count = store->tree.nodes.count;
	return nullptr;
}

static uint32_t outermost_frame(const struct rs_builder *builder, uint32_t site)
{
	struct rs_frame_run run = builder->runs[site];
	return builder->site_frames[run.first + run.count - 1];
}

static bool add_key(struct rs_ranking *ranking, const void *key, size_t size, uint32_t *ret)
{
	*ret = rs_intern_add(&ranking->table, key, size);
	return *ret != RS_NONE;
}

// Gives a sum with the label's keys, as ids that are yet to be ranked.
static bool translate(struct tables *tables, const struct rs_part *part, uint32_t index,
		      struct rs_profile_sum *ret)
{
	const struct rs_label *label = rs_part_label(part, index);
	*ret = (struct rs_profile_sum){
		.slice_ns = label->slice_ns,
		.event = label->route.event,
		.state = label->route.state,
		.cpu = label->cpu,
		.cgroup = RS_NONE,
		.branch = RS_NONE,
		.access = RS_NONE,
		.payload = RS_NONE,
	};
	const char *cgroup = rs_map_pointer(&part->tally.cgroups, label->cgroup_id);
	const char *payload = label->payload == RS_NONE
				      ? nullptr
				      : rs_intern_key(&part->tally.payloads.texts, label->payload);
	struct rs_profile_branch branch = label->branch;
	if (branch.from != RS_NONE) {
		branch.from = outermost_frame(tables->builder, part->sites[branch.from]);
		branch.to = outermost_frame(tables->builder, part->sites[branch.to]);
	}
	return add_key(&tables->threads, rs_intern_key(&part->tally.threads, label->thread),
		       sizeof(struct rs_thread_key), &ret->thread) &&
	       (!cgroup || add_key(&tables->cgroups, cgroup, strlen(cgroup), &ret->cgroup)) &&
	       (!payload || add_key(&tables->payloads, payload, strlen(payload), &ret->payload)) &&
	       (branch.from == RS_NONE ||
		add_key(&tables->branches, &branch, sizeof(branch), &ret->branch)) &&
	       (!label->has_access ||
		add_key(&tables->accesses, &label->access, sizeof(label->access), &ret->access));
}

static struct rs_error *gather_sums(struct tables *tables, const struct rs_part *part)
{
	struct rs_profile_store *store = tables->store;
	struct rs_profile_sum keys = {};
	uint32_t translated = RS_NONE;
	RS_TRY_ALLOC(rs_vec_reserve(&store->sums, part->tally.sums.count));
	for (size_t i = 0; i < part->tally.bystanders.count; i++) {
		store->events.items[i].unfiltered_count += part->tally.bystanders.items[i].count;
		store->events.items[i].unfiltered_period += part->tally.bystanders.items[i].period;
	}
	RS_VEC_EACH (own, &part->tally.sums) {
		struct rs_profile_event *event =
			&store->events.items[rs_part_label(part, own->label)->route.event];
		event->unfiltered_count += own->count;
		event->unfiltered_period += own->period;
		if (!rs_part_passes(part, own->label, own->node))
			continue;
		event->count += own->count;
		event->period += own->period;
		RS_TRY_ALLOC(translated == own->label ||
			     translate(tables, part, own->label, &keys));
		translated = own->label;
		keys.count = own->count;
		keys.period = own->period;
		keys.stack = tables->stack_numbers[part->stacks[own->node]];
		store->sums.items[store->sums.count++] = keys;
	}
	return nullptr;
}

static struct rs_error *gather_samples(struct tables *tables, struct rs_part *part)
{
	struct rs_profile_store *store = tables->store;
	struct rs_profile_sum keys = {};
	uint32_t translated = RS_NONE;
	RS_VEC_EACH (own, &part->tally.samples) {
		if (!rs_part_passes(part, own->label, own->node))
			continue;
		RS_TRY_ALLOC(translated == own->label ||
			     translate(tables, part, own->label, &keys));
		translated = own->label;
		struct rs_profile_sample sample = {
			own->time < RS_PERF_OFF_CPU_TIME ? own->time : store->profile.end_ns,
			own->period,
			keys.event,
			keys.thread,
			tables->stack_numbers[part->stacks[own->node]],
			keys.state,
		};
		RS_TRY_ALLOC(rs_vec_push(&store->samples, sample));
	}
	rs_vec_free(&part->tally.samples);
	return nullptr;
}

static int order_threads(const void *first, const void *second)
{
	const struct rs_thread_key *a = first;
	const struct rs_thread_key *b = second;
	RS_ORDER_BY(pid);
	RS_ORDER_BY(tid);
	return memcmp(a->comm, b->comm, sizeof(a->comm));
}

static int order_text(const void *first, const void *second)
{
	return strcmp(first, second);
}

static int order_branches(const void *first, const void *second)
{
	return memcmp(first, second, sizeof(struct rs_profile_branch));
}

static int order_accesses(const void *first, const void *second)
{
	return memcmp(first, second, sizeof(struct rs_profile_access));
}

// The keys of a ranking, in order, as a table of the profile; NULL without memory.
static void *copy_keys(struct rs_profile_store *store, const struct rs_ranking *ranking,
		       size_t size, size_t *count)
{
	*count = rs_ranking_count(ranking);
	char *table = rs_arena_alloc(&store->arena, (*count + 1) * size);
	for (size_t i = 0; table && i < *count; i++)
		memcpy(table + i * size, rs_ranking_key(ranking, i), size);
	return table;
}

// The same for keys that are text.
static const char **copy_texts(struct rs_profile_store *store, const struct rs_ranking *ranking,
			       size_t *count)
{
	*count = rs_ranking_count(ranking);
	const char **texts = rs_store_table(store, *count, const char *);
	for (size_t i = 0; texts && i < *count; i++) {
		texts[i] = rs_arena_strdup(&store->arena, rs_ranking_key(ranking, i));
		if (!texts[i])
			return nullptr;
	}
	return texts;
}

static struct rs_error *make_keys(struct tables *tables)
{
	RS_TRY_ALLOC(rs_ranking_sort(&tables->threads, order_threads) &&
		     rs_ranking_sort(&tables->cgroups, order_text) &&
		     rs_ranking_sort(&tables->payloads, order_text) &&
		     rs_ranking_sort(&tables->branches, order_branches) &&
		     rs_ranking_sort(&tables->accesses, order_accesses));
	struct rs_profile_store *store = tables->store;
	struct rs_profile *profile = &store->profile;
	profile->branches = copy_keys(store, &tables->branches, sizeof(*profile->branches),
				      &profile->branch_count);
	profile->accesses = copy_keys(store, &tables->accesses, sizeof(*profile->accesses),
				      &profile->access_count);
	profile->thread_count = rs_ranking_count(&tables->threads);
	profile->cgroups = copy_texts(store, &tables->cgroups, &profile->cgroup_count);
	profile->payloads = copy_texts(store, &tables->payloads, &profile->payload_count);
	struct rs_profile_thread *threads =
		rs_store_table(store, profile->thread_count, struct rs_profile_thread);
	RS_TRY_ALLOC(profile->branches && profile->accesses && threads && profile->cgroups &&
		     profile->payloads);
	for (size_t i = 0; i < profile->thread_count; i++) {
		const struct rs_thread_key *key = rs_ranking_key(&tables->threads, i);
		threads[i] = (struct rs_profile_thread){ rs_arena_strdup(&store->arena, key->comm),
							 key->pid, key->tid };
		RS_TRY_ALLOC(threads[i].comm);
	}
	profile->threads = threads;
	return nullptr;
}

static int order_sums(const void *first, const void *second)
{
	const struct rs_profile_sum *a = first;
	const struct rs_profile_sum *b = second;
	RS_ORDER_BY(event);
	RS_ORDER_BY(thread);
	RS_ORDER_BY(stack);
	RS_ORDER_BY(state);
	RS_ORDER_BY(slice_ns);
	RS_ORDER_BY(cpu);
	RS_ORDER_BY(cgroup);
	RS_ORDER_BY(branch);
	RS_ORDER_BY(access);
	RS_ORDER_BY(payload);
	return 0;
}

static uint64_t key_of_sum(const void *item)
{
	const struct rs_profile_sum *sum = item;
	if (sum->event >= UINT8_MAX)
		return UINT64_MAX;
	uint64_t rest = (uint64_t)sum->thread << 32 | sum->stack;
	return (uint64_t)sum->event << 56 | RS_MIN(rest, UINT64_MAX >> 8);
}

static void finish_sums(struct tables *tables)
{
	struct rs_profile_store *store = tables->store;
	RS_VEC_EACH (sum, &store->sums) {
		sum->thread = rs_ranking_rank(&tables->threads, sum->thread);
		sum->cgroup = rs_ranking_rank(&tables->cgroups, sum->cgroup);
		sum->branch = rs_ranking_rank(&tables->branches, sum->branch);
		sum->access = rs_ranking_rank(&tables->accesses, sum->access);
		sum->payload = rs_ranking_rank(&tables->payloads, sum->payload);
	}
	rs_vec_sort_by_key(&store->sums, key_of_sum, order_sums);
	struct rs_profile_sum *sums = store->sums.items;
	size_t count = 0;
	RS_VEC_EACH (sum, &store->sums) {
		if (count && order_sums(&sums[count - 1], sum) == 0) {
			sums[count - 1].count += sum->count;
			sums[count - 1].period += sum->period;
		} else {
			sums[count++] = *sum;
		}
	}
	store->profile.sums = sums;
	store->profile.sum_count = count;
}

static int order_samples(const void *first, const void *second)
{
	const struct rs_profile_sample *a = first;
	const struct rs_profile_sample *b = second;
	RS_ORDER_BY(time_ns);
	RS_ORDER_BY(thread);
	RS_ORDER_BY(event);
	RS_ORDER_BY(stack);
	RS_ORDER_BY(state);
	RS_ORDER_BY(period);
	return 0;
}

static uint64_t key_of_sample(const void *item)
{
	return ((const struct rs_profile_sample *)item)->time_ns;
}

static void finish_samples(struct tables *tables)
{
	struct rs_profile_store *store = tables->store;
	RS_VEC_EACH (sample, &store->samples)
		sample->thread = rs_ranking_rank(&tables->threads, sample->thread);
	rs_vec_sort_by_key(&store->samples, key_of_sample, order_samples);
	store->profile.samples = store->samples.items;
	store->profile.sample_count = store->samples.count;
}

static struct rs_error *make_tables(struct tables *tables)
{
	RS_TRY(make_stacks(tables));
	for (size_t i = 0; i < tables->builder->part_count; i++) {
		RS_TRY(gather_sums(tables, tables->builder->parts[i]));
		RS_TRY(gather_samples(tables, tables->builder->parts[i]));
	}
	RS_TRY(make_keys(tables));
	finish_sums(tables);
	finish_samples(tables);
	return nullptr;
}

struct rs_error *rs_builder_make_totals(struct rs_builder *builder)
{
	struct tables tables = { builder, builder->store };
	struct rs_error *error = make_tables(&tables);
	free(tables.stack_numbers);
	rs_ranking_free(&tables.threads);
	rs_ranking_free(&tables.cgroups);
	rs_ranking_free(&tables.branches);
	rs_ranking_free(&tables.accesses);
	rs_ranking_free(&tables.payloads);
	return error;
}
