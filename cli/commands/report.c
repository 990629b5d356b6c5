// ringside report: where the samples fell, as a table.
#include <ringside/report.h>
#include <stdlib.h>
#include <string.h>

#include "reading/preamble.h"
#include "reading/streams.h"
#include "report/graph_option.h"
#include "report/screen.h"
#include "terminal/browser.h"

enum { LONGEST_COLUMNS = 1024 };
enum choice { UNSAID, YES, NO };

struct settings {
	struct reading reading;
	const char *sort, *fields, *graph, *separator, *percentage, *color;
	enum choice children, branch_choice, group, always_so;
	double percent_limit;
	uint64_t time_quantum;
	uint32_t rows;
	bool stdio, tui, json, counts, periods, inverted, accesses, named_only;
	bool header, header_only, stats;

	// Worked out from the options and the recording.
	bool branches, payloads;
	const char *row_dsos, *row_symbols;
};

static struct rs_error *parse_yes_no(const char *text, void *field)
{
	*(enum choice *)field = strcmp(text, "yes") == 0 ? YES : NO;
	return nullptr;
}

static bool any_event_is_wall(const struct rs_profile *profile)
{
	for (size_t i = 0; profile && i < profile->event_count; i++)
		if (profile->events[i].wall)
			return true;
	return false;
}

static bool has_call_chains(const struct rs_profile *profile)
{
	for (size_t i = 0; i < profile->event_count; i++)
		if (profile->events[i].has_call_chains)
			return true;
	return false;
}

// Before loading, `profile` is NULL.
static bool shows_children(const struct settings *settings, const struct rs_profile *profile)
{
	if (settings->children == NO || settings->branches || settings->accesses)
		return false;
	return !profile || has_call_chains(profile);
}

static const char *sort_keys(const struct settings *settings, const struct rs_profile *profile)
{
	if (settings->sort && settings->sort[0] != '+')
		return settings->sort;
	if (settings->fields && settings->fields[0] != '+')
		return "";
	if (settings->branches)
		return "comm,dso_from,symbol_from,symbol_to,cycles";
	if (settings->accesses)
		return "local_weight,mem,sym,dso,symbol_daddr,snoop,tlb,locked,blocked";
	if (settings->payloads)
		return "trace";
	return any_event_is_wall(profile) ? "state,comm,dso,sym" : "comm,dso,sym";
}

// What follows the + of a list that adds to the default.
static const char *added(const char *list)
{
	return list && list[0] == '+' ? list + 1 : "";
}

static struct rs_error *list_columns(const struct settings *settings,
				     const struct rs_profile *profile, char *columns)
{
	const char *first =
		shows_children(settings, profile) ? "overhead_children,overhead" : "overhead";
	if (settings->fields && settings->fields[0] != '+')
		first = settings->fields;
	int length = snprintf(columns, LONGEST_COLUMNS, "%s,%s,%s,%s,%s,%s", first,
			      settings->counts ? "sample" : "", settings->periods ? "period" : "",
			      added(settings->fields), sort_keys(settings, profile),
			      added(settings->sort));
	return length < LONGEST_COLUMNS ? nullptr : usage_error("there are too many sort keys");
}

// Scripts get every row. They are known by --stdio, or by shaping output that is not a terminal's.
static bool fits_screen(const struct settings *settings)
{
	if (settings->stdio || settings->json || settings->separator || settings->graph ||
	    settings->percent_limit >= 0 || settings->rows || settings->reading.quiet)
		return false;
	return isatty(STDOUT_FILENO) ||
	       !(settings->sort || settings->fields || settings->children || settings->counts ||
		 settings->periods || settings->branch_choice || settings->accesses ||
		 settings->named_only || settings->group);
}

// What a script that was written for perf gets: perf's order, stacks and default keys.
static bool follows_perf(const struct settings *settings)
{
	return !fits_screen(settings) && !settings->json && !settings->rows;
}

static void take_perfs_defaults(struct settings *settings)
{
	struct recorded_kinds kinds = find_recorded_kinds(&settings->reading);
	settings->branches |= kinds.has_branches && !settings->branch_choice && !settings->accesses;
	settings->payloads = kinds.has_only_tracepoints;
	if (kinds.lacks_stacks)
		settings->children = NO;
	if (!settings->graph)
		settings->graph = settings->branches || kinds.lacks_stacks ? "none" : "graph";
}

