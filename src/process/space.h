// An address space: regions that do not overlap, in a copy-on-write treap. A copy costs nothing,
// and a change costs the depth of the tree, however many copies share it.
#pragma once

#include "process/change.h"

struct rs_region {
	uint64_t start, end;
	uint64_t layout;          // The first one that has it; earlier layouts do not see it.
	struct rs_change *change; // NULL for a gap.
};

struct rs_space {
	size_t references;
	struct rs_space_node *root;
};

// `original` may be NULL, for an empty space. NULL without memory.
RS_MUST_USE struct rs_space *rs_space_copy(const struct rs_space *original);
void rs_space_unref(struct rs_space *space);
RS_DEFINE_AUTO(rs_space, rs_space_unref)

// Replaces whatever lies within the region's bounds. Without memory nothing changes.
RS_MUST_USE bool rs_space_put(struct rs_space *space, struct rs_region region, uint32_t priority);
// The same, but quicker, for a region that lies within a gap.
RS_MUST_USE bool rs_space_add(struct rs_space *space, struct rs_region region, uint32_t priority);
// The region or the gap around `address`.
struct rs_region rs_space_find(const struct rs_space *space, uint64_t address);
