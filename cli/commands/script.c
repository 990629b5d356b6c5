// ringside script: every sample, as perf script's text or as JSON.
#include <ringside/script.h>
#include <sys/stat.h>
#include <unistd.h>

#include "reading/streams.h"

struct settings {
	struct reading reading;
	struct text_list fields;
	bool json, header, header_only, nanoseconds, since_first, since_last, hide_call_graph;
	bool tasks, mmaps, switches, namespaces, cgroups, losses, rounds, bpf, text_pokes;
};

#define FIELD(name) offsetof(struct settings, name)

static const struct option_spec output_options[] = {
	{ 'F', "fields", "LIST", parse_text_list, FIELD(fields),
	  "the fields to show, as in comm,ip,sym; +NAME adds one and -NAME drops one" },
	{ 0, "json", nullptr, nullptr, FIELD(json), "write one JSON object a line" },
	{ 0, "ns", nullptr, nullptr, FIELD(nanoseconds), "show times to the nanosecond" },
	{ 0, "reltime", nullptr, nullptr, FIELD(since_first), "show times from the first line's" },
	{ 0, "deltatime", nullptr, nullptr, FIELD(since_last),
	  "show times from the previous line's" },
	{ 'G', "hide-call-graph", nullptr, nullptr, FIELD(hide_call_graph), "show no stacks" },
	{ 0, "header", nullptr, nullptr, FIELD(header), "show the file's header first" },
	{ 0, "header-only", nullptr, nullptr, FIELD(header_only), "show nothing but the header" },
	{},
};

static const struct option_spec record_options[] = {
	{ 0, "show-task-events", nullptr, nullptr, FIELD(tasks), "forks, exits and new names" },
	{ 0, "show-mmap-events", nullptr, nullptr, FIELD(mmaps), "mappings" },
	{ 0, "show-switch-events", nullptr, nullptr, FIELD(switches), "context switches" },
	{ 0, "show-namespace-events", nullptr, nullptr, FIELD(namespaces), "namespaces" },
	{ 0, "show-cgroup-events", nullptr, nullptr, FIELD(cgroups), "cgroups" },
	{ 0, "show-lost-events", nullptr, nullptr, FIELD(losses), "losses" },
	{ 0, "show-round-events", nullptr, nullptr, FIELD(rounds), "round markers" },
	{ 0, "show-bpf-events", nullptr, nullptr, FIELD(bpf), "BPF programs and kernel symbols" },
	{ 0, "show-text-poke-events", nullptr, nullptr, FIELD(text_pokes),
	  "changes to kernel code" },
	{},
};

static uint64_t flag_if(bool wanted, uint64_t flags)
{
	return wanted ? flags : 0;
}

static uint64_t flags_of(const struct settings *settings)
{
	return flag_if(settings->json, RS_SCRIPT_JSON) |
	       flag_if(settings->header, RS_SCRIPT_HEADER) |
	       flag_if(settings->header_only, RS_SCRIPT_HEADER | RS_SCRIPT_NO_RECORDS) |
	       flag_if(settings->nanoseconds, RS_SCRIPT_NANOSECONDS) |
	       flag_if(settings->since_first, RS_SCRIPT_TIME_SINCE_FIRST) |
	       flag_if(settings->since_last, RS_SCRIPT_TIME_SINCE_LAST) |
	       flag_if(settings->hide_call_graph, RS_SCRIPT_NO_CALL_CHAINS) |
	       flag_if(settings->tasks, RS_SCRIPT_TASKS) |
	       flag_if(settings->mmaps, RS_SCRIPT_MMAPS) |
	       flag_if(settings->switches, RS_SCRIPT_SWITCHES) |
	       flag_if(settings->namespaces, RS_SCRIPT_NAMESPACES) |
	       flag_if(settings->cgroups, RS_SCRIPT_CGROUPS) |
	       flag_if(settings->losses, RS_SCRIPT_LOSSES) |
	       flag_if(settings->rounds, RS_SCRIPT_ROUNDS) | flag_if(settings->bpf, RS_SCRIPT_BPF) |
	       flag_if(settings->text_pokes, RS_SCRIPT_TEXT_POKES);
}

static struct rs_error *run(void *given, char **, int *)
{
	struct settings *settings = given;
	struct reading *reading = &settings->reading;
	reading_start(reading, RS_DETAIL_INLINES);
	streams_detect(reading);
	// Progress would land amid the samples on a terminal, or in a pager.
	struct stat output;
	if (fstat(STDOUT_FILENO, &output) < 0 || !S_ISREG(output.st_mode))
		reading->console.listener.progress = nullptr;
	struct rs_script_opts opts = { sizeof(opts), &reading->analysis, settings->fields.items,
				       flags_of(settings) };
	for (size_t i = 0; i < reading->path_count; i++)
		RS_TRY(rs_script(reading->paths[i], &opts, stdout));
	return nullptr;
}

const struct command script_command = {
	.name = "script",
	.summary = "List every sample with its stack",
	.description = "Lists the samples in time order, in the text of `perf script`, which "
		       "folding scripts and viewers read.\n\n"
		       "    ringside script -F +pid --ns\n"
		       "    ringside script --json --comms server | jq .stack[0].function",
	.groups = (const struct option_group[]){ { "Output", output_options },
						 { "Other records", record_options },
						 READING_GROUPS(FIELD(reading)),
						 {} },
	.settings_size = sizeof(struct settings),
	.run = run,
};
