#include "export/svg/flame.h"

#include "base/buf.h"
#include "base/error.h"
#include "base/sort.h"

enum { ROOT = 0 };

// One profile of the graph. Its labels are ids that are yet to be ranked.
struct side {
	enum rs_flame_side which;
	const struct rs_profile *profile;
	uint32_t event;
	uint32_t *frame_labels, *thread_labels;
	// For each stack: its box, or ROOT, under the group that used it last. That is enough,
	// since sums come by thread.
	struct placed_stack {
		uint32_t group, box;
	} *placed;
};

struct merger {
	struct rs_flame *flame;
	struct side sides[RS_FLAME_SIDES];
	size_t side_count;
	uint32_t root_label, wait_labels[RS_STATE_BLOCKED + 1];
	struct rs_buf key; // Running out of memory sticks here.
	RS_VEC(uint32_t) unplaced;
};

static void free_merger(struct merger *merger)
{
	for (size_t i = 0; i < merger->side_count; i++) {
		free(merger->sides[i].frame_labels);
		free(merger->sides[i].thread_labels);
		free(merger->sides[i].placed);
	}
	rs_buf_free(&merger->key);
	rs_vec_free(&merger->unplaced);
}

static uint32_t add_label(struct merger *merger, const char *name, enum rs_flame_kind kind)
{
	struct rs_buf *key = &merger->key;
	key->size = 0;
	rs_buf_char(key, (char)kind);
	rs_buf_text(key, name);
	uint32_t id = rs_intern_add(&merger->flame->labels.table, key->bytes, key->size);
	key->failed |= id == RS_INTERN_NONE;
	return id;
}

static enum rs_flame_kind kind_of(const struct rs_profile_function *function)
{
	if (function->kind != RS_FUNCTION_NAMED)
		return RS_FLAME_UNKNOWN;
	return function->kernel ? RS_FLAME_KERNEL : RS_FLAME_USER;
}

static struct rs_error *label_side(struct merger *merger, struct side *side)
{
	const struct rs_profile *profile = side->profile;
	RS_TRY_ALLOC(side->frame_labels = rs_indexes_new(profile->frame_count));
	RS_TRY_ALLOC(side->thread_labels = rs_indexes_new(profile->thread_count));
	for (size_t i = 0; i < profile->frame_count; i++) {
		const struct rs_profile_function *function =
			&profile->functions[profile->frames[i].function];
		side->frame_labels[i] = add_label(merger, function->name, kind_of(function));
	}
	uint32_t *thread_labels = side->thread_labels;
	for (size_t i = 0; i < profile->thread_count; i++)
		thread_labels[i] = add_label(merger, profile->threads[i].comm, RS_FLAME_GROUP);
	return nullptr;
}

static int order_labels(const void *first, const void *second)
{
	const struct rs_flame_label *a = first;
	const struct rs_flame_label *b = second;
	int order = strcmp(a->name, b->name);
	return order ? order : RS_COMPARE(a->kind, b->kind);
}

static struct rs_error *rank_labels(struct merger *merger)
{
	merger->root_label = add_label(merger, "all", RS_FLAME_GROUP);
	merger->wait_labels[RS_STATE_RUNNABLE] = add_label(merger, "[runnable]", RS_FLAME_WAIT);
	merger->wait_labels[RS_STATE_BLOCKED] = add_label(merger, "[blocked]", RS_FLAME_WAIT);
	for (size_t i = 0; i < merger->side_count; i++)
		RS_TRY(label_side(merger, &merger->sides[i]));
	RS_TRY(rs_buf_check(&merger->key));
	RS_TRY_ALLOC(rs_ranking_sort(&merger->flame->labels, order_labels));
	return nullptr;
}

// False without memory, as below.
static inline bool descend(struct rs_flame *flame, uint32_t label, uint32_t *box)
{
	*box = rs_stack_tree_child(&flame->tree, *box, flame->labels.ranks[label]);
	return *box != RS_NONE;
}

// Moves *box from a group to where `stack` ends below it.
static bool descend_to_stack(struct merger *merger, const struct side *side, uint32_t stack,
			     uint32_t *box)
{
	const struct rs_profile_stack *stacks = side->profile->stacks;
	uint32_t group = *box, at = group;
	for (; stack != RS_NONE; stack = stacks[stack].parent) {
		struct placed_stack placed = side->placed[stack];
		if (placed.box != ROOT && placed.group == group) {
			at = placed.box;
			break;
		}
		if (!rs_vec_push(&merger->unplaced, stack))
			return false;
	}
	while (merger->unplaced.count) {
		stack = merger->unplaced.items[--merger->unplaced.count];
		if (!descend(merger->flame, side->frame_labels[stacks[stack].frame], &at))
			return false;
		side->placed[stack] = (struct placed_stack){ group, at };
	}
	*box = at;
	return true;
}

