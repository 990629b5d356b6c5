#include "profile/model/tree.h"

#include <string.h>

#include "base/sort.h"

// Roots come first, then the children of node 0, and so on.
static uint64_t family_key(struct rs_profile_stack node)
{
	return (uint64_t)(uint32_t)(node.parent + 1) << 32 | node.frame;
}

uint32_t rs_stack_tree_fork(struct rs_stack_tree *tree, uint32_t parent, uint32_t frame)
{
	struct rs_profile_stack node = { parent, frame };
	struct rs_map_entry *entry = rs_map_insert(&tree->forks, family_key(node));
	if (!entry)
		return RS_NONE;
	if (!entry->value && tree->nodes.count < RS_NONE && rs_vec_push(&tree->nodes, node))
		entry->value = tree->nodes.count;
	return (uint32_t)entry->value - 1;
}

void rs_stack_tree_seal(struct rs_stack_tree *tree)
{
	rs_map_free(&tree->forks);
}

uint32_t *rs_indexes_new(size_t count)
{
	uint32_t *indexes = reallocarray(nullptr, count + 1, sizeof(*indexes));
	return indexes ? memset(indexes, 0xff, (count + 1) * sizeof(*indexes)) : nullptr;
}

static uint64_t key_of_fork(const void *fork)
{
	return ((const struct rs_map_entry *)fork)->key;
}

static int order_forks(const void *first, const void *second)
{
	return RS_COMPARE(key_of_fork(first), key_of_fork(second));
}

// The forks in order, and then one that follows every node; NULL without memory.
static struct rs_map_entry *list_forks(const struct rs_stack_tree *tree)
{
	struct rs_map_entry *forks = calloc(tree->forks.count + 1, sizeof(*forks));
	if (!forks)
		return nullptr;
	size_t count = 0;
	RS_MAP_EACH (fork, &tree->forks)
		forks[count++] = *fork;
	rs_sort(forks, count, sizeof(*forks), key_of_fork, order_forks);
	forks[count].key = UINT64_MAX;
	return forks;
}

// Each node's count of descendants, itself included; NULL without memory.
static uint32_t *measure_subtrees(const struct rs_stack_tree *tree)
{
	uint32_t *sizes = calloc(tree->nodes.count + 1, sizeof(*sizes));
	for (size_t node = tree->nodes.count; sizes && node--;) {
		uint32_t parent = tree->nodes.items[node].parent;
		sizes[node]++;
		if (parent != RS_NONE)
			sizes[parent] += sizes[node];
	}
	return sizes;
}

struct numbering {
	struct rs_profile_stack *sorted;
	uint32_t *numbers; // Until a node has its number, this holds the size of its subtree.
	uint32_t parent, next;
};

static inline void number_child(struct numbering *numbering, size_t node, uint32_t frame)
{
	uint32_t size = numbering->numbers[node];
	numbering->numbers[node] = numbering->next;
	numbering->sorted[numbering->next] = (struct rs_profile_stack){ numbering->parent, frame };
	numbering->next += size;
}

// Numbers each node's children: the one that follows it, if any, merged with its forks.
static void number_all(const struct rs_stack_tree *tree, const struct rs_map_entry *fork,
		       struct numbering numbering)
{
	const struct rs_profile_stack *nodes = tree->nodes.items;
	for (size_t after = 0; after < tree->nodes.count; after++) {
		numbering.parent = after ? numbering.numbers[after - 1] : RS_NONE;
		numbering.next = numbering.parent + 1;
		uint64_t key = family_key(nodes[after]);
		if (key >> 32 == after) {
			for (; fork->key < key; fork++)
				number_child(&numbering, fork->value - 1, (uint32_t)fork->key);
			number_child(&numbering, after, nodes[after].frame);
		}
		for (; fork->key >> 32 == after; fork++)
			number_child(&numbering, fork->value - 1, (uint32_t)fork->key);
	}
}

uint32_t *rs_stack_tree_sort(struct rs_stack_tree *tree)
{
	RS_AUTO_FREE struct rs_map_entry *forks = list_forks(tree);
	rs_stack_tree_seal(tree);
	size_t room = tree->nodes.count + 1;
	RS_AUTO_FREE uint32_t *numbers = measure_subtrees(tree);
	RS_AUTO_FREE struct rs_profile_stack *sorted = reallocarray(nullptr, room, sizeof(*sorted));
	if (!forks || !numbers || !sorted)
		return nullptr;
	number_all(tree, forks, (struct numbering){ sorted, numbers });
	free(tree->nodes.items);
	tree->nodes.items = RS_MOVE(sorted);
	tree->nodes.capacity = room;
	return RS_MOVE(numbers);
}

void rs_stack_tree_free(struct rs_stack_tree *tree)
{
	rs_stack_tree_seal(tree);
	rs_vec_free(&tree->nodes);
}
