// A sequel misleads if, within those moments, the thread has left the copy's last frames and put
// other callers over them. Its bytes cannot show that. But the next sample, much later, shows how
// often this thread's joins end or change callers, and only one whose joins last is trusted.
#include "stack/sequels.h"

#include "base/hash.h"

constexpr size_t JOINED_FRAMES = 4;
constexpr uint64_t LEAST_JOINED_BYTES = 256;
// A join that lasts scores 1. Other callers cost so much that a thread
// with them in 1% of its samples stays untrusted.
constexpr int LEAST_SCORE = 12;
constexpr int COST_OF_AN_END = 5;
constexpr int COST_OF_OTHER_CALLERS = 100;
// A loop in step with the timer can seem to stay deep for a while.
constexpr int MOST_LOST_BY_ENDS = 64;
constexpr int SCORE_RANGE = 600;
// And nothing is trusted for this many samples after them.
constexpr int PAUSE = 4;

// Whether the sequel has the copy's last whole frames, byte for byte.
static bool joins(const struct rs_cut *cut, const struct rs_trail *trail)
{
	const struct rs_memory *copy = cut->copy, *sequel = &cut->after->sequel;
	if (!sequel->size || trail->count <= JOINED_FRAMES || cut->frame->exact)
		return false;
	uint64_t end = trail->sps[trail->count - 1];
	uint64_t start = trail->sps[trail->count - 1 - JOINED_FRAMES] & ~UINT64_C(1);
	start = RS_MAX(RS_MIN(start, end - LEAST_JOINED_BYTES), RS_MAX(copy->start, sequel->start));
	return start < end && end - start >= LEAST_JOINED_BYTES &&
	       end - copy->start <= copy->size && end - sequel->start <= sequel->size &&
	       memcmp(copy->bytes + (start - copy->start), sequel->bytes + (start - sequel->start),
		      end - start) == 0;
}

static uint64_t hash_frames(const struct rs_trail *trail, size_t from, size_t to)
{
	return rs_hash_bytes(trail->words + from, (to - from) * sizeof(*trail->words));
}

// Holds the latest join against the sample that came next.
static void settle(struct rs_credit *credit, const struct rs_trail *trail, bool is_whole)
{
	uint64_t sp = credit->join_sp;
	credit->join_sp = 0;
	size_t end = 0;
	while (end < trail->count && trail->sps[end++] != sp)
		continue;
	if (trail->sps[end - 1] != sp || end < JOINED_FRAMES ||
	    hash_frames(trail, end - JOINED_FRAMES, end) != credit->inner) {
		if (credit->score > -MOST_LOST_BY_ENDS)
			credit->score -= COST_OF_AN_END;
	} else if (!is_whole) {
		return;
	} else if (hash_frames(trail, end, trail->count) != credit->outer) {
		credit->score = RS_MAX(credit->score - COST_OF_OTHER_CALLERS, -SCORE_RANGE);
		credit->pause = PAUSE;
	} else {
		credit->score = RS_MIN(credit->score + 1, SCORE_RANGE);
		credit->pause -= credit->pause > 0;
	}
}

static struct rs_credit *slot_of(struct rs_sequels *sequels, uint64_t thread)
{
	return &sequels->credits[thread % RS_COUNT_OF(sequels->credits)];
}

bool rs_sequels_trust(struct rs_sequels *sequels, uint64_t thread)
{
	const struct rs_credit *credit = slot_of(sequels, thread);
	return credit->thread == thread && credit->score >= LEAST_SCORE;
}

void rs_sequels_check(struct rs_sequels *sequels, uint64_t thread, const struct rs_trail *trail)
{
	struct rs_credit *credit = slot_of(sequels, thread);
	if (credit->join_sp && credit->thread == thread)
		settle(credit, trail, true);
}

enum rs_sequel_verdict rs_sequels_continue(struct rs_sequels *sequels, const struct rs_cut *cut,
					   struct rs_trail *trail)
{
	struct rs_credit *credit = slot_of(sequels, cut->occasion.thread);
	if (credit->thread != cut->occasion.thread)
		*credit = (struct rs_credit){ cut->occasion.thread };
	struct rs_frame frame = *cut->frame;
	struct rs_memory memory = cut->after->sequel;
	struct rs_trail longer = *trail;
	bool is_whole = joins(cut, trail) && rs_walk(cut->occasion.walker, &frame, &memory,
						     &longer) == RS_STEP_FIRST_FRAME;
	if (credit->join_sp)
		settle(credit, is_whole ? &longer : trail, is_whole);
	if (!is_whole)
		return RS_SEQUEL_USELESS;
	credit->join_sp = trail->sps[trail->count - 1];
	credit->inner = hash_frames(trail, trail->count - JOINED_FRAMES, trail->count);
	credit->outer = hash_frames(&longer, trail->count, longer.count);
	*trail = longer;
	return credit->score >= LEAST_SCORE && !credit->pause ? RS_SEQUEL_SURE : RS_SEQUEL_UNPROVEN;
}
