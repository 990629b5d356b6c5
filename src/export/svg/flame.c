#include "export/svg/flame.h"

#include <ringside/profile.h>
#include <string.h>

#include "base/error.h"
#include "base/map.h"

enum { ROOT = 0 };

// A stack's box under the group that used it last, which is enough since sums come by thread.
struct placed_stack {
	uint32_t group, box; // The box is ROOT until the stack is placed.
};

// Adds the stacks of one profile to the graph.
struct merger {
	struct rs_flame *flame;
	const struct rs_profile *profile;
	struct rs_map *children; // (box, name) to box.
	struct placed_stack *placed;
	uint32_t *names; // For each function, its name plus 1 once it has one.
	RS_VEC(uint32_t) unplaced;
};

static struct rs_error *descend(struct merger *merger, uint32_t name, enum rs_flame_kind kind,
				uint32_t *box)
{
	RS_TRY_ALLOC(name != RS_INTERN_NONE);
	struct rs_map_entry *child = rs_map_insert(merger->children, (uint64_t)*box << 32 | name);
	RS_TRY_ALLOC(child);
	if (child->value == ROOT) {
		struct rs_flame *flame = merger->flame;
		struct rs_flame_box added = { .parent = *box, .name = name, .kind = kind };
		added.depth = flame->boxes.items[*box].depth + 1;
		child->value = flame->boxes.count;
		RS_TRY_ALLOC(rs_vec_push(&flame->boxes, added));
	}
	*box = (uint32_t)child->value;
	return NULL;
}

static struct rs_error *descend_to_text(struct merger *merger, const char *text,
					enum rs_flame_kind kind, uint32_t *box)
{
	return descend(merger, rs_intern_add_text(&merger->flame->names, text), kind, box);
}

static struct rs_error *descend_to_frame(struct merger *merger, uint32_t frame, uint32_t *box)
{
	uint32_t id = merger->profile->frames[frame].function;
	const struct rs_profile_function *function = &merger->profile->functions[id];
	if (!merger->names[id])
		merger->names[id] = rs_intern_add_text(&merger->flame->names, function->name) + 1;
	enum rs_flame_kind kind = function->kernel ? RS_FLAME_KERNEL : RS_FLAME_USER;
	return descend(merger, merger->names[id] - 1,
		       function->kind == RS_FUNCTION_NAMED ? kind : RS_FLAME_UNKNOWN, box);
}

// Moves *box from a group to where `stack` ends below it.
static struct rs_error *descend_to_stack(struct merger *merger, uint32_t stack, uint32_t *box)
{
	const struct rs_profile_stack *stacks = merger->profile->stacks;
	uint32_t group = *box;
	for (; stack != RS_NONE; stack = stacks[stack].parent) {
		struct placed_stack placed = merger->placed[stack];
		if (placed.box != ROOT && placed.group == group) {
			*box = placed.box;
			break;
		}
		RS_TRY_ALLOC(rs_vec_push(&merger->unplaced, stack));
	}
	while (merger->unplaced.count) {
		stack = merger->unplaced.items[--merger->unplaced.count];
		RS_TRY(descend_to_frame(merger, stacks[stack].frame, box));
		merger->placed[stack] = (struct placed_stack){ group, *box };
	}
	return NULL;
}

static struct rs_error *add_sum(struct merger *merger, const struct rs_profile_sum *sum,
				bool by_thread, enum rs_flame_side side)
{
	uint32_t box = ROOT;
	if (by_thread)
		RS_TRY(descend_to_text(merger, merger->profile->threads[sum->thread].comm,
				       RS_FLAME_GROUP, &box));
	RS_TRY(descend_to_stack(merger, sum->stack, &box));
	if (sum->state != RS_STATE_RUNNING)
		RS_TRY(descend_to_text(merger,
				       sum->state == RS_STATE_BLOCKED ? "[blocked]" : "[runnable]",
				       RS_FLAME_WAIT, &box));
	merger->flame->boxes.items[box].self[side] += sum->period;
	return NULL;
}

static struct rs_error *add_side(struct rs_flame *flame, struct rs_map *children,
				 const struct rs_export_job *job, enum rs_flame_side side)
{
	const struct rs_profile *profile = side == RS_FLAME_NEW ? job->profile : job->baseline;
	uint32_t event = side == RS_FLAME_NEW ? job->event : job->baseline_event;
	RS_AUTO_FREE struct placed_stack *placed =
		calloc(profile->stack_count + 1, sizeof(*placed));
	RS_AUTO_FREE uint32_t *names = calloc(profile->function_count + 1, sizeof(*names));
	RS_TRY_ALLOC(placed && names);
	struct merger merger = { flame, profile, children, placed, names };
	struct rs_error *error = NULL;
	// Two builds of a program often have two names, so a comparison leaves thread names out.
	for (size_t at = 0; at < profile->sum_count && !error; at++)
		if (profile->sums[at].event == event)
			error = add_sum(&merger, &profile->sums[at], !job->baseline, side);
	rs_vec_free(&merger.unplaced);
	return error;
}

