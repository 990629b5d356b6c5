// Merges the stacks of one row of a table into a tree of callers or callees. The tree grows from
// its root by dealing each node's paths out to its children, so a light branch is never walked.
// Most paths go a long way together, so they first ride along one of them, a guide, in one step.
#include <string.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/opts.h"
#include "profile/sums/table.h"

// What is left of one stack.
struct walk {
	const uint32_t *frame; // The next.
	uint32_t left;
	uint32_t next;   // Another walk at the same node, or RS_NONE.
	uint32_t shared; // With the guide.
	struct rs_cost cost;
};

struct builder {
	const struct rs_table *table;
	struct rs_tree_opts opts;
	ptrdiff_t step; // From a frame to the next.
	RS_VEC(struct walk) walks;
	// Until it is dealt, a node's first_child is its first walk.
	RS_VEC(struct rs_tree_node) nodes;
	uint32_t *newest;              // By label: the last node made for it.
	RS_VEC(struct rs_cost) riding; // Of the walks that share more than so many frames.
	rs_path heavy;
};

static void free_builder(struct builder *builder)
{
	rs_vec_free(&builder->walks);
	rs_vec_free(&builder->nodes);
	free(builder->newest);
	rs_vec_free(&builder->riding);
	rs_vec_free(&builder->heavy);
}

// Frames with one label share a node.
static uint32_t label_of(const struct builder *builder, uint32_t frame)
{
	const struct rs_profile_frame *at = &builder->table->profile->frames[frame];
	return builder->opts.flags & RS_TREE_BY_ADDRESS ? frame : at->function << 1 | at->inlined;
}

static bool add_node(struct builder *builder, uint32_t parent, uint32_t frame)
{
	struct rs_tree_node node = {
		.frame = frame, .parent = parent, .first_child = RS_NONE, .next_sibling = RS_NONE
	};
	return rs_vec_push(&builder->nodes, node);
}

static void settle(struct builder *builder, uint32_t node, uint32_t index)
{
	struct rs_tree_node *at = &builder->nodes.items[node];
	struct walk *walk = &builder->walks.items[index];
	if (!walk->left) {
		rs_cost_add(&at->self, walk->cost);
		return;
	}
	walk->next = at->first_child;
	at->first_child = index;
}

static void enter(struct builder *builder, uint32_t node, uint32_t index)
{
	rs_cost_add(&builder->nodes.items[node].total, builder->walks.items[index].cost);
	settle(builder, node, index);
}

static bool add_hit(struct builder *builder, const struct rs_row_hit *hit)
{
	const struct rs_table_state *state = rs_table_state(builder->table);
	bool from_row = !hit->is_self || (builder->opts.flags & RS_TREE_FROM_ROW);
	if (!rs_vec_reserve(&builder->walks, hit->count))
		return false;
	for (uint32_t i = hit->first; i < hit->first + hit->count; i++) {
		const struct rs_trail *trail = &state->trails.items[i];
		uint32_t whole_from = builder->step > 0 ? 0 : trail->length - 1;
		uint32_t from = from_row ? hit->depth : whole_from;
		builder->walks.items[builder->walks.count] =
			(struct walk){ &state->trail_frames.items[trail->start + from],
				       builder->step > 0 ? trail->length - from : from + 1,
				       .cost = trail->cost };
		enter(builder, 0, (uint32_t)builder->walks.count++);
	}
	return true;
}

static void advance(const struct builder *builder, struct walk *walk, uint32_t frames)
{
	walk->left -= frames;
	if (walk->left)
		walk->frame += builder->step * frames;
}

// One at random is likely to lead where most go.
static struct walk choose_guide(const struct builder *builder, uint32_t first)
{
	const struct walk *walks = builder->walks.items;
	uint32_t best = first;
	uint64_t lowest = UINT64_MAX;
	for (uint32_t index = first; index != RS_NONE; index = walks[index].next) {
		uint64_t lot = rs_hash_word(index + builder->nodes.count);
		if (lot < lowest) {
			lowest = lot;
			best = index;
		}
	}
	return walks[best];
}

static uint32_t count_shared(const struct builder *builder, const struct walk *guide,
			     const struct walk *walk)
{
	uint32_t most = RS_MIN(guide->left, walk->left), count = 0;
	for (ptrdiff_t at = 0; count < most; at += builder->step, count++)
		if (guide->frame[at] != walk->frame[at] &&
		    label_of(builder, guide->frame[at]) != label_of(builder, walk->frame[at]))
			break;
	return count;
}

