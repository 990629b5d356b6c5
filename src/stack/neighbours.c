#include "stack/neighbours.h"

constexpr int JOINED_FRAMES = 32;
// Generous, since a thread that waits for a CPU does not move.
constexpr uint64_t MAX_GAP = RS_NS_PER_S;
constexpr uint64_t DOUBT_LASTS = RS_NS_PER_S;

void rs_neighbours_free(struct rs_neighbours *neighbours)
{
	for (size_t i = 0; i < RS_NEIGHBOUR_SLOTS; i++)
		rs_vec_free(&neighbours->slots[i].frames);
}

static struct rs_neighbour *slot_of(struct rs_neighbours *neighbours, struct rs_occasion occasion)
{
	return &neighbours->slots[occasion.thread % RS_NEIGHBOUR_SLOTS];
}

// Puts the trail in place of all but the neighbour's `kept` outermost frames.
static void replace(struct rs_neighbour *neighbour, size_t kept, struct rs_occasion occasion,
		    const struct rs_trail *trail)
{
	neighbour->thread = occasion.thread;
	neighbour->time = occasion.time;
	neighbour->frames.count = kept;
	if (!rs_vec_reserve(&neighbour->frames, trail->count))
		return;
	for (size_t i = trail->count; i-- > 0;)
		neighbour->frames.items[neighbour->frames.count++] =
			(struct rs_neighbour_frame){ trail->words[i], trail->sps[i] };
}

// How many frames lie outside the trail's last in the neighbour, if they share that and the next
// few; else 0.
static size_t find_join(const struct rs_neighbour *neighbour, const struct rs_trail *trail)
{
	const struct rs_neighbour_frame *frames = neighbour->frames.items;
	size_t last = trail->count - 1, outside = 0;
	while (outside < neighbour->frames.count && frames[outside].sp != trail->sps[last])
		outside++;
	if (trail->count < JOINED_FRAMES || outside + JOINED_FRAMES > neighbour->frames.count)
		return 0;
	for (size_t i = 0; i < JOINED_FRAMES; i++)
		if (frames[outside + i].word != trail->words[last - i] ||
		    frames[outside + i].sp != trail->sps[last - i])
			return 0;
	return outside;
}

// Whether, below a caller that differs, the trail has nearly all its neighbour's frames again.
static bool repeats(const struct rs_neighbour *neighbour, const struct rs_trail *trail)
{
	size_t differing = 0, same_below = 0;
	for (size_t i = 0; i < RS_MIN(neighbour->frames.count, trail->count); i++) {
		const struct rs_neighbour_frame *frame = &neighbour->frames.items[i];
		size_t at = trail->count - 1 - i;
		if (frame->word != trail->words[at] || frame->sp != trail->sps[at])
			differing++;
		else
			same_below += differing > 0;
	}
	return same_below >= JOINED_FRAMES && same_below >= 8 * differing;
}

void rs_neighbours_note(struct rs_neighbours *neighbours, struct rs_occasion occasion,
			const struct rs_trail *trail)
{
	struct rs_neighbour *neighbour = slot_of(neighbours, occasion);
	if (neighbour->thread == occasion.thread && repeats(neighbour, trail))
		rs_neighbours_doubt(neighbours, occasion);
	replace(neighbour, 0, occasion, trail);
}

void rs_neighbours_keep(struct rs_neighbours *neighbours, struct rs_occasion occasion,
			const struct rs_trail *trail)
{
	replace(slot_of(neighbours, occasion), 0, occasion, trail);
}

bool rs_neighbours_extend(struct rs_neighbours *neighbours, struct rs_occasion occasion,
			  struct rs_trail *trail)
{
	struct rs_neighbour *neighbour = slot_of(neighbours, occasion);
	// Samples from different CPUs come a little out of order.
	uint64_t gap =
		RS_MAX(occasion.time, neighbour->time) - RS_MIN(occasion.time, neighbour->time);
	if (neighbour->thread != occasion.thread || gap > MAX_GAP ||
	    occasion.time < neighbour->doubted_until)
		return false;
	size_t outside = find_join(neighbour, trail);
	if (!outside || trail->count + outside > trail->capacity)
		return false;
	replace(neighbour, outside, occasion, trail);
	const struct rs_neighbour_frame *frames = neighbour->frames.items;
	size_t entry = 0;
	while (entry < outside && !rs_trail_holds(trail, frames[entry].word))
		entry++;
	for (size_t i = outside; i-- > entry;) {
		trail->words[trail->count] = frames[i].word;
		trail->sps[trail->count++] = frames[i].sp;
	}
	return entry < outside;
}

bool rs_neighbours_agree(struct rs_neighbours *neighbours, struct rs_occasion occasion,
			 const struct rs_trail *trail)
{
	const struct rs_neighbour *neighbour = slot_of(neighbours, occasion);
	if (neighbour->frames.count != trail->count)
		return false;
	for (size_t i = 0; i < trail->count; i++)
		if (neighbour->frames.items[i].word != trail->words[trail->count - 1 - i])
			return false;
	return true;
}

void rs_neighbours_doubt(struct rs_neighbours *neighbours, struct rs_occasion occasion)
{
	slot_of(neighbours, occasion)->doubted_until = occasion.time + DOUBT_LASTS;
}
