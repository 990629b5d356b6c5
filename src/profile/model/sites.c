#include "profile/model/sites.h"

#include <stdatomic.h>

#include "base/error.h"
#include "base/thread.h"
#include "profile/filter.h"

enum { SITES_PER_TURN = 256 };

static struct rs_map *find_group(struct rs_sites *sites, const struct rs_site *site)
{
	uintptr_t key[] = { (uintptr_t)site->binary, site->mark << 1 | site->kernel };
	if (rs_site_is_jit(site)) {
		struct rs_symbol symbol;
		rs_binary_symbol(site->binary, site->address, site->time, &symbol);
		key[1] = (uintptr_t)symbol.name;
	}
	uint32_t group = rs_intern_add(&sites->groups, key, sizeof(key));
	if (group == sites->by_address.count && !rs_vec_push(&sites->by_address, (struct rs_map){}))
		return nullptr;
	return group == RS_INTERN_NONE ? nullptr : &sites->by_address.items[group];
}

uint32_t rs_sites_add(struct rs_sites *sites, const struct rs_site *site)
{
	struct rs_map *group = find_group(sites, site);
	struct rs_map_entry *entry = group ? rs_map_insert(group, site->address) : nullptr;
	if (!entry)
		return RS_NONE;
	if (!entry->value && rs_vec_push(&sites->list, *site))
		entry->value = sites->list.count;
	return (uint32_t)entry->value - 1;
}

void rs_sites_seal(struct rs_sites *sites)
{
	rs_intern_free(&sites->groups);
	RS_VEC_EACH (group, &sites->by_address)
		rs_map_free(group);
	rs_vec_free(&sites->by_address);
}

void rs_sites_free(struct rs_sites *sites)
{
	rs_sites_seal(sites);
	rs_vec_free(&sites->list);
}

struct wanted_source {
	struct rs_binary *binary;
	RS_VEC(uint64_t) addresses;
};

struct naming_job {
	const struct rs_sites *sites;
	const struct rs_analysis_opts *opts;
	const struct rs_filter *filter;
	struct rs_site_names *names;
	RS_VEC(struct wanted_source) sources;
	atomic_size_t next;
};

static bool group_by_binary(struct naming_job *job, struct rs_map *indexes)
{
	RS_VEC_EACH (site, &job->sites->list) {
		if (!site->binary)
			continue;
		struct rs_map_entry *entry = rs_map_insert(indexes, (uintptr_t)site->binary);
		if (!entry || !rs_vec_reserve(&job->sources, 1))
			return false;
		struct wanted_source *sources = job->sources.items;
		if (!entry->value) {
			sources[job->sources.count++] = (struct wanted_source){ site->binary };
			entry->value = job->sources.count;
		}
		if (!rs_vec_push(&sources[entry->value - 1].addresses, site->address))
			return false;
	}
	return true;
}

static struct rs_error *prepare_source(void *context, size_t index)
{
	const struct naming_job *job = context;
	const struct wanted_source *source = &job->sources.items[index];
	// Each binary gets threads in proportion to its sites, so that few run in all.
	size_t threads = job->opts->threads * source->addresses.count / job->sites->list.count + 1;
	rs_binary_prepare_source(source->binary, source->addresses.items, source->addresses.count,
				 (unsigned)RS_MIN(threads, job->opts->threads));
	return nullptr;
}

static struct rs_error *prepare_sources(struct naming_job *job)
{
	rs_progress(job->opts->listener, "reading debug information", 0, 0);
	struct rs_map indexes = {};
	struct rs_error *error = group_by_binary(job, &indexes)
					 ? rs_parallel_for(job->sources.count, job->opts->threads,
							   prepare_source, job)
					 : rs_error_no_memory();
	rs_map_free(&indexes);
	RS_VEC_EACH (source, &job->sources)
		rs_vec_free(&source->addresses);
	rs_vec_free(&job->sources);
	return error;
}

static struct rs_error *name_turns(struct naming_job *job, struct rs_namer *namer)
{
	size_t count = job->sites->list.count;
	for (size_t first; (first = atomic_fetch_add(&job->next, SITES_PER_TURN)) < count;) {
		rs_progress(job->opts->listener, "naming", first, count);
		for (size_t i = first; i < RS_MIN(first + SITES_PER_TURN, count); i++) {
			const struct rs_site *site = &job->sites->list.items[i];
			struct rs_naming *naming = &job->names->namings[i];
			RS_TRY(rs_namer_name(namer, site, naming));
			job->names->traits[i] = rs_filter_traits(job->filter, site, naming);
		}
	}
	return nullptr;
}

static struct rs_error *name_some(void *context, size_t index)
{
	struct naming_job *job = context;
	struct rs_namer namer = rs_namer_for(job->opts);
	struct rs_error *error = name_turns(job, &namer);
	job->names->namers[index] = namer;
	return error;
}

struct rs_error *rs_sites_name(const struct rs_sites *sites, const struct rs_analysis_opts *opts,
			       const struct rs_filter *filter, struct rs_site_names *into)
{
	size_t count = sites->list.count;
	size_t threads = RS_MIN(opts->threads, count / SITES_PER_TURN + 1);
	into->namings = calloc(count + 1, sizeof(*into->namings));
	into->traits = calloc(count + 1, sizeof(*into->traits));
	into->namers = calloc(threads, sizeof(*into->namers));
	RS_TRY_ALLOC(into->namings && into->traits && into->namers);
	into->namer_count = threads;

	struct naming_job job = { sites, opts, filter, into };
	struct rs_error *error =
		opts->detail == RS_DETAIL_FUNCTIONS ? nullptr : prepare_sources(&job);
	if (!error)
		error = rs_parallel_for(threads, (unsigned)threads, name_some, &job);
	rs_progress(opts->listener, nullptr, 0, 0);
	return error;
}

void rs_site_names_free(struct rs_site_names *names)
{
	for (size_t i = 0; i < names->namer_count; i++)
		rs_namer_free(&names->namers[i]);
	free(names->namers);
	free(names->namings);
	free(names->traits);
}
