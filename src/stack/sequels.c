// A sequel misleads only if, within those moments, the thread has left the copy's last frames
// untouched and come back near them from another caller. A thread that does such things soon shows
// the same bytes under different callers, and loses its credit.
#include "stack/sequels.h"

#include "base/hash.h"

constexpr size_t JOINED_FRAMES = 4;
constexpr uint64_t LEAST_JOINED_BYTES = 256;
constexpr uint32_t LEAST_AGREED = 8;
constexpr uint32_t MAX_DOUBTS = 16;
// A doubt is forgiven after this many times the agreements that it called for.
constexpr uint32_t FORGIVENESS = 16;

// A hash of the copy's last whole frames, if the sequel has them byte for byte; else 0.
static uint64_t hash_of_join(const struct rs_cut *cut, const struct rs_trail *trail)
{
	const struct rs_memory *copy = cut->copy, *sequel = &cut->sequel;
	if (trail->count <= JOINED_FRAMES || cut->frame->exact)
		return 0;
	uint64_t end = trail->sps[trail->count - 1];
	uint64_t start = trail->sps[trail->count - 1 - JOINED_FRAMES] & ~UINT64_C(1);
	start = RS_MAX(RS_MIN(start, end - LEAST_JOINED_BYTES), RS_MAX(copy->start, sequel->start));
	if (start >= end || end - start < LEAST_JOINED_BYTES || end - copy->start > copy->size ||
	    end - sequel->start > sequel->size)
		return 0;
	const uint8_t *bytes = copy->bytes + (start - copy->start);
	if (memcmp(bytes, sequel->bytes + (start - sequel->start), end - start) != 0)
		return 0;
	return rs_hash_word(cut->occasion.thread + end) + rs_hash_bytes(bytes, end - start);
}

static bool contradicts(struct rs_sequels *sequels, uint64_t inner, uint32_t outer)
{
	struct rs_join *join = &sequels->joins[inner % RS_COUNT_OF(sequels->joins)];
	bool differs = join->inner == inner >> 32 && join->outer != outer;
	*join = (struct rs_join){ inner >> 32, outer };
	return differs;
}

// Whether the thread has earned trust. Each contradiction doubles what that takes.
static bool settle(struct rs_sequels *sequels, uint64_t thread, bool is_contradicted)
{
	struct rs_credit *credit = &sequels->credits[thread % RS_COUNT_OF(sequels->credits)];
	if (credit->thread != thread)
		*credit = (struct rs_credit){ thread };
	if (is_contradicted) {
		*credit = (struct rs_credit){ thread, 0, RS_MIN(credit->doubts + 1, MAX_DOUBTS) };
		return false;
	}
	uint32_t needed = LEAST_AGREED << credit->doubts;
	if (++credit->agreed > FORGIVENESS * needed)
		*credit =
			(struct rs_credit){ thread, needed, credit->doubts - (credit->doubts > 0) };
	return credit->agreed >= needed;
}

enum rs_sequel_verdict rs_sequels_continue(struct rs_sequels *sequels, const struct rs_cut *cut,
					   struct rs_trail *trail)
{
	uint64_t inner = cut->sequel.size ? hash_of_join(cut, trail) : 0;
	struct rs_frame frame = *cut->frame;
	struct rs_memory memory = cut->sequel;
	struct rs_trail longer = *trail;
	if (!inner ||
	    rs_walk(cut->occasion.walker, &frame, &memory, &longer) != RS_STEP_FIRST_FRAME)
		return RS_SEQUEL_USELESS;
	uint64_t outer = rs_hash_bytes(longer.words + trail->count,
				       (longer.count - trail->count) * sizeof(*longer.words));
	*trail = longer;
	return settle(sequels, cut->occasion.thread, contradicts(sequels, inner, outer))
		       ? RS_SEQUEL_SURE
		       : RS_SEQUEL_UNPROVEN;
}
