// The stacks under a row, in the styles of `perf report -g`.
#include <math.h>

#include "base/error.h"
#include "export/report/section.h"
#include "profile/sums/stacks.h"

struct painter {
	const struct rs_section *section;
	const struct rs_graph_opts *opts;
	const struct rs_tree_node *nodes;
	struct rs_buf margin; // The spaces and bars that start a line of a tree.
	rs_path ends, path;   // Nodes.
};

static void free_painter(struct painter *painter)
{
	rs_buf_free(&painter->margin);
	rs_vec_free(&painter->ends);
	rs_vec_free(&painter->path);
}

static void add_frame(const struct painter *painter, enum rs_syntax syntax, uint32_t node)
{
	const struct rs_profile *profile = painter->section->table->profile;
	const struct rs_profile_frame *frame = &profile->frames[painter->nodes[node].frame];
	struct rs_buf *text = painter->section->text;
	rs_buf_escaped(text, syntax, profile->functions[frame->function].name);
	if (syntax == RS_SYNTAX_JSON)
		return;
	if ((painter->opts->tree_flags & RS_TREE_BY_ADDRESS) && *frame->file) {
		rs_buf_char(text, ' ');
		rs_buf_escaped(text, syntax, basename(frame->file));
		rs_buf_labelled(text, ":", frame->line);
	} else if (painter->opts->tree_flags & RS_TREE_BY_ADDRESS) {
		rs_buf_text(text, " 0x");
		rs_buf_hex(text, frame->address, 0, '0');
	}
	if (frame->inlined)
		rs_buf_text(text, " (inlined)");
}

static void add_value(const struct painter *painter, struct rs_cost cost, uint64_t whole)
{
	struct rs_buf *text = painter->section->text;
	if (painter->opts->value == RS_GRAPH_PERCENT) {
		rs_buf_percent(text, cost.period, whole, 0);
		rs_buf_char(text, '%');
	} else {
		rs_buf_decimal(text,
			       painter->opts->value == RS_GRAPH_COUNT ? cost.count : cost.period, 0,
			       ' ');
	}
}

static void start_line(const struct painter *painter, const char *words)
{
	rs_buf_add(painter->section->text, painter->margin.bytes, painter->margin.size);
	rs_buf_text(painter->section->text, words);
}

// Whether every path through `node` goes on to its first child.
static bool is_straight(const struct rs_tree_node *nodes, uint32_t node)
{
	uint32_t child = nodes[node].first_child;
	return child != RS_NONE && nodes[child].total.count == nodes[node].total.count;
}

static uint64_t whole_for_children(const struct painter *painter, uint32_t parent)
{
	return painter->opts->style == RS_GRAPH_FRACTAL ? painter->nodes[parent].total.period
							: painter->section->whole;
}

static bool is_drawn(const struct painter *painter, uint32_t node, uint64_t rank)
{
	if (node == RS_NONE || (painter->opts->limit && rank >= painter->opts->limit))
		return false;
	const struct rs_tree_node *at = &painter->nodes[node];
	return rs_percent(at->total.period, whole_for_children(painter, at->parent)) >=
	       painter->opts->least_percent;
}

// Ends the current line with `node`, and lists what follows it, up to the next fork.
static uint32_t draw_run(const struct painter *painter, uint32_t node)
{
	for (;; node = painter->nodes[node].first_child) {
		add_frame(painter, RS_SYNTAX_PLAIN, node);
		rs_buf_char(painter->section->text, '\n');
		if (!is_straight(painter->nodes, node))
			return node;
		start_line(painter, "");
	}
}

static struct rs_error *draw_fork(struct painter *painter, uint32_t parent)
{
	struct rs_buf *text = painter->section->text;
	size_t margin = painter->margin.size;
	uint32_t node = painter->nodes[parent].first_child;
	for (uint64_t rank = 0; is_drawn(painter, node, rank); rank++) {
		uint32_t next = painter->nodes[node].next_sibling;
		bool is_last = !is_drawn(painter, next, rank + 1);
		start_line(painter, "|\n");
		start_line(painter, is_last ? " --" : "|--");
		add_value(painter, painter->nodes[node].total, whole_for_children(painter, parent));
		rs_buf_text(text, "--");
		rs_buf_text(&painter->margin, is_last ? "           " : "|          ");
		RS_TRY(rs_spill(text, painter->section->out));
		RS_TRY(draw_fork(painter, draw_run(painter, node)));
		painter->margin.size = margin;
		node = next;
	}
	return rs_buf_check(&painter->margin);
}

