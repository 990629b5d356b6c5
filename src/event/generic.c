#include <stdio.h>
#include <string.h>

#include "base/common.h"
#include "event/generic.h"

// Each table is indexed by the kernel's number. The first spelling is the usual one.
typedef const char *const spellings[5];

static spellings hardware[] = {
	{ "cpu-cycles", "cycles" },
	{ "instructions" },
	{ "cache-references" },
	{ "cache-misses" },
	{ "branch-instructions", "branches" },
	{ "branch-misses" },
	{ "bus-cycles" },
	{ "stalled-cycles-frontend", "idle-cycles-frontend" },
	{ "stalled-cycles-backend", "idle-cycles-backend" },
	{ "ref-cycles" },
};

static spellings software[] = {
	{ "cpu-clock" },
	{ "task-clock" },
	{ "page-faults", "faults" },
	{ "context-switches", "cs" },
	{ "cpu-migrations", "migrations" },
	{ "minor-faults" },
	{ "major-faults" },
	{ "alignment-faults" },
	{ "emulation-faults" },
	{ "dummy" },
	{ "bpf-output" },
	{ "cgroup-switches" },
};

static spellings caches[] = {
	{ "L1-dcache", "l1-d", "l1d", "L1-data" },
	{ "L1-icache", "l1-i", "l1i", "L1-instruction" },
	{ "LLC", "L2" },
	{ "dTLB", "d-tlb", "Data-TLB" },
	{ "iTLB", "i-tlb", "Instruction-TLB" },
	{ "branch", "bpu", "btb", "bpc" },
	{ "node" },
};

static spellings operations[] = {
	{ "load", "loads", "read" },
	{ "store", "stores", "write" },
	{ "prefetch", "prefetches", "speculative-read", "speculative-load" },
};

static spellings results[] = {
	{ "refs", "reference", "ops", "access" },
	{ "misses", "miss" },
};

// Takes a word that ends the text or, unless `whole`, is followed by a dash and more.
#define take_word(text, table, whole) take_from(text, table, RS_COUNT_OF(table), whole)

static int take_from(const char **text, spellings *table, size_t count, bool whole)
{
	for (size_t number = 0; number < count; number++)
		for (const char *const *word = table[number]; *word; word++) {
			size_t length = strlen(*word);
			if (strncasecmp(*text, *word, length) != 0)
				continue;
			const char *after = *text + length;
			if (*after && (whole || *after != '-' || !after[1]))
				continue;
			*text = after + (*after != 0);
			return (int)number;
		}
	return -1;
}

// Nothing is stored to a cache of code, and only the first level of those is prefetched.
static bool cache_has(int cache, int operation)
{
	if (cache == PERF_COUNT_HW_CACHE_ITLB || cache == PERF_COUNT_HW_CACHE_BPU)
		return operation == PERF_COUNT_HW_CACHE_OP_READ;
	return cache != PERF_COUNT_HW_CACHE_L1I || operation != PERF_COUNT_HW_CACHE_OP_WRITE;
}

static int find_cache_event(const char *name)
{
	int cache = take_word(&name, caches, false);
	int operation = take_word(&name, operations, false);
	int result = take_word(&name, results, false);
	operation = RS_MAX(operation, PERF_COUNT_HW_CACHE_OP_READ);
	result = RS_MAX(result, PERF_COUNT_HW_CACHE_RESULT_ACCESS);
	if (cache < 0 || *name || !cache_has(cache, operation))
		return -1;
	return cache | operation << 8 | result << 16;
}

static bool find_raw_event(const char *name, struct perf_event_attr *attr)
{
	if (*name++ != 'r')
		return false;
	name += strncmp(name, "0x", 2) ? 0 : 2;
	size_t digits = strspn(name, "0123456789abcdefABCDEF");
	if (!digits || digits > 16 || name[digits])
		return false;
	attr->type = PERF_TYPE_RAW;
	attr->config = strtoull(name, nullptr, 16);
	return true;
}

bool rs_generic_find(const char *name, struct perf_event_attr *attr)
{
	int config;
	if ((config = take_word(&name, hardware, true)) >= 0)
		attr->type = PERF_TYPE_HARDWARE;
	else if ((config = take_word(&name, software, true)) >= 0)
		attr->type = PERF_TYPE_SOFTWARE;
	else if ((config = find_cache_event(name)) >= 0)
		attr->type = PERF_TYPE_HW_CACHE;
	else
		return find_raw_event(name, attr);
	attr->config = config;
	return true;
}

static struct rs_error *each_cache_event(rs_event_visitor *visit, void *context)
{
	for (int cache = 0; cache < (int)RS_COUNT_OF(caches); cache++)
		for (int op = 0; op < (int)RS_COUNT_OF(operations); op++) {
			if (!cache_has(cache, op))
				continue;
			char name[48];
			snprintf(name, sizeof(name), "%s-%s", caches[cache][0], operations[op][1]);
			RS_TRY(visit(context, name, nullptr));
			snprintf(name, sizeof(name), "%s-%s-misses", caches[cache][0],
				 operations[op][0]);
			RS_TRY(visit(context, name, nullptr));
		}
	return nullptr;
}

struct rs_error *rs_generic_each(enum rs_event_class which, rs_event_visitor *visit, void *context)
{
	if (which == RS_EVENT_CACHE)
		return each_cache_event(visit, context);
	bool is_hardware = which == RS_EVENT_HARDWARE;
	spellings *table = is_hardware ? hardware : software;
	for (size_t i = 0; i < (is_hardware ? RS_COUNT_OF(hardware) : RS_COUNT_OF(software)); i++)
		RS_TRY(visit(context, table[i][0], table[i][1]));
	return nullptr;
}
