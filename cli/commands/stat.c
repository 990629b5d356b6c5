#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <ringside/binary.h>
#include <ringside/text.h>
#include <string.h>
#include <unistd.h>

#include "command.h"
#include "console.h"
#include "counting/run.h"

struct settings {
	struct run_plan plan;
	struct text_list events; // Each filter stands among them, after `filter_mark`.
	const char *separator, *output;
	uint32_t repeat;
	bool json, per_cpu, scale, detailed, append;
};

static const char filter_mark[] = "--filter";

static struct rs_error *parse_filter(const char *text, void *events)
{
	RS_TRY(parse_text_list(filter_mark, events));
	return parse_text_list(text, events);
}

#define FIELD(name) offsetof(struct settings, name)

static const struct option_spec counting_options[] = {
	{ 'e', "event", "EVENTS", parse_text_list, FIELD(events),
	  "what to count; may be repeated" },
	{ 0, "filter", "FILTER", parse_filter, FIELD(events),
	  "a condition for the tracepoints of the -e before it" },
	{ 'd', "detailed", nullptr, nullptr, FIELD(detailed), "also count cache loads and misses" },
	{ 'p', "pid", "PIDS", parse_text, FIELD(plan.pids), "count running processes" },
	{ 't', "tid", "TIDS", parse_text, FIELD(plan.tids), "count running threads" },
	{ 'a', "all-cpus", nullptr, nullptr, FIELD(plan.all_cpus), "count the whole machine" },
	{ 'C', "cpu", "CPUS", parse_text, FIELD(plan.cpus), "count all that runs on these CPUs" },
	{ 'G', "cgroup", "NAME", parse_text, FIELD(plan.cgroup), "count one cgroup" },
	{ 'i', "no-inherit", nullptr, nullptr, FIELD(plan.no_inherit),
	  "leave out new threads and children" },
	{ 'r', "repeat", "N", parse_u32, FIELD(repeat),
	  "run the command N times (0: until Ctrl-C) and show means" },
	{ 'D', "delay", "MS", parse_u32, FIELD(plan.delay_ms), "wait before counting" },
	{ 0, "timeout", "MS", parse_u32, FIELD(plan.timeout_ms), "stop after this long" },
	{},
};

static const struct option_spec output_options[] = {
	{ 'I', "interval-print", "MS", parse_u32, FIELD(plan.interval_ms),
	  "show the counts of each interval" },
	{ 0, "interval-count", "N", parse_u32, FIELD(plan.interval_count),
	  "stop after N intervals" },
	{ 'A', "no-aggr", nullptr, nullptr, FIELD(per_cpu), "show each CPU on its own" },
	{ 'x', "field-separator", "TEXT", parse_text, FIELD(separator), "write CSV" },
	{ 'j', "json-output", nullptr, nullptr, FIELD(json), "write a JSON object on each line" },
	{ 0, "json", nullptr, nullptr, FIELD(json) },
	{ 0, "scale", nullptr, nullptr, FIELD(scale),
	  "make up for time without a counter; on unless --no-scale" },
	{ 'o', "output", "FILE", parse_text, FIELD(output), "write here, not to standard error" },
	{ 0, "append", nullptr, nullptr, FIELD(append), "add to that file" },
	{},
};

static struct rs_error *check(const struct settings *settings)
{
	const struct run_plan *plan = &settings->plan;
	if ((plan->pids || plan->tids) && plan_counts_whole_cpus(plan))
		return usage_error("-p and -t cannot be combined with -a, -C or -G");
	if (settings->per_cpu && !plan_counts_whole_cpus(plan))
		return usage_error("-A needs -a, -C or -G");
	if (settings->repeat != 1 && (!plan->command[0] || plan->interval_ms))
		return usage_error("-r needs a command, and cannot be combined with -I");
	if (plan->interval_count && !plan->interval_ms)
		return usage_error("--interval-count needs -I");
	if (settings->json && settings->separator)
		return usage_error("-j and -x cannot be combined");
	return nullptr;
}

static struct rs_error *add_events(const struct settings *settings, struct rs_event_list *list)
{
	for (const char **word = settings->events.items; word && *word; word++)
		RS_TRY(*word == filter_mark ? rs_event_list_filter(list, *++word)
					    : rs_event_list_parse(list, *word));
	if (!settings->events.count) {
		bool whole_cpus = plan_counts_whole_cpus(&settings->plan);
		RS_TRY(rs_event_list_parse(list, whole_cpus ? "cpu-clock" : "task-clock"));
		RS_TRY(rs_event_list_parse(list, "context-switches,cpu-migrations,page-faults,"
						 "cycles,instructions,branches,branch-misses"));
	}
	if (!settings->detailed)
		return nullptr;
	return rs_event_list_parse(
		list, "L1-dcache-loads,L1-dcache-load-misses,LLC-loads,LLC-load-misses");
}

