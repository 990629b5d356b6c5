#include "profile/model/tree.h"

#include <string.h>

static uint32_t add_node(struct rs_stack_tree *tree, uint32_t parent, uint32_t frame)
{
	if (tree->nodes.count >= RS_NONE || !rs_vec_reserve(&tree->nodes, 1) ||
	    !rs_vec_push(&tree->first_children, RS_NONE))
		return RS_NONE;
	tree->nodes.items[tree->nodes.count] = (struct rs_profile_stack){ parent, frame };
	return (uint32_t)tree->nodes.count++;
}

uint32_t rs_stack_tree_child(struct rs_stack_tree *tree, uint32_t parent, uint32_t frame)
{
	if (parent != RS_NONE) {
		uint32_t first = tree->first_children.items[parent];
		if (first == RS_NONE) {
			first = add_node(tree, parent, frame);
			tree->first_children.items[parent] = first;
			return first;
		}
		if (tree->nodes.items[first].frame == frame)
			return first;
	}
	uint64_t key = (uint64_t)parent << 32 | frame;
	struct rs_map_entry *entry = rs_map_insert(&tree->by_parent_and_frame, key);
	if (!entry)
		return RS_NONE;
	if (!entry->value)
		entry->value = (uint32_t)(add_node(tree, parent, frame) + 1);
	return (uint32_t)entry->value - 1;
}

void rs_stack_tree_seal(struct rs_stack_tree *tree)
{
	rs_vec_free(&tree->first_children);
	rs_map_free(&tree->by_parent_and_frame);
}

uint32_t *rs_indexes_new(size_t count)
{
	uint32_t *indexes = reallocarray(NULL, count + 1, sizeof(*indexes));
	return indexes ? memset(indexes, 0xff, (count + 1) * sizeof(*indexes)) : NULL;
}

// Links each node's children in the order of their frames; the roots hang from one past the last.
static bool link_children(const struct rs_stack_tree *tree, size_t frame_count,
			  uint32_t *first_child, uint32_t *next)
{
	RS_AUTO_FREE uint32_t *with_frame = rs_indexes_new(frame_count);
	if (!with_frame)
		return false;
	const struct rs_profile_stack *nodes = tree->nodes.items;
	uint32_t count = (uint32_t)tree->nodes.count;
	for (uint32_t node = 0; node < count; node++) {
		next[node] = with_frame[nodes[node].frame];
		with_frame[nodes[node].frame] = node;
	}
	for (size_t frame = frame_count; frame--;) {
		for (uint32_t node = with_frame[frame], following; node != RS_NONE;
		     node = following) {
			following = next[node];
			uint32_t *first = &first_child[RS_MIN(nodes[node].parent, count)];
			next[node] = *first;
			*first = node;
		}
	}
	return true;
}

uint32_t *rs_stack_tree_sort(struct rs_stack_tree *tree, size_t frame_count)
{
	size_t count = tree->nodes.count;
	RS_AUTO_FREE uint32_t *first_child = rs_indexes_new(count);
	RS_AUTO_FREE uint32_t *next = rs_indexes_new(count);
	RS_AUTO_FREE uint32_t *numbers = rs_indexes_new(count);
	RS_AUTO_FREE struct rs_profile_stack *sorted = calloc(count + 1, sizeof(*sorted));
	if (!first_child || !next || !numbers || !sorted ||
	    !link_children(tree, frame_count, first_child, next))
		return NULL;

	const struct rs_profile_stack *nodes = tree->nodes.items;
	uint32_t number = 0;
	for (uint32_t node = first_child[count]; node != RS_NONE; number++) {
		uint32_t parent = nodes[node].parent;
		numbers[node] = number;
		sorted[number] =
			(struct rs_profile_stack){ parent == RS_NONE ? RS_NONE : numbers[parent],
						   nodes[node].frame };
		if (first_child[node] != RS_NONE) {
			node = first_child[node];
			continue;
		}
		while (next[node] == RS_NONE && nodes[node].parent != RS_NONE)
			node = nodes[node].parent;
		node = next[node];
	}
	free(tree->nodes.items);
	tree->nodes.items = RS_MOVE(sorted);
	tree->nodes.capacity = count + 1;
	return RS_MOVE(numbers);
}

void rs_stack_tree_free(struct rs_stack_tree *tree)
{
	rs_stack_tree_seal(tree);
	rs_vec_free(&tree->nodes);
}