static int compare_names(const void *first, const void *second, void *names)
{
	return strcmp(rs_intern_key(names, *(const uint32_t *)first),
		      rs_intern_key(names, *(const uint32_t *)second));
}

// Lists the boxes by name, with a counting sort: only the distinct names are compared.
static struct rs_error *sort_by_name(struct rs_flame *flame, uint32_t *sorted)
{
	uint32_t name_count = (uint32_t)flame->names.keys.count;
	RS_AUTO_FREE uint32_t *names = calloc(name_count, sizeof(*names));
	RS_AUTO_FREE uint32_t *ends = calloc(name_count, sizeof(*ends));
	RS_TRY_ALLOC(names && ends);
	for (uint32_t name = 0; name < name_count; name++)
		names[name] = name;
	qsort_r(names, name_count, sizeof(*names), compare_names, &flame->names);
	RS_VEC_EACH (box, &flame->boxes)
		ends[box->name]++;
	for (uint32_t rank = 1; rank < name_count; rank++)
		ends[names[rank]] += ends[names[rank - 1]];
	for (uint32_t box = 0; box < flame->boxes.count; box++)
		sorted[--ends[flame->boxes.items[box].name]] = box;
	return NULL;
}

// What a box's place depends on, besides its width.
struct placement {
	uint64_t used_width;      // By the children placed so far.
	uint32_t size, used_size; // In boxes: of the subtree, and of those children.
	uint32_t position;        // In depth-first order.
};

static void sum_subtrees(struct rs_flame *flame, struct placement *places)
{
	for (size_t at = flame->boxes.count - 1; at != ROOT; at--) {
		struct rs_flame_box *box = &flame->boxes.items[at];
		struct rs_flame_box *parent = &flame->boxes.items[box->parent];
		box->width += RS_MAX(box->self[RS_FLAME_NEW], box->self[RS_FLAME_OLD]);
		parent->width += box->width;
		for (int side = 0; side < RS_FLAME_SIDES; side++) {
			box->total[side] += box->self[side];
			parent->total[side] += box->total[side];
		}
		places[box->parent].size += ++places[at].size;
	}
}

static struct rs_error *lay_out(struct rs_flame *flame)
{
	size_t count = flame->boxes.count;
	struct rs_flame_box *boxes = flame->boxes.items;
	RS_AUTO_FREE struct placement *places = calloc(count, sizeof(*places));
	flame->order = calloc(count, sizeof(*flame->order));
	RS_TRY_ALLOC(places && flame->order);
	sum_subtrees(flame, places);
	RS_TRY(sort_by_name(flame, flame->order));
	// First each box's place within its parent, then from the root.
	for (size_t rank = 0; rank < count; rank++) {
		uint32_t at = flame->order[rank];
		if (at == ROOT)
			continue;
		struct placement *parent = &places[boxes[at].parent];
		boxes[at].left = parent->used_width;
		places[at].position = 1 + parent->used_size;
		parent->used_width += boxes[at].width;
		parent->used_size += places[at].size;
	}
	for (uint32_t at = 0; at < count; at++) {
		boxes[at].left += boxes[boxes[at].parent].left;
		places[at].position += places[boxes[at].parent].position;
		flame->order[places[at].position] = at;
	}
	return NULL;
}

struct rs_error *rs_flame_build(struct rs_flame *flame, const struct rs_export_job *job)
{
	struct rs_flame_box root = { .name = rs_intern_add_text(&flame->names, "all"),
				     .kind = RS_FLAME_GROUP };
	RS_TRY_ALLOC(root.name != RS_INTERN_NONE && rs_vec_push(&flame->boxes, root));
	__attribute__((cleanup(rs_map_free))) struct rs_map children = { 0 };
	RS_TRY(add_side(flame, &children, job, RS_FLAME_NEW));
	if (job->baseline)
		RS_TRY(add_side(flame, &children, job, RS_FLAME_OLD));
	return lay_out(flame);
}

void rs_flame_free(struct rs_flame *flame)
{
	rs_intern_free(&flame->names);
	rs_vec_free(&flame->boxes);
	free(flame->order);
}
