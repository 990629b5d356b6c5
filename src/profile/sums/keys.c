#include "profile/sums/keys.h"

#include <assert.h>

#include "base/error.h"
#include "profile/sums/access.h"
#include "profile/sums/stacks.h"

#define DESCRIBER(name, value)                                                                     \
	static uint32_t name(struct rs_buf *text,                                                  \
			     [[maybe_unused]] const struct rs_profile *profile, uint64_t value)

static uint32_t plain(struct rs_buf *text, const char *words)
{
	rs_buf_text(text, words);
	return 0;
}

static const struct rs_profile_function *function_at(const struct rs_profile *profile,
						     uint64_t frame)
{
	return &profile->functions[profile->frames[frame].function];
}

DESCRIBER(binary, frame)
{
	const struct rs_profile_function *function = function_at(profile, frame);
	bool is_mark =
		function->kind == RS_FUNCTION_TRUNCATED || function->kind == RS_FUNCTION_INFERRED;
	return plain(text, is_mark ? function->name : profile->binaries[function->binary].name);
}

DESCRIBER(symbol, frame)
{
	const struct rs_profile_function *function = function_at(profile, frame);
	rs_buf_text(text, function->name);
	rs_buf_char(text, '\0');
	rs_buf_u32(text, profile->frames[frame].function);
	return RS_CELL_SYMBOL | (function->kernel ? RS_CELL_KERNEL : 0) |
	       (profile->frames[frame].inlined ? RS_CELL_INLINED : 0);
}

DESCRIBER(address, frame)
{
	binary(text, profile, frame);
	rs_buf_text(text, "+0x");
	rs_buf_hex(text, profile->frames[frame].address, 0, '0');
	return 0;
}

// Files of one name in different folders stay apart.
DESCRIBER(source_file, frame)
{
	const char *path = profile->frames[frame].file;
	rs_buf_text(text, *path ? basename(path) : "[unknown]");
	rs_buf_char(text, '\0');
	return plain(text, path);
}

DESCRIBER(source_line, frame)
{
	const struct rs_profile_frame *at = &profile->frames[frame];
	if (!*at->file)
		return address(text, profile, frame);
	rs_buf_text(text, basename(at->file));
	rs_buf_char(text, ':');
	rs_buf_decimal(text, at->line, 0, ' ');
	rs_buf_char(text, '\0');
	return plain(text, at->file);
}

DESCRIBER(command, thread)
{
	return plain(text, profile->threads[thread].comm);
}

DESCRIBER(task, thread)
{
	rs_buf_printf(text, "%d:%s", profile->threads[thread].tid, profile->threads[thread].comm);
	return 0;
}

DESCRIBER(process, thread)
{
	rs_buf_printf(text, "%d", profile->threads[thread].pid);
	return 0;
}

DESCRIBER(state, value)
{
	return plain(text, rs_state_name(value));
}

DESCRIBER(cpu, number)
{
	rs_buf_decimal(text, number, 3, '0');
	return 0;
}

DESCRIBER(slice, ns)
{
	bool is_fine = ns % RS_NS_PER_US;
	rs_buf_decimal(text, ns / RS_NS_PER_S, 0, ' ');
	rs_buf_char(text, '.');
	rs_buf_decimal(text, ns % RS_NS_PER_S / (is_fine ? 1 : RS_NS_PER_US), is_fine ? 9 : 6, '0');
	return 0;
}

DESCRIBER(cgroup, index)
{
	return plain(text, profile->cgroups[index]);
}

DESCRIBER(payload, index)
{
	return plain(text, profile->payloads[index]);
}