static struct rs_error *draw_tree(struct painter *painter)
{
	uint32_t fork = 0;
	rs_buf_text(&painter->margin, "            ");
	if (is_straight(painter->nodes, 0)) {
		start_line(painter, "|\n");
		start_line(painter, "---");
		rs_buf_text(&painter->margin, "   ");
		fork = draw_run(painter, painter->nodes[0].first_child);
	}
	RS_TRY(draw_fork(painter, fork));
	if (painter->nodes[0].first_child != RS_NONE)
		rs_buf_char(painter->section->text, '\n');
	return nullptr;
}

// How a whole stack is written: the text around its value, and between its frames.
struct listing {
	enum rs_syntax syntax;
	const char *before, *after_value, *between, *after;
};

static struct rs_error *list_stack(struct painter *painter, const struct listing *listing,
				   uint32_t end)
{
	struct rs_buf *text = painter->section->text;
	struct rs_cost cost = painter->nodes[end].self;
	painter->path.count = 0;
	for (uint32_t node = end; node != 0; node = painter->nodes[node].parent)
		RS_TRY_ALLOC(rs_vec_push(&painter->path, node));
	if (listing->syntax == RS_SYNTAX_JSON) {
		rs_buf_comma(text);
		rs_buf_labelled(text, "{\"samples\":", cost.count);
		rs_buf_labelled(text, listing->before, cost.period);
	} else {
		rs_buf_text(text, listing->before);
		add_value(painter, cost, painter->section->whole);
	}
	rs_buf_text(text, listing->after_value);
	for (size_t i = painter->path.count; i-- > 0;) {
		add_frame(painter, listing->syntax, painter->path.items[i]);
		rs_buf_text(text, i ? listing->between : listing->after);
	}
	return rs_spill(text, painter->section->out);
}

static int compare_ends(const void *left, const void *right, void *context)
{
	const struct rs_tree_node *nodes = context;
	uint32_t first = *(const uint32_t *)left, second = *(const uint32_t *)right;
	int order = RS_COMPARE(nodes[second].self.period, nodes[first].self.period);
	return order ? order : RS_COMPARE(first, second);
}

static struct rs_error *list_stacks(struct painter *painter, const struct listing *listing,
				    size_t node_count, uint64_t least_period)
{
	rs_path *ends = &painter->ends;
	for (uint32_t i = 1; i < node_count; i++)
		if (painter->nodes[i].self.count && painter->nodes[i].self.period >= least_period)
			RS_TRY_ALLOC(rs_vec_push(ends, i));
	if (ends->count)
		qsort_r(ends->items, ends->count, sizeof(uint32_t), compare_ends,
			(void *)painter->nodes);
	for (size_t i = 0; i < ends->count && (!painter->opts->limit || i < painter->opts->limit);
	     i++)
		RS_TRY(list_stack(painter, listing, ends->items[i]));
	return nullptr;
}

// NULL for a tree.
static const struct listing *choose_listing(const struct rs_report_opts *opts)
{
	static const struct listing json = { RS_SYNTAX_JSON, ",\"period\":", ",\"frames\":[", ",",
					     "]}" };
	static const struct listing folded = { RS_SYNTAX_FOLDED, "", " ", ";", "\n" };
	static const struct listing flat = { RS_SYNTAX_PLAIN, "           ", "\n                ",
					     "\n                ", "\n\n" };
	if (opts->flags & RS_REPORT_JSON)
		return &json;
	if (opts->graph.style == RS_GRAPH_FOLDED)
		return &folded;
	return opts->graph.style == RS_GRAPH_FLAT ? &flat : nullptr;
}

struct rs_error *rs_section_write_graph(const struct rs_section *section, const struct rs_row *row)
{
	const struct rs_graph_opts *graph = &section->opts->graph;
	const struct listing *listing = choose_listing(section->opts);
	bool is_relative = !listing && graph->style == RS_GRAPH_FRACTAL;
	double least = is_relative ? 0 : ceil(graph->least_percent / 100 * (double)section->whole);
	if ((double)row->total.period < least)
		return nullptr;
	struct rs_tree_opts opts = { sizeof(opts), graph->tree_flags, (uint64_t)least };
	RS_AUTO(rs_tree) *tree = nullptr;
	RS_TRY(rs_tree_make(section->table, row, &opts, &tree));
	[[gnu::cleanup(free_painter)]] struct painter painter = { section, graph, tree->nodes };
	return listing ? list_stacks(&painter, listing, tree->node_count, opts.least_period)
		       : draw_tree(&painter);
}