static struct rs_error *plan_layout(const struct settings *settings, struct rs_report_opts *opts)
{
	*opts = (struct rs_report_opts){
		.size = sizeof(*opts),
		.flags = (settings->json ? RS_REPORT_JSON : 0) |
			 (settings->reading.quiet ? RS_REPORT_ROWS_ONLY : 0),
		.separator = settings->separator,
		.least_percent = settings->percent_limit,
		.rows = settings->rows,
	};
	if (settings->group == YES || (!settings->group && follows_perf(settings)))
		opts->flags |= settings->group ? RS_REPORT_ONE_GROUP : RS_REPORT_GROUPS;
	if (fits_screen(settings)) {
		struct winsize screen = screen_size();
		opts->height = screen.ws_row;
		opts->width = screen.ws_col;
	}
	unsigned is_relative = 0;
	RS_TRY(parse_choice(settings->percentage,
			    (const char *[]){ "absolute", "relative", nullptr }, &is_relative));
	opts->flags |= is_relative ? RS_REPORT_RELATIVE : 0;
	if (!settings->graph)
		return nullptr;
	bool has_order = false;
	opts->graph.style = RS_GRAPH_TREE;
	opts->graph.least_percent = settings->percent_limit >= 0 ? settings->percent_limit : 0.5;
	RS_TRY(parse_graph_option(settings->graph, &opts->graph, &has_order));
	if (!has_order && !settings->inverted && settings->children == NO)
		opts->graph.tree_flags |= RS_TREE_CALLEE_FIRST;
	return nullptr;
}

static enum rs_detail choose_detail(const struct settings *settings,
				    const struct rs_table_needs *needs,
				    const struct rs_graph_opts *graph)
{
	bool inlines = graph->style != RS_GRAPH_NONE ||
		       reading_filters_functions(&settings->reading) ||
		       (needs->inlines && (needs->addresses || shows_children(settings, nullptr)));
	if (needs->addresses || (graph->tree_flags & RS_TREE_BY_ADDRESS))
		return inlines ? RS_DETAIL_LINES : RS_DETAIL_ADDRESSES;
	return inlines ? RS_DETAIL_INLINES : RS_DETAIL_FUNCTIONS;
}

static struct rs_error *check_recorded(const struct settings *settings,
				       const struct rs_profile *profile)
{
	bool has_branches = false, has_accesses = false;
	for (size_t i = 0; i < profile->event_count; i++) {
		has_branches |= profile->events[i].has_branches;
		has_accesses |= profile->events[i].has_accesses;
	}
	if (settings->branches && !has_branches)
		return rs_error_with_remedy(
			rs_error_new(RS_ERROR_NOT_FOUND, "the recording has no branch stacks"),
			"record with -b");
	if (settings->accesses && !has_accesses)
		return rs_error_with_remedy(
			rs_error_new(RS_ERROR_NOT_FOUND, "the recording has no data addresses"),
			"record with -d");
	return nullptr;
}

// As in perf, rows follow the keys as listed if the list says where the cost comes among them.
static const char *list_order(const struct settings *settings, const struct rs_profile *profile,
			      char *order)
{
	bool lists_fields = settings->fields && settings->fields[0] != '+';
	if (!lists_fields &&
	    !(settings->sort && settings->sort[0] != '+' && strcasestr(settings->sort, "overhead")))
		return nullptr;
	bool leads_by_total = !lists_fields && shows_children(settings, profile) &&
			      !strcasestr(settings->sort, "overhead_c");
	snprintf(order, LONGEST_COLUMNS, "%s,%s,%s", leads_by_total ? "overhead_children" : "",
		 sort_keys(settings, profile), lists_fields ? settings->fields : "");
	return order;
}

static struct rs_error *write_table(const struct settings *settings,
				    const struct rs_profile *profile,
				    const struct rs_report_opts *layout, bool weighs_accesses)
{
	char columns[LONGEST_COLUMNS], order[LONGEST_COLUMNS];
	RS_TRY(list_columns(settings, profile, columns));
	struct rs_table_opts opts = { .size = sizeof(opts),
				      .columns = columns,
				      .dsos = settings->row_dsos,
				      .symbols = settings->row_symbols,
				      .order = list_order(settings, profile, order),
				      .flags = settings->named_only ? RS_TABLE_NAMED_ONLY : 0 };
	if (layout->graph.style != RS_GRAPH_NONE && has_call_chains(profile))
		opts.flags |= RS_TABLE_TREES;
	if (layout->graph.tree_flags & RS_TREE_CALLEE_FIRST)
		opts.flags |= RS_TABLE_INNERMOST;
	if (settings->children == YES || settings->graph)
		opts.flags |= RS_TABLE_BY_TOTAL;
	if (weighs_accesses)
		opts.flags |= RS_TABLE_ACCESS_WEIGHTS;
	RS_AUTO(rs_table) *table = nullptr;
	RS_TRY(rs_table_make(profile, &opts, &table));
	return rs_report_write(table, layout, stdout);
}

