/** Writes a table as `perf report --stdio` does, or as JSON. */
#pragma once

#include <ringside/table.h>
#include <stdio.h>

RS_BEGIN_DECLS

/** How the stacks under each row are shown. All but the first need RS_TABLE_TREES. */
enum rs_graph_style {
	RS_GRAPH_NONE,
	RS_GRAPH_TREE,
	RS_GRAPH_FRACTAL, /**< A tree in which each share is of its parent. */
	RS_GRAPH_FLAT,    /**< Each stack apart, a frame a line. */
	RS_GRAPH_FOLDED,  /**< Each stack on one line. */
};

enum rs_graph_value { RS_GRAPH_PERCENT, RS_GRAPH_PERIOD, RS_GRAPH_COUNT };

struct rs_graph_opts {
	double least_percent; /**< Lighter branches and stacks are left out. */
	uint64_t tree_flags;  /**< rs_tree_flags. */
	uint32_t style;       /**< An rs_graph_style. */
	uint32_t value;       /**< An rs_graph_value. */
	uint64_t limit;       /**< The most branches of a node, or stacks of a row. */
};

enum rs_report_flags {
	RS_REPORT_JSON = 1 << 0,
	RS_REPORT_ROWS_ONLY = 1 << 1, /**< Text has no comment lines. */
	RS_REPORT_RELATIVE = 1 << 2,  /**< Shares are of the samples that passed the filters. */
	/** In text, the events of a group share a section, with their figures side by side. */
	RS_REPORT_GROUPS = 1 << 3,
	RS_REPORT_ONE_GROUP = 1 << 4, /**< The same for all events, if no group was recorded. */
};

struct rs_report_opts {
	size_t size;
	uint64_t flags;        /**< rs_report_flags. */
	const char *separator; /**< Goes between columns, in place of alignment. */
	double least_percent;  /**< Lighter rows are left out. */
	uint32_t rows;         /**< The most rows for each event. */
	/** The screen to fit: rows past its height are left out, and wider ones are cut. */
	uint16_t height, width;
	struct rs_graph_opts graph;
};

RS_API RS_MUST_USE struct rs_error *rs_report_write(const struct rs_table *table,
						    const struct rs_report_opts *opts, FILE *out);

RS_END_DECLS
