// Gathers every address that a recording's samples hold, and stores what is known of them.
#include <ringside/pack.h>

#include "base/error.h"
#include "base/opts.h"
#include "binary/stored.h"
#include "format/repack.h"
#include "profile/model/sites.h"
#include "profile/pack/chains.h"
#include "profile/pipeline/pipeline.h"

// What one worker has met.
struct haul {
	alignas(64) struct rs_sites sites;
	struct rs_map binaries; // Those of the sites, each holding a reference.
	struct rs_chains chains;
};

struct crew {
	struct haul *hauls;
	size_t count;
};

static struct rs_error *note(struct rs_worker *worker, struct rs_step step)
{
	struct haul *haul = worker->state;
	struct rs_site site = rs_worker_locate(worker, step);
	if (site.mark)
		return nullptr;
	struct rs_map_entry *held = rs_map_insert(&haul->binaries, (uintptr_t)site.binary);
	RS_TRY_ALLOC(held);
	if (site.binary && !held->pointer)
		held->pointer = rs_binary_ref(site.binary);
	RS_TRY_ALLOC(rs_sites_add(&haul->sites, &site) != RS_NONE);
	return nullptr;
}

static struct rs_error *take_sample(struct rs_worker *worker, const struct rs_sample *sample)
{
	struct haul *haul = worker->state;
	RS_TRY_ALLOC(rs_worker_unwind(worker));
	RS_TRY(note(worker, rs_step_of_sample(sample)));
	RS_VEC_EACH (step, &worker->steps)
		RS_TRY(note(worker, *step));
	for (uint32_t i = 0; i < sample->branch_count; i++) {
		RS_TRY(note(worker, rs_worker_guess_step(worker, sample->branches[i].from)));
		RS_TRY(note(worker, rs_worker_guess_step(worker, sample->branches[i].to)));
	}
	if (!sample->stack_size)
		return nullptr;
	return rs_chains_add(&haul->chains, rs_chains_key(sample, worker->time), &worker->chain);
}

static void free_crew(struct crew *crew)
{
	for (struct haul *haul = crew->hauls; crew->count; crew->count--, haul++) {
		rs_sites_free(&haul->sites);
		RS_MAP_EACH (entry, &haul->binaries)
			rs_binary_unref(entry->pointer);
		rs_map_free(&haul->binaries);
		rs_chains_free(&haul->chains);
	}
	free(crew->hauls);
}

// The first haul ends up with everything.
static struct rs_error *gather(struct rs_recording *input, struct crew *crew)
{
	static const struct rs_consumer consumer = { .sample = take_sample };
	size_t width = rs_pipeline_width(input);
	struct haul *hauls = aligned_alloc(alignof(struct haul), width * sizeof(*hauls));
	RS_TRY_ALLOC(hauls);
	*crew = (struct crew){ memset(hauls, 0, width * sizeof(*hauls)), width };
	RS_TRY(rs_pipeline_run(input, &consumer, hauls, sizeof(*hauls)));
	for (size_t i = 1; i < width; i++) {
		RS_VEC_EACH (site, &hauls[i].sites.list)
			RS_TRY_ALLOC(rs_sites_add(&hauls->sites, site) != RS_NONE);
		RS_TRY(rs_chains_merge(&hauls->chains, &hauls[i].chains));
	}
	return nullptr;
}

static struct rs_error *encode_names(const struct rs_sites *sites, void **ret, size_t *size)
{
	RS_AUTO_VEC RS_VEC(struct rs_hit) hits = {};
	// NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it takes a new error for NULL
	RS_VEC_EACH (site, &sites->list)
		if (site->binary)
			RS_TRY_ALLOC(
				rs_vec_push(&hits, (struct rs_hit){ site->binary, site->address }));
	return rs_names_encode(hits.items, hits.count, RS_NAMES_SOURCE, ret, size);
}

static struct rs_pack_account count_known(const struct rs_sites *sites)
{
	struct rs_pack_account account = { sizeof(account), sites->list.count };
	RS_VEC_EACH (site, &sites->list) {
		struct rs_symbol symbol;
		struct rs_source_frame frames[RS_MAX_INLINE_DEPTH];
		if (!site->binary)
			continue;
		account.with_names +=
			rs_binary_symbol(site->binary, site->address, site->time, &symbol);
		account.with_lines +=
			rs_binary_source(site->binary, site->address, site->time, frames) &&
			frames->line;
	}
	return account;
}

// Names that this build cannot read would be lost.
static struct rs_error *check_earlier_names(const struct rs_reader *reader)
{
	size_t size;
	const void *names = rs_reader_private(reader, RS_PRIVATE_NAMES, &size);
	struct rs_stored *stored = nullptr;
	struct rs_error *error = names ? rs_stored_parse(names, size, &stored) : nullptr;
	rs_stored_free(stored);
	return error;
}

static struct rs_error *pack(struct rs_recording *input, struct rs_repack *repack,
			     struct rs_pack_account *account)
{
	RS_TRY(check_earlier_names(input->reader));
	[[gnu::cleanup(free_crew)]] struct crew crew = {};
	RS_TRY(gather(input, &crew));

	RS_AUTO_FREE void *names = nullptr;
	size_t names_size = 0;
	RS_AUTO_BUF chains = {};
	rs_progress(input->opts->listener, "reading debug information", 0, 0);
	struct rs_error *error = encode_names(&crew.hauls->sites, &names, &names_size);
	rs_progress(input->opts->listener, nullptr, 0, 0);
	RS_TRY(error);
	RS_TRY(rs_chains_encode(&crew.hauls->chains, &chains));
	struct iovec parts[RS_PRIVATE_TAG_COUNT] = {
		[RS_PRIVATE_NAMES] = { names, names_size },
		[RS_PRIVATE_STACKS] = { chains.bytes, chains.size },
	};
	RS_TRY(rs_repack_write(repack, input->reader, parts));
	if (account) {
		struct rs_pack_account known = count_known(&crew.hauls->sites);
		rs_opts_export(account, &known);
	}
	return nullptr;
}

struct rs_error *rs_pack(const char *path, const struct rs_pack_opts *their_opts,
			 struct rs_pack_account *account)
{
	struct rs_pack_opts opts;
	struct rs_analysis_opts analysis;
	RS_TRY(rs_opts_import(&opts, their_opts));
	RS_TRY(rs_analysis_import(opts.analysis, &analysis));
	analysis.max_stack = 0;
	RS_AUTO(rs_repack) *repack = nullptr;
	RS_TRY(rs_repack_open(path, opts.output, &repack));
	struct rs_filter *filter = nullptr;
	RS_TRY(rs_filter_new(nullptr, &filter));
	struct rs_recording *input = nullptr;
	struct rs_error *error = rs_recording_open(path, &analysis, filter, nullptr, &input);
	if (!error)
		error = pack(input, repack, account);
	rs_recording_close(input);
	rs_filter_free(filter);
	return error;
}
