// Draws the boxes that are wide enough to see, and lists them all for web/svg/graph.js, which draws
// again after each zoom.
#include "export/svg.h"

#include <inttypes.h>
#include <math.h>
#include <ringside/profile.h>

#include "base/error.h"
#include "export/svg/flame.h"
#include "export/writing.h"

// The word __TIME__ here makes ccache look at the embedded file, which it otherwise overlooks.
static const unsigned char style_and_script[] = {
#embed "graph.svg" suffix(, 0)
};

// In pixels. graph.js has the same rows.
enum { WIDTH = 1200, TOP = 76, ROW = 18, BOTTOM = 12, NARROWEST_LABEL = 16 };
static const double narrowest_box = 0.25;

// Classes of web/svg/graph.css. The kinds but RS_FLAME_USER are their own classes.
enum { FIRST_WARM = 5, WARM_COUNT = 8, UNCHANGED = 18 };
// A change of at least so many percent of the whole is one shade further from UNCHANGED.
static const double shade_percents[] = { 1, 2, 5, 10, 25 };

// XML parsers limit the length of one piece of text, so comments break up the lists.
enum { PIECE_SIZE = 256 * 1024 };

struct drawing {
	const struct rs_export_job *job;
	struct rs_profile_event event;
	struct rs_flame flame;
	uint64_t least_width; // Of a box that can be seen.
	RS_VEC(struct rs_flame_box) visible;
	uint8_t *shades; // For each box of a comparison.
	struct rs_buf text;
};

static void drawing_free(struct drawing *drawing)
{
	rs_flame_free(&drawing->flame);
	rs_vec_free(&drawing->visible);
	free(drawing->shades);
	rs_buf_free(&drawing->text);
}

static const struct rs_flame_box *root_of(const struct drawing *drawing)
{
	return &drawing->flame.root;
}

static double percent_of(double part, uint64_t whole)
{
	return whole ? 100 * part / (double)whole : 0;
}

static double change_percent(const struct drawing *drawing, const struct rs_flame_box *box)
{
	const uint64_t *whole = root_of(drawing)->total;
	return percent_of((double)box->total[RS_FLAME_NEW] - (double)box->total[RS_FLAME_OLD],
			  whole[RS_FLAME_OLD] ? whole[RS_FLAME_OLD] : whole[RS_FLAME_NEW]);
}

static double pixels_of(const struct drawing *drawing, const struct rs_flame_box *box)
{
	return percent_of((double)box->width, root_of(drawing)->width) * WIDTH / 100;
}

static uint8_t shade_of(const struct drawing *drawing, const struct rs_flame_box *box)
{
	double change = change_percent(drawing, box);
	unsigned shade = 0;
	while (shade < RS_COUNT_OF(shade_percents) && fabs(change) >= shade_percents[shade])
		shade++;
	return change < 0 ? UNCHANGED - shade : UNCHANGED + shade;
}

static unsigned colour_of_label(const struct drawing *drawing, uint32_t rank)
{
	const struct rs_flame_label *label = rs_flame_label(&drawing->flame, rank);
	if (label->kind != RS_FLAME_USER)
		return label->kind;
	return FIRST_WARM + rs_hash_bytes(label->name, strlen(label->name)) % WARM_COUNT;
}

static bool note_box(void *context, const struct rs_flame_box *box)
{
	struct drawing *drawing = context;
	if (drawing->shades)
		drawing->shades[box->number] = shade_of(drawing, box);
	return box->width < drawing->least_width || rs_vec_push(&drawing->visible, *box);
}

static int order_boxes(const void *first, const void *second)
{
	return RS_COMPARE(((const struct rs_flame_box *)first)->number,
			  ((const struct rs_flame_box *)second)->number);
}

static struct rs_error *find_visible(struct drawing *drawing)
{
	if (drawing->job->baseline)
		RS_TRY_ALLOC(drawing->shades = malloc(drawing->flame.tree.nodes.count));
	double least = ceil((double)root_of(drawing)->width * narrowest_box / WIDTH);
	drawing->least_width = (uint64_t)fmax(least, 1);
	RS_TRY(rs_flame_walk(&drawing->flame, note_box, drawing));
	rs_vec_sort(&drawing->visible, order_boxes);
	return nullptr;
}

// With two decimals. Unlike printf(), this is quick and has no decimal comma in any locale.
static void add_real(struct rs_buf *text, double value)
{
	uint64_t hundredths = (uint64_t)(fmin(value, 1e15) * 100 + 0.5);
	rs_buf_decimal(text, hundredths / 100, 0, ' ');
	rs_buf_char(text, '.');
	rs_buf_decimal(text, hundredths % 100, 2, '0');
}

