#include <ctype.h>
#include <glob.h>
#include <stdatomic.h>

#include "base/error.h"
#include "base/file.h"
#include "base/vec.h"
#include "event/cpus.h"

#define CPU_FOLDER "/sys/devices/system/cpu"

struct rs_cpus {
	atomic_size_t references;
	size_t count;
	int numbers[];
};

static int compare_numbers(const void *first, const void *second)
{
	return RS_COMPARE(*(const int *)first, *(const int *)second);
}

static struct rs_cpus *allocate(size_t capacity)
{
	struct rs_cpus *cpus = calloc(1, sizeof(*cpus) + capacity * sizeof(int));
	if (cpus)
		atomic_init(&cpus->references, 1);
	return cpus;
}

static struct rs_cpus *sort_unique(struct rs_cpus *cpus)
{
	qsort(cpus->numbers, cpus->count, sizeof(int), compare_numbers);
	size_t kept = 0;
	for (size_t i = 0; i < cpus->count; i++)
		if (!kept || cpus->numbers[kept - 1] != cpus->numbers[i])
			cpus->numbers[kept++] = cpus->numbers[i];
	cpus->count = kept;
	return cpus;
}

struct rs_error *rs_cpus_new(const int *numbers, size_t count, struct rs_cpus **ret)
{
	RS_AUTO(rs_cpus) *cpus = allocate(count);
	RS_TRY_ALLOC(cpus);
	for (size_t i = 0; i < count; i++) {
		if (numbers[i] < RS_ANY_CPU || numbers[i] >= RS_MAX_CPUS)
			return rs_error_invalid("there is no CPU %d", numbers[i]);
		cpus->numbers[cpus->count++] = numbers[i];
	}
	*ret = sort_unique(RS_MOVE(cpus));
	return nullptr;
}

static const char *skip_space(const char *text)
{
	while (isspace((unsigned char)*text))
		text++;
	return text;
}

static bool take_number(const char **text, unsigned long *ret)
{
	char *end;
	if (!isdigit((unsigned char)*skip_space(*text)))
		return false;
	*ret = strtoul(*text, &end, 10);
	*text = skip_space(end);
	return *ret < RS_MAX_CPUS;
}

// Takes "3" or "3-5", and the comma before the next range.
static bool take_range(const char **text, unsigned long *first, unsigned long *last)
{
	if (!take_number(text, first))
		return false;
	*last = *first;
	if (**text == '-') {
		++*text;
		if (!take_number(text, last) || *last < *first)
			return false;
	}
	return !**text || (**text == ',' && *++*text);
}

struct rs_error *rs_cpus_parse(const char *list, struct rs_cpus **ret)
{
	uint8_t seen[RS_MAX_CPUS / 8] = {};
	RS_AUTO_VEC RS_VEC(int) numbers = {};
	for (const char *at = skip_space(list); *at;) {
		unsigned long cpu, last;
		if (!take_range(&at, &cpu, &last))
			return rs_error_with_remedy(
				rs_error_invalid("'%s' is not a list of CPUs", list),
				"write it like 0-3,7");
		for (; cpu <= last; cpu++) {
			if (!(seen[cpu / 8] >> cpu % 8 & 1))
				RS_TRY_ALLOC(rs_vec_push(&numbers, (int)cpu));
			seen[cpu / 8] |= 1 << cpu % 8;
		}
	}
	return rs_cpus_new(numbers.items, numbers.count, ret);
}

struct rs_error *rs_cpus_read(const char *folder, const char *file, struct rs_cpus **ret)
{
	RS_AUTO_BUF list = {};
	RS_TRY(rs_read_file(&list, "%s/%s", folder, file));
	return rs_cpus_parse(rs_buf_string(&list), ret);
}

struct rs_error *rs_cpus_online(struct rs_cpus **ret)
{
	if (!access(CPU_FOLDER "/online", R_OK))
		return rs_cpus_read(CPU_FOLDER, "online", ret);
	char list[32];
	snprintf(list, sizeof(list), "0-%ld", sysconf(_SC_NPROCESSORS_ONLN) - 1);
	return rs_cpus_parse(list, ret);
}