static bool add_sum(struct merger *merger, const struct side *side,
		    const struct rs_profile_sum *sum)
{
	struct rs_flame *flame = merger->flame;
	struct rs_flame_weight weight = { .box = ROOT };
	weight.self[side->which] = sum->period;
	// Two builds of a program often have two names, so a comparison leaves thread names out.
	return (merger->side_count > 1 ||
		descend(flame, side->thread_labels[sum->thread], &weight.box)) &&
	       descend_to_stack(merger, side, sum->stack, &weight.box) &&
	       (sum->state == RS_STATE_RUNNING ||
		descend(flame, merger->wait_labels[sum->state], &weight.box)) &&
	       rs_vec_push(&flame->weights, weight);
}

static struct rs_error *add_side(struct merger *merger, struct side *side)
{
	const struct rs_profile *profile = side->profile;
	RS_TRY_ALLOC(side->placed = calloc(profile->stack_count + 1, sizeof(*side->placed)));
	RS_TRY_ALLOC(rs_vec_reserve(&merger->flame->tree.nodes,
				    profile->stack_count + profile->thread_count));
	for (size_t at = 0; at < profile->sum_count; at++)
		if (profile->sums[at].event == side->event)
			RS_TRY_ALLOC(add_sum(merger, side, &profile->sums[at]));
	free(RS_MOVE(side->placed));
	return nullptr;
}

static uint64_t box_of(const void *weight)
{
	return ((const struct rs_flame_weight *)weight)->box;
}

static int order_weights(const void *first, const void *second)
{
	return RS_COMPARE(box_of(first), box_of(second));
}

static void add_weight(struct rs_flame_box *box, const struct rs_flame_weight *weight)
{
	box->total[RS_FLAME_NEW] += weight->self[RS_FLAME_NEW];
	box->total[RS_FLAME_OLD] += weight->self[RS_FLAME_OLD];
	box->width += RS_MAX(weight->self[RS_FLAME_NEW], weight->self[RS_FLAME_OLD]);
}

static struct rs_error *put_in_order(struct rs_flame *flame)
{
	RS_AUTO_FREE uint32_t *numbers = rs_stack_tree_sort(&flame->tree);
	RS_TRY_ALLOC(numbers);
	RS_VEC_EACH (weight, &flame->weights)
		weight->box = numbers[weight->box];
	rs_vec_sort_by_key(&flame->weights, box_of, order_weights);
	struct rs_flame_weight *weights = flame->weights.items;
	size_t count = 0;
	RS_VEC_EACH (weight, &flame->weights) {
		if (!count || weights[count - 1].box != weight->box) {
			weights[count++] = *weight;
			continue;
		}
		for (int side = 0; side < RS_FLAME_SIDES; side++)
			weights[count - 1].self[side] += weight->self[side];
	}
	flame->weights.count = count;
	RS_VEC_EACH (weight, &flame->weights)
		add_weight(&flame->root, weight);
	return nullptr;
}

struct rs_error *rs_flame_build(struct rs_flame *flame, const struct rs_export_job *job)
{
	[[gnu::cleanup(free_merger)]] struct merger merger = {
		flame,
		{ { RS_FLAME_NEW, job->profile, job->event },
		  { RS_FLAME_OLD, job->baseline, job->baseline_event } },
		job->baseline ? 2 : 1,
	};
	RS_TRY(rank_labels(&merger));
	uint32_t root = RS_NONE;
	RS_TRY_ALLOC(descend(flame, merger.root_label, &root));
	for (size_t i = 0; i < merger.side_count; i++)
		RS_TRY(add_side(&merger, &merger.sides[i]));
	return put_in_order(flame);
}

void rs_flame_free(struct rs_flame *flame)
{
	rs_ranking_free(&flame->labels);
	rs_stack_tree_free(&flame->tree);
	rs_vec_free(&flame->weights);
}

static void add_child(struct rs_flame_box *box, const struct rs_flame_box *child)
{
	box->total[RS_FLAME_NEW] += child->total[RS_FLAME_NEW];
	box->total[RS_FLAME_OLD] += child->total[RS_FLAME_OLD];
	box->width += child->width;
}

struct rs_error *rs_flame_walk(const struct rs_flame *flame, rs_flame_visitor *visit, void *context)
{
	const struct rs_profile_stack *nodes = flame->tree.nodes.items;
	size_t count = flame->tree.nodes.count, weighed = 0;
	RS_AUTO_VEC RS_VEC(struct rs_flame_box) open = {};
	uint64_t left = 0;
	for (uint32_t at = 0; at < count; at++) {
		struct rs_flame_box box = { .left = left,
					    .number = at,
					    .label = nodes[at].frame,
					    .depth = (uint32_t)open.count };
		if (weighed < flame->weights.count && flame->weights.items[weighed].box == at)
			add_weight(&box, &flame->weights.items[weighed++]);
		RS_TRY_ALLOC(rs_vec_push(&open, box));
		uint32_t next_parent = at + 1 < count ? nodes[at + 1].parent : RS_NONE;
		while (open.count && open.items[open.count - 1].number != next_parent) {
			struct rs_flame_box *done = &open.items[--open.count];
			RS_TRY_ALLOC(visit(context, done));
			left = done->left + done->width;
			if (open.count)
				add_child(done - 1, done);
		}
	}
	return nullptr;
}
