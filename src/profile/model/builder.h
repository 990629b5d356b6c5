// Joins the workers' tallies into a profile, in three steps: sites are named, and the filters on
// names drop sums (select.c); what is left of the code becomes frames (frames.c); and stacks,
// threads and sums are merged (totals.c).
#pragma once

#include "profile/model/ranking.h"
#include "profile/model/tally.h"

// A profile, with the memory behind it.
struct rs_profile_store {
	struct rs_profile profile;
	struct rs_arena arena; // Text, and the tables not listed here.
	RS_VEC(struct rs_profile_event) events;
	RS_VEC(struct rs_profile_sum) sums;
	RS_VEC(struct rs_profile_sample) samples;
	RS_VEC(struct rs_recording_loss) losses;
	struct rs_stack_tree tree;
};

// A tally, and how its numbers become the profile's.
struct rs_part {
	struct rs_tally tally;
	size_t site_count;
	uint32_t *sites;     // By its sites: the builder's.
	uint32_t *stacks;    // By its nodes; RS_NONE for those that the filters drop.
	bool *passing_nodes; // Samples with this very stack pass the filters. NULL if all do.
	bool *passing_threads;
};

// A site's frames in `site_frames`, innermost first.
struct rs_frame_run {
	uint32_t first, count;
};

struct rs_builder {
	struct rs_profile_store *store;
	const struct rs_analysis_opts *opts;
	const struct rs_filter *filter;
	struct rs_part **parts; // In the order of the recordings.
	size_t part_count;
	size_t recording_count;

	struct rs_sites sites;
	struct rs_site_names names;
	bool *used_sites;
	struct rs_frame_run *runs; // By site; empty for one that is not used.
	uint32_t *site_frames;
};

RS_MUST_USE struct rs_error *rs_builder_select(struct rs_builder *builder);
RS_MUST_USE struct rs_error *rs_builder_make_frames(struct rs_builder *builder);
RS_MUST_USE struct rs_error *rs_builder_make_totals(struct rs_builder *builder);

static inline const struct rs_label *rs_part_label(const struct rs_part *part, uint32_t label)
{
	return rs_intern_key(&part->tally.labels, label);
}

static inline bool rs_part_passes(const struct rs_part *part, uint32_t label, uint32_t node)
{
	return (!part->passing_nodes || part->passing_nodes[node]) &&
	       part->passing_threads[rs_part_label(part, label)->thread];
}

// A table of the profile, not zeroed; NULL without memory.
#define rs_store_table(store, count, type)                                                         \
	((type *)rs_arena_alloc(&(store)->arena, ((count) + 1) * sizeof(type)))
