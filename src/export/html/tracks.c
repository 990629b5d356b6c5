#include "export/html/tracks.h"

#include "base/error.h"
#include "base/map.h"

static void cover(struct rs_tracks *tracks, uint64_t time_ns)
{
	tracks->start_ns = RS_MIN(tracks->start_ns, time_ns);
	tracks->end_ns = RS_MAX(tracks->end_ns, time_ns);
}

static void find_span(struct rs_tracks *tracks, const struct rs_profile *profile)
{
	tracks->start_ns = profile->start_ns;
	tracks->end_ns = profile->end_ns;
	for (size_t at = 0; at < profile->sample_count; at++) {
		const struct rs_profile_sample *sample = &profile->samples[at];
		cover(tracks, sample->time_ns);
		if (sample->state != RS_STATE_RUNNING)
			cover(tracks, sample->time_ns - RS_MIN(sample->period, sample->time_ns));
	}
	if (profile->sample_count && profile->trigger_ns)
		cover(tracks, profile->trigger_ns);
}

// Makes the tracks, with their counts, and notes each sample's.
static struct rs_error *assign(struct rs_tracks *tracks, const struct rs_profile *profile,
			       uint32_t *track_of)
{
	[[gnu::cleanup(rs_map_free)]] struct rs_map numbers = {}; // Counted from 1.
	for (size_t at = 0; at < profile->sample_count; at++) {
		const struct rs_profile_sample *sample = &profile->samples[at];
		uint64_t key = (uint64_t)sample->event << 34 | (uint64_t)sample->state << 32;
		struct rs_map_entry *number = rs_map_insert(&numbers, key | sample->thread);
		RS_TRY_ALLOC(number);
		if (!number->value) {
			struct rs_track track = { sample->event, sample->thread, sample->state };
			RS_TRY_ALLOC(rs_vec_push(&tracks->list, track));
			number->value = tracks->list.count;
		}
		track_of[at] = (uint32_t)number->value - 1;
		tracks->list.items[track_of[at]].count++;
	}
	return nullptr;
}

struct rs_error *rs_tracks_build(struct rs_tracks *tracks, const struct rs_profile *profile)
{
	find_span(tracks, profile);
	RS_AUTO_FREE uint32_t *track_of = calloc(profile->sample_count + 1, sizeof(*track_of));
	tracks->order = calloc(profile->sample_count + 1, sizeof(*tracks->order));
	RS_TRY_ALLOC(track_of && tracks->order);
	RS_TRY(assign(tracks, profile, track_of));
	size_t end = 0;
	RS_VEC_EACH (track, &tracks->list) {
		end += track->count;
		track->start = end;
	}
	for (size_t at = profile->sample_count; at--;)
		tracks->order[--tracks->list.items[track_of[at]].start] = (uint32_t)at;
	return nullptr;
}

void rs_tracks_free(struct rs_tracks *tracks)
{
	rs_vec_free(&tracks->list);
	free(tracks->order);
}
