// ringside pack: makes a recording stand alone.
#include <inttypes.h>
#include <ringside/pack.h>
#include <stdio.h>

#include "reading/reading.h"

struct settings {
	struct reading reading;
	const char *output;
};

static struct rs_error *run(void *context, char **, int *)
{
	struct settings *settings = context;
	struct reading *reading = &settings->reading;
	reading_start(reading, RS_DETAIL_LINES);
	if (reading->path_count > 1)
		return usage_error("pack takes one recording at a time");
	struct rs_pack_opts opts = { sizeof(opts), &reading->analysis, settings->output };
	struct rs_pack_account account = { sizeof(account) };
	RS_TRY(rs_pack(reading->paths[0], &opts, &account));
	if (!reading->quiet)
		fprintf(stderr,
			"ringside: packed %" PRIu64 " addresses: %" PRIu64 " with names, %" PRIu64
			" with lines\n",
			account.addresses, account.with_names, account.with_lines);
	return nullptr;
}

#define AT(field) offsetof(struct settings, field)
static const struct option_spec options[] = {
	{ 'o', "output", "FILE", parse_text, AT(output),
	  "write here (default: replace the input)" },
	{ 0, "symfs", "DIR", parse_text, AT(reading.symfs), "look for binaries under DIR" },
	{ 0, "kallsyms", "FILE", parse_text, AT(reading.kallsyms),
	  "name kernel code from this copy of /proc/kallsyms" },
	{ 'k', "vmlinux", "FILE", parse_text, AT(reading.vmlinux),
	  "name kernel code from this ELF file" },
	{},
};

static const struct option_group groups[] = {
	{ "Input", input_options, AT(reading) },
	{ "Packing", options, 0 },
	{},
};

const struct command pack_command = {
	.name = "pack",
	.summary = "Put names, lines and inlined frames inside a recording",
	.description = "A packed recording reads the same after its binaries are rebuilt or "
		       "deleted, and on "
		       "other machines. It may be ringside's or perf's. Its records are left as "
		       "they are, so "
		       "perf still reads it. The result appears whole or not at all.\n\n"
		       "    ringside pack -i perf.data -o shared.data",
	.groups = groups,
	.settings_size = sizeof(struct settings),
	.run = run,
};
