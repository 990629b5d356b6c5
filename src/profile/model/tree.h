// A prefix tree of stacks. A zeroed one is empty.
//
// A new stack leaves the tree at one place, and the rest of it is appended as a chain. So nearly
// every node lies right after its parent, and only the others, the forks, need an index.
#pragma once

#include <ringside/profile.h>

#include "base/map.h"
#include "base/vec.h"

struct rs_stack_tree {
	RS_VEC(struct rs_profile_stack) nodes;
	struct rs_map forks; // By parent and frame.
};

RS_MUST_USE uint32_t rs_stack_tree_fork(struct rs_stack_tree *tree, uint32_t parent,
					uint32_t frame);

// The node for `frame` under `parent` (RS_NONE for a root); RS_NONE without memory.
RS_MUST_USE static inline uint32_t rs_stack_tree_child(struct rs_stack_tree *tree, uint32_t parent,
						       uint32_t frame)
{
	uint32_t next = parent + 1;
	if (next == tree->nodes.count) {
		struct rs_profile_stack added = { parent, frame };
		return next != RS_NONE && rs_vec_push(&tree->nodes, added) ? next : RS_NONE;
	}
	const struct rs_profile_stack *node = &tree->nodes.items[next];
	return node->parent == parent && node->frame == frame
		       ? next
		       : rs_stack_tree_fork(tree, parent, frame);
}

// Ends the tree's growth, and frees its index.
void rs_stack_tree_seal(struct rs_stack_tree *tree);
// Seals the tree, and renumbers its nodes depth first, with siblings in the order of their frames.
// Returns each node's new number, for free(); NULL without memory.
RS_MUST_USE uint32_t *rs_stack_tree_sort(struct rs_stack_tree *tree);
void rs_stack_tree_free(struct rs_stack_tree *tree);

// `count` indexes for free(), all RS_NONE; NULL without memory.
RS_MUST_USE uint32_t *rs_indexes_new(size_t count);
