#include "stack/callers.h"

#include "binary/cfi.h"
#include "unwind/guess.h"

constexpr int MAX_SIGHTINGS = 32768;
constexpr int MAX_CHANGES = 12;
constexpr uint32_t NO_CALLERS = 1;
constexpr uint64_t EPISODE_GAP = 250 * RS_NS_PER_MS;
// Sightings closer than this are not independent, and count as one.
constexpr uint64_t MIN_VOTE_GAP = 150 * RS_NS_PER_US;

void rs_callers_clear(struct rs_callers *callers)
{
	if (callers->sightings.count)
		rs_map_clear(&callers->index);
	callers->sightings.count = 0;
}

void rs_callers_free(struct rs_callers *callers)
{
	rs_map_free(&callers->index);
	rs_vec_free(&callers->sightings);
}

uint64_t rs_function_start(const struct rs_walker *walker, uint64_t pc)
{
	struct rs_site site = rs_walker_site(walker, pc, true);
	uint64_t start, end;
	if (!site.binary || !rs_cfi_bounds(site.binary, site.address, &start, &end))
		return pc;
	return pc - (site.address - start);
}

static uint64_t key_of(struct rs_occasion occasion, const struct rs_trail *trail, size_t index)
{
	uint64_t place = trail->words[index], sp = trail->sps[index];
	// A function is interrupted at a different instruction each time.
	if (sp & 1)
		place = rs_function_start(occasion.walker, place - (index > 0));
	return rs_hash_word(occasion.thread + sp) + place;
}

static void vote(struct rs_sighting *seen, uint64_t word, uint64_t sp, uint64_t time)
{
	// A frame that was long out of sight belongs to a new episode.
	if (time > seen->until + (EPISODE_GAP << seen->changes))
		seen->votes = seen->changes = 0;
	if (!seen->votes || seen->caller_word != word || seen->caller_sp != sp) {
		unsigned changes = RS_MIN(seen->changes + (seen->votes > 0), MAX_CHANGES);
		*seen = (struct rs_sighting){
			word, sp, time, time, 1, .changes = changes, seen->batch, seen->calls_leaf
		};
	} else if (time >= seen->until + MIN_VOTE_GAP) {
		seen->until = time;
		seen->votes += seen->votes < UINT32_MAX;
	}
}

static uint32_t with_caller(uint32_t outer, uint64_t word)
{
	return (uint32_t)rs_hash_word(word + ((uint64_t)outer << 32)) | 1;
}

void rs_callers_learn(struct rs_callers *callers, struct rs_occasion occasion,
		      const struct rs_trail *trail, enum rs_evidence evidence)
{
	if (callers->sightings.count + trail->count > MAX_SIGHTINGS)
		rs_callers_clear(callers);
	if (!rs_vec_reserve(&callers->sightings, trail->count))
		return;
	uint32_t outer = NO_CALLERS;
	for (size_t i = trail->count; i-- > 0;) {
		struct rs_map_entry *entry =
			rs_map_insert(&callers->index, key_of(occasion, trail, i));
		if (!entry)
			return;
		if (!entry->value) {
			callers->sightings.items[callers->sightings.count] = (struct rs_sighting){};
			entry->value = ++callers->sightings.count;
		}
		bool is_first = i + 1 == trail->count;
		struct rs_sighting *seen = &callers->sightings.items[entry->value - 1];
		vote(seen, is_first ? 0 : trail->words[i + 1], is_first ? 0 : trail->sps[i + 1],
		     occasion.time);
		if (evidence == RS_WITNESSED) {
			seen->witnessed = outer;
			seen->calls_leaf |= i == 1 && trail->sps[0] & 1;
		}
		outer = with_caller(outer, trail->words[i]);
	}
}

static struct rs_sighting *find(struct rs_callers *callers, struct rs_occasion occasion,
				const struct rs_trail *trail, size_t index)
{
	const struct rs_map_entry *entry =
		rs_map_find(&callers->index, key_of(occasion, trail, index));
	return entry ? &callers->sightings.items[entry->value - 1] : nullptr;
}

struct rs_sighting *rs_callers_find(struct rs_callers *callers, struct rs_occasion occasion,
				    const struct rs_trail *trail)
{
	return find(callers, occasion, trail, trail->count - 1);
}

// Each change doubles the evidence needed. A caller is trusted no further outside the time that it
// was seen than that time is long, and not at all before it took over from another.
static enum rs_verdict judge(const struct rs_sighting *seen, uint64_t time,
			     struct rs_standard standard)
{
	uint64_t watched = seen->until - seen->since;
	uint64_t before = time < seen->since ? seen->since - time : 0;
	uint64_t after = time > seen->until ? time - seen->until : 0;
	if (before && (seen->changes || standard.needs_earlier))
		return RS_CALLERS_UNSURE;
	if (seen->votes >= standard.votes << seen->changes &&
	    watched >= standard.watch << seen->changes && watched >= RS_MAX(before, after))
		return RS_CALLERS_SURE;
	return seen->changes ? RS_CALLERS_UNSURE : RS_CALLERS_TOO_NEW;
}

// Each caller stands, but frames that come and go may never have been there together. So they must
// have been seen live under these very callers. Past a large frame no sample can show that, and
// there it must do that each call leads to the function below it.
static bool is_borne_out(struct rs_callers *callers, struct rs_occasion occasion,
			 const struct rs_trail *trail, size_t join, struct rs_standard standard)
{
	bool is_past_large = join + 1 < trail->count &&
			     trail->sps[join + 1] >= trail->sps[join] + RS_LARGE_FRAME;
	uint32_t outer = NO_CALLERS;
	for (size_t i = trail->count - 1; i-- > join;) {
		outer = with_caller(outer, trail->words[i + 1]);
		if (trail->sps[i] > standard.dead_below)
			continue;
		uint32_t witnessed = find(callers, occasion, trail, i)->witnessed;
		if (witnessed == outer)
			continue;
		if (witnessed || !is_past_large)
			return false;
		// While a function runs in its own frame, those of an earlier call hang from it.
		if (standard.lacks_leaves || find(callers, occasion, trail, i + 1)->calls_leaf)
			return false;
		uint64_t function = rs_function_start(occasion.walker, trail->words[i] - (i > 0));
		if (!rs_may_have_called(occasion.walker, trail->words[i + 1], function))
			return false;
	}
	return true;
}

enum rs_verdict rs_callers_continue(struct rs_callers *callers, struct rs_occasion occasion,
				    struct rs_standard standard, struct rs_trail *trail)
{
	struct rs_trail longer = *trail;
	enum rs_verdict verdict = RS_CALLERS_SURE;
	for (;;) {
		const struct rs_sighting *seen = rs_callers_find(callers, occasion, &longer);
		enum rs_verdict step =
			seen ? judge(seen, occasion.time, standard) : RS_CALLERS_UNSURE;
		if (step == RS_CALLERS_UNSURE || longer.count == longer.capacity)
			return RS_CALLERS_UNSURE;
		if (step == RS_CALLERS_TOO_NEW && verdict == RS_CALLERS_SURE &&
		    !(standard.trusts_recursion && rs_trail_holds(trail, seen->caller_word)))
			verdict = RS_CALLERS_TOO_NEW;
		if (!seen->caller_word)
			break;
		longer.words[longer.count] = seen->caller_word;
		longer.sps[longer.count++] = seen->caller_sp;
	}
	if (!is_borne_out(callers, occasion, &longer, trail->count - 1, standard))
		return RS_CALLERS_UNSURE;
	if (verdict == RS_CALLERS_SURE)
		*trail = longer;
	return verdict;
}