static void print_title(FILE *out, const struct run_plan *plan, double runs)
{
	const char *kind = plan->pids ? "process id " : plan->tids ? "thread id " : "";
	fprintf(out, "\n Performance counter stats for %s'", kind);
	if (*kind)
		fputs(plan->pids ? plan->pids : plan->tids, out);
	else if (plan->cpus)
		fprintf(out, "CPU(s) %s", plan->cpus);
	else if (plan_counts_whole_cpus(plan))
		fputs("system wide", out);
	else
		for (char **word = plan->command; *word; word++) {
			fputs(word == plan->command ? "" : " ", out);
			rs_text_write(out, RS_SYNTAX_PLAIN, *word);
		}
	fprintf(out, runs > 1 ? "' (%.0f runs):\n\n" : "':\n\n", runs);
}

static void print_times(FILE *out, const struct run_plan *plan, const struct series *elapsed_ns,
			const struct rs_child_end *child)
{
	double seconds = elapsed_ns->mean / 1e9, error = series_error(elapsed_ns);
	if (elapsed_ns->count > 1) {
		fprintf(out, "\n %17.7f +- %.7f seconds time elapsed  ( +-%6.2f%% )\n\n", seconds,
			seconds * error / 100, error);
		return;
	}
	fprintf(out, "\n %17.9f seconds time elapsed\n\n", seconds);
	if (!plan->pids && !plan->tids && !plan_counts_whole_cpus(plan))
		fprintf(out, " %17.9f seconds user\n %17.9f seconds sys\n\n\n",
			(double)child->user_ns / 1e9, (double)child->system_ns / 1e9);
}

static struct rs_error *count(const struct settings *settings, struct rs_event_list *list,
			      FILE *out, int *status)
{
	const struct run_plan *plan = &settings->plan;
	struct layout layout = { out, settings->separator, settings->json, plan->interval_ms > 0 };
	if (layout.separator && !strcmp(layout.separator, "\\t"))
		layout.separator = "\t";
	bool is_table = layout_is_table(&layout);
	if (is_table)
		setlocale(LC_NUMERIC, ""); // For the marks between thousands.
	if (is_table && layout.intervals)
		fprintf(out, "#           time%s             counts unit events\n",
			settings->per_cpu ? " CPU       " : "");

	[[gnu::cleanup(tally_free)]] struct tally tally = { .per_cpu = settings->per_cpu,
							    .scales = settings->scale };
	struct run_result result = {};
	for (uint32_t done = 0;
	     !result.interrupted && (!settings->repeat || done < settings->repeat); done++) {
		struct rs_error *error = run_once(plan, list, &tally, &layout, &result);
		*status = result.child.status;
		RS_TRY(error);
	}
	if (result.unsure_threads)
		fprintf(stderr,
			"ringside: warning: the target never stopped starting threads, so %zu of "
			"them may not be counted\n",
			result.unsure_threads);
	if (layout.intervals)
		return nullptr;
	if (is_table)
		print_title(out, plan, tally.elapsed_ns.count);
	tally_print(&tally, &layout);
	if (is_table)
		print_times(out, plan, &tally.elapsed_ns, &result.child);
	return nullptr;
}

// Intervals must show as they pass, so the file is written in place.
static int open_descriptor(const char *path, bool append)
{
	if (!path || !strcmp(path, "-") || !strcmp(path, "/dev/stderr"))
		return fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
	if (!strcmp(path, "/dev/stdout"))
		return fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
	return open(path,
		    O_WRONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW | (append ? O_APPEND : O_TRUNC),
		    0666);
}

static struct rs_error *open_output(const struct settings *settings, FILE **ret)
{
	int fd = open_descriptor(settings->output, settings->append);
	if (fd < 0)
		return rs_error_os(errno, "cannot write %s",
				   settings->output ? settings->output : "the counts");
	*ret = fdopen(fd, "w");
	if (*ret)
		return nullptr;
	close(fd);
	return rs_error_no_memory();
}

static struct rs_error *run(void *given, char **operands, int *status)
{
	struct settings *settings = given;
	settings->plan.command = operands;
	RS_TRY(check(settings));
	struct console console;
	console_init(&console, false);
	const struct rs_event_list_opts opts = { sizeof(opts), &console.listener,
						 rs_function_offset };
	RS_AUTO(rs_event_list) *list = nullptr;
	RS_TRY(rs_event_list_new(&opts, &list));
	RS_TRY(add_events(settings, list));
	FILE *out = nullptr;
	RS_TRY(open_output(settings, &out));
	struct rs_error *error = count(settings, list, out, status);
	if (fclose(out) && !error)
		return rs_error_os(errno, "cannot write the counts");
	return error;
}

const struct command stat_command = {
	.name = "stat",
	.summary = "Count events while a command runs",
	.operands = "[-- COMMAND...]",
	.description =
		"Counts a command with its threads and children, running processes, or whole "
		"CPUs, and prints the counts as perf stat does. With no command or target it "
		"counts the machine until Ctrl-C. It exits with the command's status.",
	.runs_program = true,
	.groups = (const struct option_group[]){ { "Counting", counting_options },
						 { "Output", output_options },
						 {} },
	.settings_size = sizeof(struct settings),
	.defaults = &(const struct settings){ .repeat = 1, .scale = true },
	.run = run,
};