static struct rs_error *node_siblings(const char *folder, struct rs_cpus **ret)
{
	char pattern[96];
	snprintf(pattern, sizeof(pattern), "%s/node[0-9]*", folder);
	glob_t nodes;
	int failure = glob(pattern, 0, nullptr, &nodes);
	RS_TRY_ALLOC(failure != GLOB_NOSPACE);
	if (failure) // A kernel without NUMA has one node, and does not show it.
		return rs_cpus_online(ret);
	struct rs_error *error = rs_cpus_read(nodes.gl_pathv[0], "cpulist", ret);
	globfree(&nodes);
	return error;
}

struct rs_error *rs_cpus_siblings(int cpu, enum rs_cpu_domain domain, struct rs_cpus **ret)
{
	char folder[64];
	snprintf(folder, sizeof(folder), CPU_FOLDER "/cpu%d", cpu);
	if (access(folder, F_OK))
		return rs_error_not_found("there is no CPU %d", cpu);
	if (domain == RS_CPU_NUMA_NODE)
		return node_siblings(folder, ret);
	return rs_cpus_read(folder,
			    domain == RS_CPU_CORE ? "topology/thread_siblings_list"
						  : "topology/core_siblings_list",
			    ret);
}

struct rs_error *rs_cpus_union(const struct rs_cpus *first, const struct rs_cpus *second,
			       struct rs_cpus **ret)
{
	struct rs_cpus *both = allocate(rs_cpus_count(first) + rs_cpus_count(second));
	RS_TRY_ALLOC(both);
	for (size_t i = 0; i < rs_cpus_count(first); i++)
		both->numbers[both->count++] = first->numbers[i];
	for (size_t i = 0; i < rs_cpus_count(second); i++)
		both->numbers[both->count++] = second->numbers[i];
	*ret = sort_unique(both);
	return nullptr;
}

struct rs_error *rs_cpus_intersect(const struct rs_cpus *first, const struct rs_cpus *second,
				   struct rs_cpus **ret)
{
	struct rs_cpus *common = allocate(rs_cpus_count(first));
	RS_TRY_ALLOC(common);
	for (size_t i = 0; i < rs_cpus_count(first); i++)
		if (rs_cpus_has(second, first->numbers[i]))
			common->numbers[common->count++] = first->numbers[i];
	*ret = common;
	return nullptr;
}

struct rs_cpus *rs_cpus_ref(const struct rs_cpus *cpus)
{
	struct rs_cpus *shared = (struct rs_cpus *)cpus;
	if (shared)
		atomic_fetch_add(&shared->references, 1);
	return shared;
}

void rs_cpus_unref(struct rs_cpus *cpus)
{
	if (cpus && atomic_fetch_sub(&cpus->references, 1) == 1)
		free(cpus);
}

size_t rs_cpus_count(const struct rs_cpus *cpus)
{
	return cpus ? cpus->count : 0;
}

int rs_cpus_at(const struct rs_cpus *cpus, size_t index)
{
	return index < rs_cpus_count(cpus) ? cpus->numbers[index] : RS_ANY_CPU;
}

bool rs_cpus_has(const struct rs_cpus *cpus, int cpu)
{
	return cpus && bsearch(&cpu, cpus->numbers, cpus->count, sizeof(int), compare_numbers);
}

bool rs_cpus_equal(const struct rs_cpus *first, const struct rs_cpus *second)
{
	size_t count = rs_cpus_count(first);
	return count == rs_cpus_count(second) &&
	       (!count || !memcmp(first->numbers, second->numbers, count * sizeof(int)));
}

int rs_cpus_min(const struct rs_cpus *cpus)
{
	return rs_cpus_at(cpus, rs_cpus_at(cpus, 0) == RS_ANY_CPU);
}

int rs_cpus_max(const struct rs_cpus *cpus)
{
	return rs_cpus_at(cpus, rs_cpus_count(cpus) - 1);
}
