#include "reading/reading.h"

#include "reading/heap.h"
#include "reading/streams.h"

#define FIELD(name) offsetof(struct reading, name)

const struct option_spec input_options[] = {
	{ 'i', "input", "FILE", parse_text_list, FIELD(inputs),
	  "read FILE, or standard input for - (default: a piped recording, or perf.data); may be "
	  "repeated" },
	{ 0, "strict", nullptr, nullptr, FIELD(strict),
	  "fail if the file is damaged or lost samples" },
	{ 'q', "quiet", nullptr, nullptr, FIELD(quiet), "show no warnings or progress" },
	{ 'f', "force", nullptr, nullptr, FIELD(force),
	  "read a file whoever owns it (always so; perf needs the flag)" },
	{ 'j', "jobs", "N", parse_u32, FIELD(threads), "use N threads (default: one per CPU)" },
	{},
};

const struct option_spec naming_options[] = {
	{ 0, "no-inline", nullptr, nullptr, FIELD(no_inline), "leave out inlined functions" },
	{ 0, "full-names", nullptr, nullptr, FIELD(full_names),
	  "show C++ and Rust names with their parameters" },
	{ 0, "no-demangle", nullptr, nullptr, FIELD(no_demangle),
	  "show them as their symbols spell them" },
	{ 0, "max-stack", "N", parse_u32, FIELD(max_stack),
	  "keep only the N innermost addresses of each stack" },
	{ 0, "symfs", "DIR", parse_text, FIELD(symfs), "look for binaries under DIR" },
	{ 0, "kallsyms", "FILE", parse_text, FIELD(kallsyms),
	  "name kernel code from this copy of /proc/kallsyms" },
	{ 'k', "vmlinux", "FILE", parse_text, FIELD(vmlinux),
	  "name kernel code from this ELF file" },
	{},
};

const struct option_spec filter_options[] = {
	{ 0, "time", "RANGES", parse_text, FIELD(filter.time),
	  "only these times: START,STOP in seconds, 10%/2 or 0%-10%" },
	{ 0, "pid", "LIST", parse_text, FIELD(filter.pids), "only these processes" },
	{ 0, "tid", "LIST", parse_text, FIELD(filter.tids), "only these threads" },
	{ 'C', "cpu", "LIST", parse_text, FIELD(filter.cpus), "only these CPUs, as in 0,2-3" },
	{ 'c', "comms", "LIST", parse_text, FIELD(filter.comms), "only threads with these names" },
	{ 'd', "dsos", "LIST", parse_text, FIELD(filter.dsos), "only samples in these binaries" },
	{ 'S', "symbols", "LIST", parse_text, FIELD(filter.symbols),
	  "only samples in these functions" },
	{ 'e', "event", "LIST", parse_text, FIELD(filter.events),
	  "only these events; * and ? are wildcards" },
	{ 0, "with", "REGEX", parse_text, FIELD(filter.with),
	  "only stacks in which a function matches" },
	{ 0, "without", "REGEX", parse_text, FIELD(filter.without),
	  "only stacks in which no function matches" },
	{},
};

static enum rs_detail without_inlines(enum rs_detail detail)
{
	return detail >= RS_DETAIL_ADDRESSES ? RS_DETAIL_ADDRESSES : RS_DETAIL_FUNCTIONS;
}

void reading_start(struct reading *reading, enum rs_detail detail)
{
	static const char *const default_path = "perf.data";
	if (!reading->paths)
		reading->paths = reading->inputs.count ? reading->inputs.items : &default_path;
	reading->path_count = reading->inputs.count ? reading->inputs.count : 1;
	heap_prepare();
	console_init(&reading->console, reading->quiet);
	reading->filter.size = sizeof(reading->filter);
	reading->analysis = (struct rs_analysis_opts){
		.size = sizeof(reading->analysis),
		.listener = &reading->console.listener,
		.filter = &reading->filter,
		.symfs = reading->symfs,
		.kallsyms = reading->kallsyms,
		.vmlinux = reading->vmlinux,
		.threads = reading->threads,
		.flags = RS_ANALYSIS_GUARD_SIGBUS | (reading->strict ? RS_ANALYSIS_STRICT : 0) |
			 (reading->full_names ? RS_ANALYSIS_FULL_NAMES : 0) |
			 (reading->no_demangle ? RS_ANALYSIS_MANGLED_NAMES : 0),
		.detail = reading->no_inline ? without_inlines(detail) : detail,
		.max_stack = reading->max_stack,
	};
}

bool reading_has_filters(const struct reading *reading)
{
	for (const struct option_spec *option = filter_options; !option_is_last(option); option++)
		if (*(const char *const *)((const char *)reading + option->offset))
			return true;
	return false;
}

struct rs_error *reading_open(const struct reading *reading, size_t index, bool quietly,
			      struct rs_reader **ret)
{
	struct rs_reader_opts opts = {
		.size = sizeof(opts),
		.listener = quietly ? nullptr : &reading->console.listener,
		.guard_sigbus = true,
	};
	return rs_reader_open(reading->paths[index], &opts, ret);
}

static struct rs_error *load(const struct reading *reading, const char *const *paths, size_t count,
			     struct rs_profile_opts wanted, struct rs_profile **ret)
{
	wanted.size = sizeof(wanted);
	wanted.analysis = &reading->analysis;
	return rs_profile_load(paths, count, &wanted, ret);
}

struct rs_error *reading_load(struct reading *reading, struct rs_profile_opts wanted,
			      struct rs_profile **ret)
{
	streams_detect(reading);
	return load(reading, reading->paths, reading->path_count, wanted, ret);
}

struct rs_error *reading_load_path(const struct reading *reading, const char *path,
				   struct rs_profile_opts wanted, struct rs_profile **ret)
{
	return load(reading, &path, 1, wanted, ret);
}
