// A prefix tree of stacks. A zeroed one is empty.
#pragma once

#include <ringside/profile.h>

#include "base/map.h"
#include "base/vec.h"

struct rs_stack_tree {
	RS_VEC(struct rs_profile_stack) nodes;
	// Most nodes have one child, made right after them, so only the others need hashing.
	RS_VEC(uint32_t) first_children;
	struct rs_map by_parent_and_frame;
};

// The node for `frame` under `parent` (RS_NONE for a root); RS_NONE without memory.
RS_MUST_USE uint32_t rs_stack_tree_child(struct rs_stack_tree *tree, uint32_t parent,
					 uint32_t frame);
// Ends the tree's growth, and frees its index.
void rs_stack_tree_seal(struct rs_stack_tree *tree);
// Renumbers the nodes of a sealed tree depth first, with siblings in the order of their frames,
// which are below `frame_count`. Returns each node's new number, for free(); NULL without memory.
RS_MUST_USE uint32_t *rs_stack_tree_sort(struct rs_stack_tree *tree, size_t frame_count);
void rs_stack_tree_free(struct rs_stack_tree *tree);

// `count` indexes for free(), all RS_NONE; NULL without memory.
RS_MUST_USE uint32_t *rs_indexes_new(size_t count);
