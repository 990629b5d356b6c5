#include "report/graph_option.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "command.h"

// Styles and values are in the order of their enums.
static const char *const words[] = { "none",     "graph",   "fractal", "flat",   "folded",
				     "percent",  "period",  "count",   "caller", "callee",
				     "function", "address", nullptr };
enum {
	FIRST_VALUE = RS_GRAPH_FOLDED + 1,
	CALLER = FIRST_VALUE + RS_GRAPH_COUNT + 1,
	CALLEE,
	FUNCTION,
	ADDRESS
};

static struct rs_error *apply_word(const char *text, struct rs_graph_opts *graph, bool *has_order)
{
	unsigned word = 0;
	RS_TRY(parse_choice(text, words, &word));
	if (word < FIRST_VALUE) {
		graph->style = word;
	} else if (word < CALLER) {
		graph->value = word - FIRST_VALUE;
	} else {
		uint64_t flag = word <= CALLEE ? RS_TREE_CALLEE_FIRST : RS_TREE_BY_ADDRESS;
		graph->tree_flags &= ~flag;
		graph->tree_flags |= word == CALLEE || word == ADDRESS ? flag : 0;
		*has_order |= word <= CALLEE;
	}
	return nullptr;
}

struct rs_error *parse_graph_option(const char *text, struct rs_graph_opts *graph, bool *has_order)
{
	char *copy = strdup(text);
	struct rs_error *error = copy ? nullptr : rs_error_no_memory();
	unsigned numbers = 0;
	for (char *rest = copy, *word; !error && (word = strsep(&rest, ","));) {
		if (!isdigit((unsigned char)*word) && *word != '.')
			error = apply_word(word, graph, has_order);
		else if (numbers++ == 0)
			error = parse_real(word, &graph->least_percent);
		else
			error = parse_u64(word, &graph->limit);
	}
	free(copy);
	return error ? rs_error_with_context(error, "-g") : nullptr;
}
