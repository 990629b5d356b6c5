// Merges the stacks of one row of a table into a tree of callers or callees.
#include "base/error.h"
#include "base/map.h"
#include "base/opts.h"
#include "profile/sums/stacks.h"
#include "profile/sums/table.h"

struct builder {
	const struct rs_table *table;
	struct rs_tree_opts opts;
	RS_VEC(struct rs_tree_node) nodes;
	struct rs_map children; // (parent, label) to a node.
	rs_path path;
};

static void free_builder(struct builder *builder)
{
	rs_vec_free(&builder->nodes);
	rs_map_free(&builder->children);
	rs_vec_free(&builder->path);
}

// Frames with one label share a node.
static uint32_t label_of(const struct builder *builder, uint32_t frame)
{
	const struct rs_profile_frame *at = &builder->table->profile->frames[frame];
	return builder->opts.flags & RS_TREE_BY_ADDRESS ? frame : at->function << 1 | at->inlined;
}

// RS_NONE without memory.
static uint32_t add_node(struct builder *builder, uint32_t parent, uint32_t frame)
{
	struct rs_tree_node node = {
		.frame = frame, .parent = parent, .first_child = RS_NONE, .next_sibling = RS_NONE
	};
	return rs_vec_push(&builder->nodes, node) ? (uint32_t)builder->nodes.count - 1 : RS_NONE;
}

// While the tree grows, first_child is the child last taken, which the next stack often takes too,
// and a node's children are hashed only once it has two.
static uint32_t descend(struct builder *builder, uint32_t parent, uint32_t frame)
{
	uint32_t label = label_of(builder, frame), last = builder->nodes.items[parent].first_child;
	if (last == RS_NONE)
		return add_node(builder, parent, frame);
	uint32_t last_label = label_of(builder, builder->nodes.items[last].frame);
	if (last_label == label)
		return last;
	struct rs_map_entry *entry =
		rs_map_insert(&builder->children, (uint64_t)parent << 32 | last_label);
	if (!entry)
		return RS_NONE;
	entry->value = last;
	entry = rs_map_insert(&builder->children, (uint64_t)parent << 32 | label);
	if (entry && !entry->value)
		entry->value = add_node(builder, parent, frame);
	return entry ? (uint32_t)entry->value : RS_NONE;
}

static struct rs_error *add_hit(struct builder *builder, const struct rs_hit *hit)
{
	const struct rs_profile *profile = builder->table->profile;
	const struct rs_profile_sum *sum = &profile->sums[hit->sum];
	bool callee_first = builder->opts.flags & RS_TREE_CALLEE_FIRST;
	uint32_t leaf = sum->stack, end = RS_NONE;
	bool from_row = !hit->is_self || (builder->opts.flags & RS_TREE_FROM_ROW);
	if (from_row && callee_first)
		leaf = hit->stack;
	else if (from_row)
		end = profile->stacks[hit->stack].parent;
	rs_path *path = &builder->path;
	RS_TRY_ALLOC(rs_path_trace(path, profile, leaf, end));

	uint32_t node = 0;
	for (size_t i = 0; i < path->count; i++) {
		uint32_t child =
			descend(builder, node, path->items[callee_first ? i : path->count - 1 - i]);
		RS_TRY_ALLOC(child != RS_NONE);
		builder->nodes.items[node].first_child = child;
		node = child;
	}
	rs_cost_add(&builder->nodes.items[node].self, rs_table_weigh(builder->table, sum));
	return NULL;
}

static int compare_lightest_first(const void *left, const void *right, void *context)
{
	const struct rs_tree_node *nodes = context;
	const struct rs_tree_node *first = &nodes[*(const uint32_t *)left];
	const struct rs_tree_node *second = &nodes[*(const uint32_t *)right];
	int order = RS_COMPARE(first->total.period, second->total.period);
	return order ? order : RS_COMPARE(second->frame, first->frame);
}

static struct rs_error *link_children(struct builder *builder)
{
	struct rs_tree_node *nodes = builder->nodes.items;
	rs_path *heavy = &builder->path;
	heavy->count = 0;
	for (uint32_t i = (uint32_t)builder->nodes.count; i-- > 0;) {
		nodes[i].first_child = RS_NONE;
		rs_cost_add(&nodes[i].total, nodes[i].self);
		if (i == 0)
			break;
		rs_cost_add(&nodes[nodes[i].parent].total, nodes[i].total);
		if (nodes[i].total.period >= builder->opts.least_period)
			RS_TRY_ALLOC(rs_vec_push(heavy, i));
	}
	if (heavy->count)
		qsort_r(heavy->items, heavy->count, sizeof(uint32_t), compare_lightest_first,
			nodes);
	RS_VEC_EACH (index, heavy) {
		struct rs_tree_node *parent = &nodes[nodes[*index].parent];
		nodes[*index].next_sibling = parent->first_child;
		parent->first_child = *index;
	}
	return NULL;
}

struct rs_error *rs_tree_make(const struct rs_table *table, const struct rs_row *row,
			      const struct rs_tree_opts *opts, struct rs_tree **ret)
{
	const struct rs_table_state *state = rs_table_state(table);
	__attribute__((cleanup(free_builder))) struct builder builder = { .table = table };
	RS_TRY(rs_opts_import(&builder.opts, opts));
	if (!(table->flags & RS_TABLE_TREES))
		return rs_error_invalid("call trees need a table made with RS_TABLE_TREES");
	RS_TRY_ALLOC(add_node(&builder, RS_NONE, RS_NONE) != RS_NONE);
	for (uint32_t hit = state->sources.items[row->id].last_hit; hit != RS_NONE;
	     hit = state->hits.items[hit].next)
		RS_TRY(add_hit(&builder, &state->hits.items[hit]));
	RS_TRY(link_children(&builder));

	struct rs_tree *tree = malloc(sizeof(*tree));
	RS_TRY_ALLOC(tree);
	*tree = (struct rs_tree){ RS_MOVE(builder.nodes.items), builder.nodes.count };
	*ret = tree;
	return NULL;
}

void rs_tree_free(struct rs_tree *tree)
{
	if (tree)
		free((void *)tree->nodes);
	free(tree);
}
