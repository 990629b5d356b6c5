/** A profile summed by chosen keys, and the callers and callees of each row. */
#pragma once

#include <ringside/profile.h>

RS_BEGIN_DECLS

struct rs_cost {
	uint64_t count, period;
};

enum rs_column_kind {
	RS_COLUMN_TOTAL,  /**< "overhead_children": a row's total period, as a share. */
	RS_COLUMN_SELF,   /**< "overhead": its self period, as a share. */
	RS_COLUMN_COUNT,  /**< "sample": its self count. */
	RS_COLUMN_PERIOD, /**< "period": its self period. */
	RS_COLUMN_KEY,    /**< Any other, whose values are cells. */
};

struct rs_column {
	const char *name;  /**< As in `perf report --sort`. */
	const char *title; /**< As perf heads it. */
	uint32_t kind;     /**< An rs_column_kind. */
};

enum rs_cell_marks {
	RS_CELL_SYMBOL = 1 << 0, /**< It names code or data, in user space unless RS_CELL_KERNEL. */
	RS_CELL_KERNEL = 1 << 1,
	RS_CELL_INLINED = 1 << 2,
};

struct rs_cell {
	const char *text; /**< Untrusted. */
	uint32_t marks;   /**< rs_cell_marks. */
};

struct rs_row {
	/**
	 * Samples taken in the row's own code. As in perf, inlined code counts for the function
	 * that it was inlined into, unless source lines or files are among the keys.
	 */
	struct rs_cost self;
	/** Samples with the row anywhere on their stack, each once. Without RS_TABLE_TOTALS, self.
	 */
	struct rs_cost total;
	uint32_t event;
	uint32_t id;    /**< From 0 to row_count - 1; it does not depend on the order. */
	uint32_t frame; /**< One of the row's frames. */
};

/** Only the library makes these, so it can add fields at the end. Threads may share one. */
struct rs_table {
	const struct rs_profile *profile;
	const struct rs_column *columns;
	const struct rs_row *rows; /**< By event, and then heaviest first. */
	size_t column_count, row_count;
	uint64_t flags; /**< The rs_table_flags that it was made with. */
};

enum rs_table_flags {
	RS_TABLE_TOTALS = 1 << 0,   /**< Callers get rows and totals too. */
	RS_TABLE_BY_TOTAL = 1 << 1, /**< Rows are ordered by total period, not by self period. */
	RS_TABLE_TREES = 1 << 2,    /**< Keeps what rs_tree_make() needs. */
	/** The period of a sampled load or store is its weight, which is usually its latency. */
	RS_TABLE_ACCESS_WEIGHTS = 1 << 3,
	/** Leaves out frames that have no name, and the samples that were taken in them. */
	RS_TABLE_NAMED_ONLY = 1 << 4,
	/** A recursive row's trees start at its innermost frame, as perf's trees of callers do. */
	RS_TABLE_INNERMOST = 1 << 5,
};

struct rs_table_opts {
	size_t size;
	/** Names separated by commas; repeats are dropped. Default: "overhead,comm,dso,sym". */
	const char *columns;
	uint64_t flags;     /**< rs_table_flags. */
	const int32_t *tid; /**< Only this thread, if not NULL. */
	/** Columns to order rows by, before their cost: figures fall and keys rise. May be NULL. */
	const char *order;
	/** Lists as in rs_filter_opts: only frames that pass them have rows. Either may be NULL. */
	const char *dsos, *symbols;
};

/** What a profile must be loaded with, to fill some columns. */
struct rs_table_needs {
	uint64_t profile_flags; /**< rs_profile_flags. */
	bool inlines;           /**< Inlined frames would change some column. */
	bool addresses;         /**< At least RS_DETAIL_ADDRESSES. */
	bool slices;            /**< A slice_ns. */
	uint8_t reserved[5];
};

/** Also checks the names. */
RS_API RS_MUST_USE struct rs_error *rs_table_needs(const char *columns, struct rs_table_needs *ret);

/** `profile` must outlive the table. */
RS_API RS_MUST_USE struct rs_error *rs_table_make(const struct rs_profile *profile,
						  const struct rs_table_opts *opts,
						  struct rs_table **ret);
RS_API void rs_table_free(struct rs_table *table);
RS_DEFINE_AUTO(rs_table, rs_table_free)

/** A row's value in a column of kind RS_COLUMN_KEY. It lasts as long as the table. */
RS_API const struct rs_cell *rs_table_cell(const struct rs_table *table, const struct rs_row *row,
					   size_t column);

struct rs_tree_node {
	struct rs_cost self;  /**< Of the paths that end here. */
	struct rs_cost total; /**< Of those that end here or further on. */
	uint32_t frame;       /**< RS_NONE in the root. */
	/** Indexes, or RS_NONE. Siblings come heaviest first. */
	uint32_t parent, first_child, next_sibling;
};

/** The stacks of one row, merged. nodes[0] is the root. */
struct rs_tree {
	const struct rs_tree_node *nodes;
	size_t node_count;
};

/**
 * As in perf, a row's self samples give their whole stacks. Its other samples give the part from
 * the row's outermost frame to the leaf, or with RS_TREE_CALLEE_FIRST from there outward.
 */
enum rs_tree_flags {
	RS_TREE_CALLEE_FIRST = 1 << 0, /**< Children are callers, and not callees. */
	RS_TREE_BY_ADDRESS = 1 << 1,   /**< Frames of one function stay apart. */
	RS_TREE_FROM_ROW = 1 << 2,     /**< Self samples too start at the row's outermost frame. */
};

struct rs_tree_opts {
	size_t size;
	uint64_t flags;        /**< rs_tree_flags. */
	uint64_t least_period; /**< Lighter nodes have no children, and are not linked to their
				  parents. */
};

/** The table needs RS_TABLE_TREES. */
RS_API RS_MUST_USE struct rs_error *rs_tree_make(const struct rs_table *table,
						 const struct rs_row *row,
						 const struct rs_tree_opts *opts,
						 struct rs_tree **ret);
RS_API void rs_tree_free(struct rs_tree *tree);
RS_DEFINE_AUTO(rs_tree, rs_tree_free)

RS_END_DECLS