// The browser has its own figures, and loads a profile for the plain keys alone.
static bool can_browse(const struct settings *settings, const struct rs_table_needs *needs)
{
	return fits_screen(settings) && !needs->profile_flags && !needs->addresses &&
	       !needs->slices && !settings->branches && !settings->accesses && !settings->fields &&
	       !*added(settings->sort) && !settings->header && !settings->named_only &&
	       settings->group != YES && browser_can_open();
}

static struct rs_error *report(struct settings *settings)
{
	struct reading *reading = &settings->reading;
	struct rs_report_opts layout;
	struct rs_table_needs needs;
	char columns[LONGEST_COLUMNS];
	RS_TRY(plan_layout(settings, &layout));
	RS_TRY(list_columns(settings, nullptr, columns));
	RS_TRY(rs_table_needs(columns, &needs));
	if (can_browse(settings, &needs))
		return browse_recording(reading, settings->sort);
	if (settings->tui)
		return rs_error_with_remedy(usage_error("the browser cannot open here"),
					    "it needs a terminal, keys among comm, pid, tid, tgid, "
					    "dso, sym and state, and no layout options");
	bool weighs_accesses = settings->accesses;
	settings->branches |= (needs.profile_flags & RS_PROFILE_BY_BRANCH) != 0;
	settings->accesses |= (needs.profile_flags & RS_PROFILE_BY_ACCESS) != 0;

	reading_start(reading, choose_detail(settings, &needs, &layout.graph));
	// Beside Children, perf's -d and -S choose rows, each of which still counts all its stacks.
	if (follows_perf(settings) && shows_children(settings, nullptr)) {
		settings->row_dsos = RS_MOVE(reading->filter.dsos);
		settings->row_symbols = RS_MOVE(reading->filter.symbols);
	}
	if (settings->header)
		RS_TRY(write_leading_headers(reading));
	struct rs_profile_opts wanted = {
		.flags = needs.profile_flags | (settings->branches ? RS_PROFILE_BY_BRANCH : 0) |
			 (settings->accesses ? RS_PROFILE_BY_ACCESS : 0),
		.slice_ns = needs.slices ? settings->time_quantum : 0,
	};
	RS_AUTO(rs_profile) *profile = nullptr;
	RS_TRY(reading_load(reading, wanted, &profile));
	RS_TRY(check_recorded(settings, profile));
	return write_table(settings, profile, &layout, weighs_accesses);
}

static struct rs_error *run(void *context, char **operands, int *)
{
	struct settings *settings = context;
	// perf lets the value of -g, which may be left out, be a word of its own.
	if (*operands && settings->graph)
		settings->graph = *operands++;
	if (*operands)
		return rs_error_with_remedy(usage_error("'%s' is not an option", *operands),
					    "name a recording with -i");
	if (settings->inverted && !settings->graph)
		settings->graph = "graph";
	if (settings->json && (settings->header || settings->header_only || settings->stats))
		return rs_error_with_remedy(usage_error("--json covers the table alone"),
					    "`ringside info --json` describes the file");
	if (settings->json && settings->group == YES)
		return usage_error(
			"--json gives each event its own rows, so it cannot be used with --group");
	if (!settings->time_quantum)
		return usage_error("--time-quantum must be more than 0");
	if (settings->color && strcmp(settings->color, "never") != 0 &&
	    strcmp(settings->color, "auto") != 0)
		return usage_error("--stdio-color takes never or auto: the table has no colours");
	struct reading *reading = &settings->reading;
	reading_start(reading, RS_DETAIL_FUNCTIONS);
	streams_detect(reading);
	if (settings->header_only || settings->stats)
		return describe_files(reading, settings->header || settings->header_only,
				      !settings->header_only);
	settings->branches = settings->branch_choice == YES;
	if (follows_perf(settings))
		take_perfs_defaults(settings);
	return report(settings);
}

