// The boxes of a flame graph: stacks merged by name, and laid out.
#pragma once

#include "export/job.h"
#include "profile/model/ranking.h"
#include "profile/model/tree.h"

enum rs_flame_kind {
	RS_FLAME_USER,
	RS_FLAME_KERNEL,
	RS_FLAME_UNKNOWN, // Unnamed code, and the marks of cut stacks.
	RS_FLAME_GROUP,   // The root, or the threads of one name.
	RS_FLAME_WAIT,    // A leaf that says why its stack was not running.
};

enum rs_flame_side { RS_FLAME_NEW, RS_FLAME_OLD, RS_FLAME_SIDES };

struct rs_flame_label {
	uint8_t kind; // An rs_flame_kind.
	char name[];
};

// What was spent in a box itself.
struct rs_flame_weight {
	uint64_t self[RS_FLAME_SIDES];
	uint32_t box;
};

struct rs_flame_box {
	uint64_t total[RS_FLAME_SIDES];
	// A stack is as wide as the larger of its two sides, so that one that vanished still shows.
	uint64_t left, width;
	uint32_t number, label, depth;
};

// A graph may have millions of boxes, so it keeps two numbers for each, and a walk gives the rest.
struct rs_flame {
	struct rs_ranking labels;
	// Its frames are ranks of labels. Boxes are numbered depth first, and siblings go by name.
	struct rs_stack_tree tree;
	RS_VEC(struct rs_flame_weight) weights; // By box, for those that have any.
	struct rs_flame_box root;
};

// Fills a zeroed graph, which needs rs_flame_free() even after a failure.
RS_MUST_USE struct rs_error *rs_flame_build(struct rs_flame *flame,
					    const struct rs_export_job *job);
void rs_flame_free(struct rs_flame *flame);

// Visits each box after its children. A visitor returns false without memory.
typedef bool rs_flame_visitor(void *context, const struct rs_flame_box *box);
RS_MUST_USE struct rs_error *rs_flame_walk(const struct rs_flame *flame, rs_flame_visitor *visit,
					   void *context);

static inline const struct rs_flame_label *rs_flame_label(const struct rs_flame *flame,
							  uint32_t label)
{
	return rs_ranking_key(&flame->labels, label);
}
