// The options of every command that reads recordings. A command embeds `struct reading` in its
// settings, zeroed, and lists READING_GROUPS(offsetof(...)) among its groups.
#pragma once

#include <ringside/profile.h>
#include <ringside/reader.h>

#include "command.h"
#include "console.h"

struct reading {
	struct text_list inputs;
	bool strict, quiet, force, full_names, no_demangle, no_inline;
	uint32_t max_stack, threads;
	const char *symfs, *kallsyms, *vmlinux;
	struct rs_filter_opts filter;

	// Set by reading_start().
	struct console console;
	struct rs_analysis_opts analysis;
	const char *const *paths; // What -i named, or else perf.data.
	size_t path_count;
	// Set by streams.c.
	bool has_checked_pipe;
	char kept_path[24];
};

// -i, --strict, -q, -f, -j.
extern const struct option_spec input_options[];
// --symfs, --kallsyms, -k, --inline, --full-names, --demangle, --max-stack.
extern const struct option_spec naming_options[];
// --time, --pid, --tid, -C, -c, -d, -S, -e, --with, --without.
extern const struct option_spec filter_options[];

// clang-format off
#define READING_GROUPS(offset)                   \
	{ "Input", input_options, offset },      \
	{ "Names", naming_options, offset },     \
	{ "Filters", filter_options, offset }
// clang-format on

// Call once, before the others. `detail` is what the command wants; --no-inline lowers it.
void reading_start(struct reading *reading, enum rs_detail detail);

bool reading_has_filters(const struct reading *reading);

// Such filters match inlined functions too, so they need that detail.
static inline bool reading_filters_functions(const struct reading *reading)
{
	return reading->filter.symbols || reading->filter.with || reading->filter.without;
}

// Opens one of the inputs, for its headers or its raw records.
RS_MUST_USE struct rs_error *reading_open(const struct reading *reading, size_t index, bool quietly,
					  struct rs_reader **ret);
// Loads the inputs as one profile. `wanted` gives flags and slice_ns; the rest is filled in.
RS_MUST_USE struct rs_error *reading_load(struct reading *reading, struct rs_profile_opts wanted,
					  struct rs_profile **ret);
// The same for one given recording, whatever -i says.
RS_MUST_USE struct rs_error *reading_load_path(const struct reading *reading, const char *path,
					       struct rs_profile_opts wanted,
					       struct rs_profile **ret);
