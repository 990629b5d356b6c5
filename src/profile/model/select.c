// Names each distinct site once, and finds what the filters on names and stacks leave.
#include "base/error.h"
#include "profile/model/builder.h"

static struct rs_error *join_sites(struct rs_builder *builder, struct rs_part *part)
{
	struct rs_sites *own = &part->tally.sites;
	part->site_count = own->list.count;
	RS_TRY_ALLOC(part->sites = rs_indexes_new(part->site_count));
	bool is_first = !builder->sites.list.count;
	for (uint32_t i = 0; i < part->site_count; i++) {
		part->sites[i] = is_first ? i : rs_sites_add(&builder->sites, &own->list.items[i]);
		RS_TRY_ALLOC(part->sites[i] != RS_NONE);
	}
	if (is_first) {
		builder->sites = *own;
		*own = (struct rs_sites){};
	}
	rs_sites_free(own);
	return nullptr;
}

static struct rs_error *filter_nodes(const struct rs_builder *builder, struct rs_part *part)
{
	const struct rs_stack_tree *tree = &part->tally.tree;
	RS_AUTO_FREE uint8_t *unions = malloc(tree->nodes.count + 1);
	part->passing_nodes = malloc(tree->nodes.count + 1);
	RS_TRY_ALLOC(unions && part->passing_nodes);
	for (size_t i = 0; i < tree->nodes.count; i++) {
		struct rs_profile_stack node = tree->nodes.items[i];
		uint8_t traits = builder->names.traits[part->sites[node.frame]];
		unions[i] = traits | (node.parent == RS_NONE ? 0 : unions[node.parent]);
		part->passing_nodes[i] = rs_filter_passes_stack(traits, unions[i]);
	}
	return nullptr;
}

static struct rs_error *filter_part(const struct rs_builder *builder, struct rs_part *part)
{
	const struct rs_intern *threads = &part->tally.threads;
	RS_TRY_ALLOC(part->passing_threads = malloc(threads->keys.count + 1));
	for (uint32_t i = 0; i < threads->keys.count; i++) {
		const struct rs_thread_key *thread = rs_intern_key(threads, i);
		part->passing_threads[i] = rs_filter_passes_comm(builder->filter, thread->comm);
	}
	return builder->filter->checks_code ? filter_nodes(builder, part) : nullptr;
}

// For now, an entry of `stacks` says only whether the node stays.
static void keep_stack(struct rs_builder *builder, struct rs_part *part, uint32_t node)
{
	const struct rs_profile_stack *nodes = part->tally.tree.nodes.items;
	for (; node != RS_NONE && part->stacks[node] == RS_NONE; node = nodes[node].parent) {
		part->stacks[node] = 0;
		builder->used_sites[part->sites[nodes[node].frame]] = true;
	}
}

static struct rs_error *keep_what_passes(struct rs_builder *builder, struct rs_part *part)
{
	part->stacks = rs_indexes_new(part->tally.tree.nodes.count);
	RS_TRY_ALLOC(part->stacks);
	RS_VEC_EACH (sum, &part->tally.sums) {
		if (!rs_part_passes(part, sum->label, sum->node))
			continue;
		keep_stack(builder, part, sum->node);
		const struct rs_profile_branch *branch = &rs_part_label(part, sum->label)->branch;
		if (branch->from != RS_NONE) {
			builder->used_sites[part->sites[branch->from]] = true;
			builder->used_sites[part->sites[branch->to]] = true;
		}
	}
	// Where branches are summed, a sample that has none is in no sum.
	if (part->tally.opts->flags & RS_PROFILE_BY_BRANCH)
		RS_VEC_EACH (sample, &part->tally.samples)
			if (rs_part_passes(part, sample->label, sample->node))
				keep_stack(builder, part, sample->node);
	return nullptr;
}

static struct rs_error *keep_everything(struct rs_builder *builder, struct rs_part *part)
{
	RS_TRY_ALLOC(part->stacks = calloc(part->tally.tree.nodes.count + 1, sizeof(uint32_t)));
	for (size_t i = 0; i < part->site_count; i++)
		builder->used_sites[part->sites[i]] = true;
	return nullptr;
}

static bool may_drop_stacks(const struct rs_builder *builder, const struct rs_part *part)
{
	return builder->filter->checks_code || builder->filter->opts.comms ||
	       part->tally.opts->flags & RS_PROFILE_BY_BRANCH;
}

struct rs_error *rs_builder_select(struct rs_builder *builder)
{
	for (size_t i = 0; i < builder->part_count; i++)
		RS_TRY(join_sites(builder, builder->parts[i]));
	rs_sites_seal(&builder->sites);
	RS_TRY(rs_sites_name(&builder->sites, builder->opts, builder->filter, &builder->names));
	builder->used_sites = calloc(builder->sites.list.count + 1, sizeof(bool));
	RS_TRY_ALLOC(builder->used_sites);
	for (size_t i = 0; i < builder->part_count; i++) {
		struct rs_part *part = builder->parts[i];
		RS_TRY(filter_part(builder, part));
		RS_TRY(may_drop_stacks(builder, part) ? keep_what_passes(builder, part)
						      : keep_everything(builder, part));
	}
	return nullptr;
}