// Adds the guide's frames under `parent`, up to the first light one.
static bool add_chain(struct builder *builder, uint32_t parent, uint32_t first_walk)
{
	struct walk guide = choose_guide(builder, first_walk);
	if (!rs_vec_reserve(&builder->riding, guide.left))
		return false;
	struct rs_cost *riding = memset(builder->riding.items, 0, guide.left * sizeof(*riding));
	for (uint32_t index = first_walk; index != RS_NONE;) {
		struct walk *walk = &builder->walks.items[index];
		walk->shared = count_shared(builder, &guide, walk);
		if (walk->shared)
			rs_cost_add(&riding[walk->shared - 1], walk->cost);
		index = walk->next;
	}
	for (uint32_t at = guide.left - 1; at > 0; at--)
		rs_cost_add(&riding[at - 1], riding[at]);
	for (uint32_t at = 0; at < guide.left; at++) {
		if (!add_node(builder, parent, guide.frame[builder->step * at]))
			return false;
		parent = (uint32_t)builder->nodes.count - 1;
		builder->nodes.items[parent].total = riding[at];
		if (riding[at].period < builder->opts.least_period)
			break;
	}
	return true;
}

// Takes each of a node's walks to where it leaves the guide, or else one frame on.
static bool deal(struct builder *builder, uint32_t parent)
{
	uint32_t first_new = (uint32_t)builder->nodes.count;
	uint32_t index = builder->nodes.items[parent].first_child;
	builder->nodes.items[parent].first_child = RS_NONE;
	if (index == RS_NONE ||
	    builder->nodes.items[parent].total.period < builder->opts.least_period)
		return true;
	if (!add_chain(builder, parent, index))
		return false;
	uint32_t chained = (uint32_t)builder->nodes.count - first_new;
	for (uint32_t next; index != RS_NONE; index = next) {
		struct walk *walk = &builder->walks.items[index];
		next = walk->next;
		if (walk->shared) {
			uint32_t frames = RS_MIN(walk->shared, chained);
			advance(builder, walk, frames);
			settle(builder, first_new + frames - 1, index);
			continue;
		}
		uint32_t *child = &builder->newest[label_of(builder, *walk->frame)];
		if (*child < first_new) {
			*child = (uint32_t)builder->nodes.count;
			if (!add_node(builder, parent, *walk->frame))
				return false;
		}
		advance(builder, walk, 1);
		enter(builder, *child, index);
	}
	return true;
}

static bool grow(struct builder *builder, const struct rs_row *row)
{
	const struct rs_table_state *state = rs_table_state(builder->table);
	const struct rs_profile *profile = builder->table->profile;
	builder->step = builder->opts.flags & RS_TREE_CALLEE_FIRST ? -1 : 1;
	builder->newest =
		calloc(RS_MAX(profile->frame_count, 2 * profile->function_count), sizeof(uint32_t));
	if (!builder->newest || !add_node(builder, RS_NONE, RS_NONE))
		return false;
	for (uint32_t hit = state->sources.items[row->id].last_hit; hit != RS_NONE;
	     hit = state->hits.items[hit].next)
		if (!add_hit(builder, &state->hits.items[hit]))
			return false;
	for (uint32_t node = 0; node < builder->nodes.count; node++)
		if (!deal(builder, node))
			return false;
	return true;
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
	rs_path *heavy = &builder->heavy;
	for (uint32_t i = 1; i < builder->nodes.count; i++)
		if (nodes[i].total.period >= builder->opts.least_period)
			RS_TRY_ALLOC(rs_vec_push(heavy, i));
	if (heavy->count)
		qsort_r(heavy->items, heavy->count, sizeof(uint32_t), compare_lightest_first,
			nodes);
	RS_VEC_EACH (index, heavy) {
		struct rs_tree_node *parent = &nodes[nodes[*index].parent];
		nodes[*index].next_sibling = parent->first_child;
		parent->first_child = *index;
	}
	return nullptr;
}

struct rs_error *rs_tree_make(const struct rs_table *table, const struct rs_row *row,
			      const struct rs_tree_opts *opts, struct rs_tree **ret)
{
	[[gnu::cleanup(free_builder)]] struct builder builder = { .table = table };
	RS_TRY(rs_opts_import(&builder.opts, opts));
	if (!(table->flags & RS_TABLE_TREES))
		return rs_error_invalid("call trees need a table made with RS_TABLE_TREES");
	RS_TRY_ALLOC(grow(&builder, row));
	RS_TRY(link_children(&builder));

	struct rs_tree *tree = malloc(sizeof(*tree));
	RS_TRY_ALLOC(tree);
	*tree = (struct rs_tree){ RS_MOVE(builder.nodes.items), builder.nodes.count };
	*ret = tree;
	return nullptr;
}

void rs_tree_free(struct rs_tree *tree)
{
	if (tree)
		free((void *)tree->nodes);
	free(tree);
}