static void add_weight(struct drawing *drawing, uint64_t weight)
{
	static const char *const units[] = { " ns", " µs", " ms", " s" };
	if (drawing->event.unit != RS_UNIT_NANOSECONDS) {
		rs_buf_decimal(&drawing->text, weight, 0, ' ');
		return;
	}
	double value = (double)weight;
	size_t unit = 0;
	for (; value >= 1000 && unit + 1 < RS_COUNT_OF(units); unit++)
		value /= 1000;
	add_real(&drawing->text, value);
	rs_buf_text(&drawing->text, units[unit]);
}

// "1.20 s, 40.00%", or "1.00 s → 1.20 s, +6.67%".
static void add_cost(struct drawing *drawing, const struct rs_flame_box *box)
{
	struct rs_buf *text = &drawing->text;
	if (drawing->job->baseline) {
		add_weight(drawing, box->total[RS_FLAME_OLD]);
		rs_buf_text(text, " → ");
	}
	add_weight(drawing, box->total[RS_FLAME_NEW]);
	rs_buf_text(text, ", ");
	if (drawing->job->baseline) {
		double change = change_percent(drawing, box);
		rs_buf_char(text, change < 0 ? '-' : '+');
		add_real(text, fabs(change));
	} else {
		add_real(text, percent_of((double)box->width, root_of(drawing)->width));
	}
	rs_buf_char(text, '%');
}

static void add_name(struct drawing *drawing, uint32_t label)
{
	rs_buf_escaped(&drawing->text, RS_SYNTAX_XML, rs_flame_label(&drawing->flame, label)->name);
}

// A box is an inner <svg>, which clips its label at any width of the window.
static void add_box(struct drawing *drawing, const struct rs_flame_box *box)
{
	struct rs_buf *text = &drawing->text;
	uint64_t whole = root_of(drawing)->width;
	rs_buf_text(text, "<svg x=\"");
	add_real(text, percent_of((double)box->left, whole));
	rs_buf_text(text, "%\" width=\"");
	add_real(text, percent_of((double)box->width, whole));
	rs_buf_labelled(text, "%\" y=\"", (uint64_t)box->depth * ROW);
	rs_buf_labelled(text, "\" height=\"", ROW);
	rs_buf_text(text, "\"><title>");
	add_name(drawing, box->label);
	rs_buf_text(text, " (");
	add_cost(drawing, box);
	rs_buf_labelled(text, ")</title><rect class=\"c",
			drawing->shades ? drawing->shades[box->number]
					: colour_of_label(drawing, box->label));
	rs_buf_text(text, "\" width=\"100%\" height=\"100%\"/>");
	if (pixels_of(drawing, box) >= NARROWEST_LABEL) {
		rs_buf_text(text, "<text x=\"4\" y=\"13\">");
		add_name(drawing, box->label);
		rs_buf_text(text, "</text>");
	}
	rs_buf_text(text, "</svg>\n");
}

static void add_summary(struct drawing *drawing)
{
	struct rs_buf *text = &drawing->text;
	const struct rs_profile *profile = drawing->job->profile;
	if (!root_of(drawing)->width) {
		rs_buf_text(text, "No samples");
		return;
	}
	rs_buf_escaped(text, RS_SYNTAX_XML,
		       drawing->event.wall ? "wall time" : drawing->event.name);
	rs_buf_text(text, " · ");
	if (drawing->job->baseline) {
		add_cost(drawing, root_of(drawing));
		rs_buf_text(text, " · red grew, blue shrank");
	} else {
		add_weight(drawing, root_of(drawing)->width);
		rs_buf_printf(text, " in %" PRIu64 " samples", drawing->event.count);
	}
	if (profile->lost)
		rs_buf_printf(text, " · %" PRIu64 " records lost", profile->lost);
	if (profile->damaged)
		rs_buf_text(text, " · from a damaged file");
}

static void add_heading(struct drawing *drawing)
{
	struct rs_buf *text = &drawing->text;
	uint64_t rows = 1;
	RS_VEC_EACH (box, &drawing->visible)
		rows = RS_MAX(rows, box->depth + 1);
	rs_buf_printf(text,
		      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
		      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%" PRIu64
		      "\">\n%s<text id=\"heading\" x=\"1%%\" y=\"26\">",
		      WIDTH, TOP + rows * ROW + BOTTOM, style_and_script);
	const char *title = drawing->job->baseline ? "Differential flame graph" : "Flame graph";
	rs_buf_escaped(text, RS_SYNTAX_XML,
		       drawing->job->opts->title ? drawing->job->opts->title : title);
	rs_buf_text(text, "</text>\n<text id=\"summary\" x=\"1%\" y=\"46\">");
	add_summary(drawing);
	rs_buf_text(text, "</text>\n");
}

