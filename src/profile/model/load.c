// From recordings to a profile.
#include <string.h>

#include "base/error.h"
#include "base/opts.h"
#include "binary/cfi.h"
#include "profile/model/facts.h"
#include "profile/pipeline/pipeline.h"

struct loading {
	struct rs_profile_opts opts;
	struct rs_analysis_opts analysis;
	struct rs_filter *filter;
	struct rs_binaries *binaries;   // Of the last recording.
	RS_VEC(struct rs_part *) crews; // One array of parts for each recording.
	RS_VEC(struct rs_part *) parts;
	struct rs_builder builder;
};

// One part for each of the recording's workers; NULL without memory.
static struct rs_part *add_parts(struct loading *loading, size_t count,
				 const struct rs_event_route *routes)
{
	if (!rs_vec_reserve(&loading->crews, 1) || !rs_vec_reserve(&loading->parts, count))
		return nullptr;
	struct rs_part *parts = aligned_alloc(alignof(struct rs_part), count * sizeof(*parts));
	if (!parts)
		return nullptr;
	loading->crews.items[loading->crews.count++] = parts;
	for (size_t i = 0; i < count; i++) {
		parts[i] = (struct rs_part){ { &loading->opts, routes, .first_time = UINT64_MAX } };
		loading->parts.items[loading->parts.count++] = &parts[i];
	}
	return parts;
}

static struct rs_error *read_recording(struct loading *loading, const char *path)
{
	struct rs_profile_store *store = loading->builder.store;
	RS_AUTO(rs_recording) *input = nullptr;
	RS_TRY(rs_recording_open(path, &loading->analysis, loading->filter, loading->binaries,
				 &input));
	RS_AUTO_FREE struct rs_event_route *routes =
		calloc(input->header->event_count, sizeof(*routes));
	RS_TRY_ALLOC(routes);
	RS_TRY(rs_store_add_events(store, input, routes));

	size_t width = rs_pipeline_width(input);
	struct rs_part *parts = add_parts(loading, width, routes);
	RS_TRY_ALLOC(parts);
	RS_TRY(rs_pipeline_run(input, &rs_tally_consumer, &parts->tally, sizeof(*parts)));
	struct rs_profile *profile = &store->profile;
	for (size_t i = 0; i < width; i++) {
		RS_TRY(rs_tally_seal(&parts[i].tally, input));
		profile->start_ns = RS_MIN(profile->start_ns, parts[i].tally.first_time);
		profile->end_ns = RS_MAX(profile->end_ns, parts[i].tally.last_time);
	}
	RS_TRY(rs_store_add_facts(store, input));
	rs_binaries_free(loading->binaries);
	loading->binaries = RS_MOVE(input->binaries);
	return nullptr;
}

static struct rs_error *load(struct loading *loading, const char *const *paths, size_t path_count)
{
	struct rs_builder *builder = &loading->builder;
	struct rs_profile *profile = &builder->store->profile;
	RS_TRY(rs_filter_new(loading->analysis.filter, &loading->filter));
	profile->detail = loading->analysis.detail;
	profile->start_ns = UINT64_MAX;
	for (size_t i = 0; i < path_count; i++)
		RS_TRY(read_recording(loading, paths[i]));
	profile->start_ns = RS_MIN(profile->start_ns, profile->end_ns);

	builder->opts = &loading->analysis;
	builder->filter = loading->filter;
	builder->parts = loading->parts.items;
	builder->part_count = loading->parts.count;
	builder->recording_count = path_count;
	RS_TRY(rs_builder_select(builder));
	// The largest tables are yet to come, and can have this memory.
	RS_VEC_EACH (part, &loading->parts)
		RS_MAP_EACH (entry, &(*part)->tally.binaries)
			rs_cfi_unload(entry->pointer);
	RS_TRY(rs_builder_make_frames(builder));
	RS_TRY(rs_builder_make_totals(builder));
	return rs_store_place_losses(builder->store);
}

static void free_loading(struct loading *loading)
{
	struct rs_builder *builder = &loading->builder;
	rs_sites_free(&builder->sites);
	rs_site_names_free(&builder->names);
	free(builder->used_sites);
	free(builder->runs);
	free(builder->site_frames);
	RS_VEC_EACH (part, &loading->parts) {
		rs_tally_free(&(*part)->tally);
		free((*part)->sites);
		free((*part)->stacks);
		free((*part)->passing_nodes);
		free((*part)->passing_threads);
	}
	RS_VEC_EACH (crew, &loading->crews)
		free(*crew);
	rs_vec_free(&loading->crews);
	rs_vec_free(&loading->parts);
	rs_binaries_free(loading->binaries);
	rs_filter_free(loading->filter);
}

struct rs_error *rs_profile_load(const char *const *paths, size_t path_count,
				 const struct rs_profile_opts *opts, struct rs_profile **ret)
{
	if (!path_count)
		return rs_error_invalid("a profile needs at least one recording");
	[[gnu::cleanup(free_loading)]] struct loading loading = {};
	RS_TRY(rs_opts_import(&loading.opts, opts));
	RS_TRY(rs_analysis_import(loading.opts.analysis, &loading.analysis));
	loading.builder.store = calloc(1, sizeof(*loading.builder.store));
	RS_TRY_ALLOC(loading.builder.store);
	RS_AUTO(rs_profile) *profile = &loading.builder.store->profile;
	RS_TRY(load(&loading, paths, path_count));
	*ret = RS_MOVE(profile);
	return nullptr;
}

void rs_profile_free(struct rs_profile *profile)
{
	if (!profile)
		return;
	for (size_t i = 0; i < profile->binary_count; i++)
		rs_binary_unref(profile->binaries[i].binary);
	struct rs_profile_store *store = (struct rs_profile_store *)profile;
	rs_arena_free(&store->arena);
	rs_vec_free(&store->events);
	rs_vec_free(&store->sums);
	rs_vec_free(&store->samples);
	rs_vec_free(&store->losses);
	rs_stack_tree_free(&store->tree);
	free(store);
}