// Defines `describer`_from and `describer`_to.
#define BRANCH_END(describer, end)                                                                 \
	DESCRIBER(describer##_##end, branch)                                                       \
	{                                                                                          \
		return describer(text, profile, profile->branches[branch].end);                    \
	}
#define BRANCH_ENDS(describer) BRANCH_END(describer, from) BRANCH_END(describer, to)
BRANCH_ENDS(binary)
BRANCH_ENDS(symbol)
BRANCH_ENDS(source_line)
BRANCH_ENDS(address)

DESCRIBER(mispredicted, index)
{
	const struct rs_profile_branch *branch = &profile->branches[index];
	return plain(text, branch->mispredicted ? "Y" : branch->predicted ? "N" : "N/A");
}

DESCRIBER(aborted, branch)
{
	return plain(text, profile->branches[branch].aborted ? "A" : ".");
}

DESCRIBER(in_transaction, branch)
{
	return plain(text, profile->branches[branch].in_transaction ? "T" : ".");
}

DESCRIBER(cycles, branch)
{
	if (!profile->branches[branch].cycles)
		return plain(text, "-");
	rs_buf_decimal(text, profile->branches[branch].cycles, 0, ' ');
	return 0;
}

static const struct rs_key keys[] = {
	{ "overhead", "Overhead", .figure = RS_COLUMN_SELF },
	{ "overhead_children", "Children", .figure = RS_COLUMN_TOTAL },
	{ "sample", "Samples", .figure = RS_COLUMN_COUNT },
	{ "period", "Period", .figure = RS_COLUMN_PERIOD },
	{ "comm", "Command", RS_SCOPE_THREAD, command },
	{ "pid", "Pid:Command", RS_SCOPE_THREAD, task },
	{ "tid", "Tid:Command", RS_SCOPE_THREAD, task },
	{ "tgid", "Tgid", RS_SCOPE_THREAD, process },
	{ "dso", "Shared Object", RS_SCOPE_FUNCTION, binary },
	{ "sym", "Symbol", RS_SCOPE_FUNCTION, symbol },
	{ "addr", "Address", RS_SCOPE_ADDRESS, address },
	{ "srcline", "Source:Line", RS_SCOPE_SOURCE, source_line },
	{ "srcfile", "Source File", RS_SCOPE_SOURCE, source_file },
	{ "state", "State", RS_SCOPE_STATE, state },
	{ "cpu", "CPU", RS_SCOPE_CPU, cpu },
	{ "time", "Time", RS_SCOPE_SLICE, slice },
	{ "cgroup", "Cgroup", RS_SCOPE_CGROUP, cgroup },
	{ "trace", "Trace output", RS_SCOPE_PAYLOAD, payload },
	{ "dso_from", "Source Shared Object", RS_SCOPE_BRANCH, binary_from },
	{ "dso_to", "Target Shared Object", RS_SCOPE_BRANCH, binary_to },
	{ "symbol_from", "Source Symbol", RS_SCOPE_BRANCH, symbol_from },
	{ "symbol_to", "Target Symbol", RS_SCOPE_BRANCH, symbol_to },
	{ "srcline_from", "From Source:Line", RS_SCOPE_BRANCH, source_line_from },
	{ "srcline_to", "To Source:Line", RS_SCOPE_BRANCH, source_line_to },
	{ "addr_from", "Source Address", RS_SCOPE_BRANCH, address_from },
	{ "addr_to", "Target Address", RS_SCOPE_BRANCH, address_to },
	{ "mispredict", "Branch Mispredicted", RS_SCOPE_BRANCH, mispredicted },
	{ "abort", "Transaction abort", RS_SCOPE_BRANCH, aborted },
	{ "in_tx", "Branch in transaction", RS_SCOPE_BRANCH, in_transaction },
	{ "cycles", "Basic Block Cycles", RS_SCOPE_BRANCH, cycles },
	{ "mem", "Memory access", RS_SCOPE_ACCESS, rs_access_level },
	{ "snoop", "Snoop", RS_SCOPE_ACCESS, rs_access_snoop },
	{ "tlb", "TLB access", RS_SCOPE_ACCESS, rs_access_tlb },
	{ "locked", "Locked", RS_SCOPE_ACCESS, rs_access_locked },
	{ "blocked", "Blocked", RS_SCOPE_ACCESS, rs_access_blocked },
	{ "symbol_daddr", "Data Symbol", RS_SCOPE_ACCESS, rs_access_address },
	{ "dcacheline", "Data Cacheline", RS_SCOPE_ACCESS, rs_access_cache_line },
	{ "local_weight", "Local Weight", RS_SCOPE_ACCESS, rs_access_weight },
	{ "weight", "Weight", RS_SCOPE_ACCESS, rs_access_weight },
};
static_assert(RS_COUNT_OF(keys) <= RS_MOST_COLUMNS, "a table can have every column once");

static struct rs_error *refuse_key(const char *name)
{
	RS_AUTO_BUF known = {};
	for (size_t i = 0; i < RS_COUNT_OF(keys); i++)
		rs_buf_printf(&known, "%s%s", i ? ", " : "", keys[i].name);
	return rs_error_with_remedy(rs_error_invalid("the sort key '%s' is not supported", name),
				    "use any of: %s", rs_buf_string(&known));
}

// As in perf, the start of a name stands for the first key that has it.
static const struct rs_key *find_key(const char *name)
{
	const struct rs_key *found = nullptr;
	size_t length = strlen(name);
	if (length > strlen("sym") && strncasecmp(name, "symbol", length) == 0)
		name = "sym";
	for (const struct rs_key *key = keys; key < keys + RS_COUNT_OF(keys); key++) {
		if (strcasecmp(key->name, name) == 0)
			return key;
		if (!found && strncasecmp(key->name, name, length) == 0)
			found = key;
	}
	return found;
}

static struct rs_error *add_key(struct rs_keys *list, const char *name)
{
	const struct rs_key *key = find_key(name);
	if (!key)
		return refuse_key(name);
	for (size_t i = 0; i < list->count; i++)
		if (list->items[i] == key)
			return nullptr;
	list->items[list->count++] = key;
	return nullptr;
}

struct rs_error *rs_keys_parse(const char *columns, struct rs_keys *ret)
{
	RS_AUTO_FREE char *copy = strdup(columns ? columns : "overhead,comm,dso,sym");
	RS_TRY_ALLOC(copy);
	*ret = (struct rs_keys){};
	for (char *rest = copy, *name; (name = strsep(&rest, ", "));)
		if (*name)
			RS_TRY(add_key(ret, name));
	return ret->count ? nullptr : refuse_key("");
}

uint64_t rs_key_value(const struct rs_key *key, const struct rs_profile_sum *sum)
{
	switch (key->scope) {
	case RS_SCOPE_THREAD:
		return sum->thread;
	case RS_SCOPE_STATE:
		return sum->state;
	case RS_SCOPE_CPU:
		return sum->cpu;
	case RS_SCOPE_CGROUP:
		return sum->cgroup;
	case RS_SCOPE_PAYLOAD:
		return sum->payload;
	case RS_SCOPE_BRANCH:
		return sum->branch;
	case RS_SCOPE_ACCESS:
		return sum->access;
	default:
		return sum->slice_ns;
	}
}

uint32_t rs_key_describe(const struct rs_key *key, struct rs_buf *text,
			 const struct rs_profile *profile, uint64_t value)
{
	if (value == RS_NONE && key->scope != RS_SCOPE_SLICE)
		return plain(text, "N/A");
	return key->describe(text, profile, value);
}

static bool needs_addresses(const struct rs_key *key)
{
	rs_describer *describe = key->describe;
	return key->scope == RS_SCOPE_ADDRESS || key->scope == RS_SCOPE_SOURCE ||
	       describe == source_line_from || describe == source_line_to ||
	       describe == address_from || describe == address_to;
}

struct rs_error *rs_table_needs(const char *columns, struct rs_table_needs *ret)
{
	static const uint64_t flags[] = {
		[RS_SCOPE_CPU] = RS_PROFILE_BY_CPU,
		[RS_SCOPE_CGROUP] = RS_PROFILE_BY_CGROUP,
		[RS_SCOPE_PAYLOAD] = RS_PROFILE_BY_PAYLOAD,
		[RS_SCOPE_BRANCH] = RS_PROFILE_BY_BRANCH,
		[RS_SCOPE_ACCESS] = RS_PROFILE_BY_ACCESS,
	};
	struct rs_keys list = {};
	RS_TRY(rs_keys_parse(columns, &list));
	*ret = (struct rs_table_needs){};
	for (size_t i = 0; i < list.count; i++) {
		const struct rs_key *key = list.items[i];
		ret->profile_flags |= flags[key->scope];
		ret->inlines |= key->describe == symbol || key->scope == RS_SCOPE_SOURCE;
		ret->addresses |= needs_addresses(key);
		ret->slices |= key->scope == RS_SCOPE_SLICE;
	}
	return nullptr;
}