static struct rs_error *add_boxes(struct drawing *drawing)
{
	rs_buf_printf(&drawing->text, "<svg id=\"boxes\" x=\"1%%\" y=\"%d\" width=\"98%%\">\n",
		      TOP);
	RS_VEC_EACH (box, &drawing->visible) {
		add_box(drawing, box);
		RS_TRY(rs_spill(&drawing->text, drawing->job->out));
	}
	rs_buf_text(&drawing->text, "</svg>\n");
	return nullptr;
}

// One of a list's numbers, each of which follows a comma.
static inline struct rs_error *add_number(struct drawing *drawing, uint64_t number)
{
	rs_buf_labelled(&drawing->text, ",", number);
	if (drawing->text.size < PIECE_SIZE)
		return nullptr;
	rs_buf_text(&drawing->text, "<!---->");
	return rs_buf_flush(&drawing->text, drawing->job->out);
}

// Each box's name, depth first; and each box that does not follow its parent, with that parent.
static struct rs_error *add_tree(struct drawing *drawing)
{
	const struct rs_stack_tree *tree = &drawing->flame.tree;
	rs_buf_printf(&drawing->text, "<metadata id=\"tree\" data-sides=\"%d\" data-time=\"%d\">",
		      drawing->job->baseline ? 2 : 1, drawing->event.unit == RS_UNIT_NANOSECONDS);
	RS_VEC_EACH (node, &tree->nodes)
		RS_TRY(add_number(drawing, node->frame));
	rs_buf_text(&drawing->text, "</metadata>\n<metadata id=\"forks\">");
	for (size_t at = 1; at < tree->nodes.count; at++) {
		if (tree->nodes.items[at].parent == at - 1)
			continue;
		RS_TRY(add_number(drawing, at));
		RS_TRY(add_number(drawing, tree->nodes.items[at].parent));
	}
	rs_buf_text(&drawing->text, "</metadata>\n");
	return nullptr;
}

// Each box that has a cost of its own, with each side's.
static struct rs_error *add_weights(struct drawing *drawing)
{
	size_t sides = drawing->job->baseline ? 2 : 1;
	rs_buf_text(&drawing->text, "<metadata id=\"weights\">");
	RS_VEC_EACH (weight, &drawing->flame.weights) {
		RS_TRY(add_number(drawing, weight->box));
		for (size_t side = 0; side < sides; side++)
			RS_TRY(add_number(drawing, weight->self[side]));
	}
	rs_buf_text(&drawing->text, "</metadata>\n");
	return nullptr;
}

// A line for each name. Then a colour for each name, or in a comparison for each box.
static struct rs_error *add_names(struct drawing *drawing)
{
	size_t labels = rs_ranking_count(&drawing->flame.labels);
	rs_buf_text(&drawing->text, "<metadata id=\"names\">");
	for (uint32_t label = 0; label < labels; label++) {
		add_name(drawing, label);
		rs_buf_char(&drawing->text, '\n');
	}
	rs_buf_text(&drawing->text, "</metadata>\n<metadata id=\"colours\">");
	size_t count = drawing->shades ? drawing->flame.tree.nodes.count : labels;
	for (uint32_t at = 0; at < count; at++)
		RS_TRY(add_number(drawing, drawing->shades ? drawing->shades[at]
							   : colour_of_label(drawing, at)));
	rs_buf_text(&drawing->text, "</metadata>\n");
	return nullptr;
}

struct rs_error *rs_export_svg(const struct rs_export_job *job)
{
	[[gnu::cleanup(drawing_free)]] struct drawing drawing = { job, { .name = "" } };
	if (job->profile->event_count)
		drawing.event = job->profile->events[job->event];
	RS_TRY(rs_flame_build(&drawing.flame, job));
	RS_TRY(find_visible(&drawing));
	add_heading(&drawing);
	RS_TRY(add_boxes(&drawing));
	RS_TRY(add_names(&drawing));
	RS_TRY(add_tree(&drawing));
	RS_TRY(add_weights(&drawing));
	rs_buf_text(&drawing.text, "</svg>\n");
	return rs_buf_flush(&drawing.text, job->out);
}
