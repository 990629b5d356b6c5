// The boxes of a flame graph: stacks merged by name, and laid out.
#pragma once

#include "base/intern.h"
#include "export/job.h"

enum rs_flame_kind {
	RS_FLAME_USER,
	RS_FLAME_KERNEL,
	RS_FLAME_UNKNOWN, // Unnamed code, and the marks of cut stacks.
	RS_FLAME_GROUP,   // The root, or the threads of one name.
	RS_FLAME_WAIT,    // A leaf that says why its stack was not running.
};

enum rs_flame_side { RS_FLAME_NEW, RS_FLAME_OLD, RS_FLAME_SIDES };

struct rs_flame_box {
	uint64_t self[RS_FLAME_SIDES], total[RS_FLAME_SIDES];
	// A stack is as wide as the larger of its two sides, so that one that vanished still shows.
	uint64_t left, width;
	uint32_t parent, name, depth;
	uint32_t kind; // An rs_flame_kind.
};

struct rs_flame {
	struct rs_intern names;
	RS_VEC(struct rs_flame_box) boxes; // The root is first.
	uint32_t *order;                   // The boxes depth first, with siblings sorted by name.
};

// Fills a zeroed graph, which needs rs_flame_free() even after a failure.
RS_MUST_USE struct rs_error *rs_flame_build(struct rs_flame *flame,
					    const struct rs_export_job *job);
void rs_flame_free(struct rs_flame *flame);