#define AT(field) offsetof(struct settings, field)
static const struct option_spec column_options[] = {
	{ 's', "sort", "KEYS", parse_text, AT(sort),
	  "one row for each combination of these (default: comm,dso,sym)" },
	{ 'F', "fields", "KEYS", parse_text, AT(fields),
	  "the columns: keys, overhead, overhead_children, sample and period" },
	{ 0, "children", nullptr, parse_yes_no, AT(children),
	  "order rows by their cost with their callees", "yes" },
	{ 0, "no-children", nullptr, parse_yes_no, AT(children), "show self cost alone", "no" },
	{ 'n', "show-nr-samples", nullptr, nullptr, AT(counts), "add a column of sample counts" },
	{ 0, "show-total-period", nullptr, nullptr, AT(periods), "add a column of summed periods" },
	{ 'b', "branch-stack", nullptr, parse_yes_no, AT(branch_choice),
	  "count the samples' branches", "yes" },
	{ 0, "no-branch-stack", nullptr, parse_yes_no, AT(branch_choice),
	  "count samples, even where branches were recorded", "no" },
	{ 'U', "hide-unresolved", nullptr, nullptr, AT(named_only),
	  "leave out code that has no name" },
	{ 0, "mem-mode", nullptr, nullptr, AT(accesses),
	  "weigh loads and stores by their latency" },
	{ 0, "time-quantum", "TIME", parse_duration, AT(time_quantum),
	  "the step of the time key (default: 100ms)" },
	{},
};

static const struct option_spec layout_options[] = {
	{ 0, "stdio", nullptr, nullptr, AT(stdio),
	  "print every row, with its stacks, as perf does" },
	{ 0, "tui", nullptr, nullptr, AT(tui),
	  "insist on the browser, which is the default on a terminal" },
	{ 0, "json", nullptr, nullptr, AT(json), "print every row as JSON" },
	{ 'g', "call-graph", "STYLE", parse_text, AT(graph),
	  "show each row's stacks: graph, fractal, flat, folded or none; then any of a least "
	  "percent, a most count, caller or callee, function or address, and percent, period or "
	  "count",
	  "graph" },
	{ 'G', "inverted", nullptr, nullptr, AT(inverted), "the same as -g caller" },
	{ 0, "percent-limit", "PERCENT", parse_real, AT(percent_limit), "leave out lighter rows" },
	{ 0, "rows", "COUNT", parse_u32, AT(rows), "print at most this many rows for each event" },
	{ 0, "percentage", "OF", parse_text, AT(percentage),
	  "relative: shares are of what passed the filters (default: absolute)" },
	{ 't', "field-separator", "TEXT", parse_text, AT(separator), "put this between columns" },
	{ 0, "group", nullptr, parse_yes_no, AT(group),
	  "show the figures of a group's events side by side; with no groups, those of all events",
	  "yes" },
	{ 0, "no-group", nullptr, parse_yes_no, AT(group), "give each event its own section",
	  "no" },
	{ 0, "skip-empty", nullptr, parse_yes_no, AT(always_so),
	  "leave out events that have no samples (always so)", "yes" },
	{ 0, "stdio-color", "WHEN", parse_text, AT(color),
	  "never or auto: the table has no colours" },
	{ 0, "header", nullptr, nullptr, AT(header),
	  "first describe the machine and the recording" },
	{ 0, "header-only", nullptr, nullptr, AT(header_only), "print only that description" },
	{ 0, "stats", nullptr, nullptr, AT(stats),
	  "print only the number of records of each type" },
	{},
};

static const struct option_group groups[] = {
	{ "Columns", column_options, 0 },
	{ "Layout", layout_options, 0 },
	READING_GROUPS(AT(reading)),
	{},
};

static const struct settings defaults = {
	.percentage = "absolute",
	.percent_limit = -1,
	.time_quantum = 100000000,
};

const struct command report_command = {
	.name = "report",
	.summary = "Show where a recording's time went",
	.operands = "[-g STYLE]",
	.description =
		"Self is the share of samples taken in a function's own code, and Children the "
		"share that have it anywhere on their stack. On a terminal, a browser opens. "
		"Otherwise, with no options, the hottest rows that fit a screen are printed.\n\n"
		"Keys: comm, pid, tid, tgid, dso, sym, addr, srcline, srcfile, cpu, time, cgroup, "
		"trace and state. For branches: dso_from, dso_to, symbol_from, symbol_to, "
		"srcline_from, srcline_to, addr_from, addr_to, mispredict, abort, in_tx and "
		"cycles. For loads and stores: mem, snoop, tlb, locked, blocked, symbol_daddr, "
		"dcacheline, weight and local_weight.\n\n"
		"    ringside report -s srcline --no-children\n"
		"    ringside report -g callee --percent-limit 5",
	.groups = groups,
	.settings_size = sizeof(struct settings),
	.defaults = &defaults,
	.run = run,
};
