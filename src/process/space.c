#include "process/space.h"

#include "base/common.h"

struct rs_space_node {
	struct rs_space_node *child[2];
	uint32_t references;
	uint32_t priority;
	struct rs_region region;
};

static struct rs_space_node *node_ref(struct rs_space_node *node)
{
	if (node)
		node->references++;
	return node;
}

static void rs_space_node_unref(struct rs_space_node *node)
{
	if (!node || --node->references)
		return;
	rs_space_node_unref(node->child[0]);
	rs_space_node_unref(node->child[1]);
	rs_change_unref(node->region.change);
	free(node);
}
RS_DEFINE_AUTO(rs_space_node, rs_space_node_unref)

static struct rs_space_node *node_new(struct rs_region region, uint32_t priority)
{
	struct rs_space_node *node = malloc(sizeof(*node));
	if (!node)
		return nullptr;
	*node = (struct rs_space_node){ .references = 1, .priority = priority, .region = region };
	rs_change_ref(region.change);
	return node;
}

struct rs_space *rs_space_copy(const struct rs_space *original)
{
	struct rs_space *space = malloc(sizeof(*space));
	if (space)
		*space = (struct rs_space){ 1, original ? node_ref(original->root) : nullptr };
	return space;
}

void rs_space_unref(struct rs_space *space)
{
	if (!space || --space->references)
		return;
	rs_space_node_unref(space->root);
	free(space);
}

// Copies the shared nodes on the way to `key`. A split there, and the joins that mend it, touch
// no others, so they cannot fail.
static bool own_path(struct rs_space_node **link, uint64_t key)
{
	while (*link) {
		struct rs_space_node *node = *link;
		if (node->references > 1) {
			struct rs_space_node *copy = node_new(node->region, node->priority);
			if (!copy)
				return false;
			copy->child[0] = node_ref(node->child[0]);
			copy->child[1] = node_ref(node->child[1]);
			node->references--;
			*link = node = copy;
		}
		link = &node->child[node->region.start < key];
	}
	return true;
}

// Parts the regions that start below `key` from the others, and ends the former there.
static void split(struct rs_space_node *node, uint64_t key, struct rs_space_node **below,
		  struct rs_space_node **above)
{
	while (node) {
		if (node->region.start < key) {
			node->region.end = RS_MIN(node->region.end, key);
			*below = node;
			below = &node->child[1];
			node = *below;
		} else {
			*above = node;
			above = &node->child[0];
			node = *above;
		}
	}
	*below = *above = nullptr;
}

static struct rs_space_node *join(struct rs_space_node *below, struct rs_space_node *above)
{
	if (!below || !above)
		return below ? below : above;
	if (below->priority > above->priority) {
		below->child[1] = join(below->child[1], above);
		return below;
	}
	above->child[0] = join(below, above->child[0]);
	return above;
}

bool rs_space_put(struct rs_space *space, struct rs_region region, uint32_t priority)
{
	RS_AUTO(rs_space_node) *added = nullptr;
	if (region.change && !(added = node_new(region, priority)))
		return false;

	RS_AUTO(rs_space_node) *tail = nullptr;
	struct rs_region rest = rs_space_find(space, region.end);
	if (rest.change && rest.start < region.end) {
		rest.start = region.end;
		if (!(tail = node_new(rest, __builtin_bswap32(priority))))
			return false;
	}
	if (!own_path(&space->root, region.start) || !own_path(&space->root, region.end))
		return false;

	struct rs_space_node *below, *covered, *above;
	split(space->root, region.start, &below, &above);
	split(above, region.end, &covered, &above);
	rs_space_node_unref(covered);
	space->root = join(join(below, RS_MOVE(added)), join(RS_MOVE(tail), above));
	return true;
}

bool rs_space_add(struct rs_space *space, struct rs_region region, uint32_t priority)
{
	struct rs_space_node **link = &space->root;
	struct rs_space_node *added =
		own_path(link, region.start) ? node_new(region, priority) : nullptr;
	if (!added)
		return false;
	while (*link && (*link)->priority > priority)
		link = &(*link)->child[(*link)->region.start < region.start];
	split(*link, region.start, &added->child[0], &added->child[1]);
	*link = added;
	return true;
}

struct rs_region rs_space_find(const struct rs_space *space, uint64_t address)
{
	struct rs_region gap = { .end = UINT64_MAX };
	for (const struct rs_space_node *node = space ? space->root : nullptr; node;) {
		if (address < node->region.start) {
			gap.end = node->region.start;
			node = node->child[0];
		} else if (address >= node->region.end) {
			gap.start = node->region.end;
			node = node->child[1];
		} else {
			return node->region;
		}
	}
	return gap;
}
