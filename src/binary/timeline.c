#include "binary/timeline.h"

#include <string.h>

#include "base/error.h"

bool rs_timeline_add(struct rs_timeline *timeline, struct rs_symbol symbol, uint64_t since)
{
	return rs_vec_push(&timeline->tenants, (struct rs_tenant){ symbol.name, since }) &&
	       rs_ranges_add(&timeline->ranges, symbol.start, symbol.end,
			     timeline->tenants.count - 1);
}

static struct rs_symbol symbol_of(const struct rs_timeline *timeline, const struct rs_range *range)
{
	return (struct rs_symbol){ timeline->tenants.items[range->value].name, range->start,
				   range->end };
}

// The latest before `time` is best. A runtime may list code only after it ran, so failing that,
// the first one afterwards is.
static bool is_better(const struct rs_timeline *timeline, const struct rs_range *a,
		      const struct rs_range *b, uint64_t time)
{
	uint64_t a_since = timeline->tenants.items[a->value].since;
	uint64_t b_since = timeline->tenants.items[b->value].since;
	if (a_since == b_since)
		return a->value > b->value;
	return a_since <= time && b_since <= time ? a_since > b_since : a_since < b_since;
}

bool rs_timeline_at(const struct rs_timeline *timeline, uint64_t address, uint64_t time,
		    bool monotonic, struct rs_symbol *ret)
{
	bool comparable = timeline->clock == RS_CLOCK_OF_SAMPLES ||
			  (timeline->clock == RS_CLOCK_MONOTONIC && monotonic);
	const struct rs_range *best = rs_ranges_find(&timeline->ranges, address);
	if (!best)
		return false;
	const char *name = symbol_of(timeline, best).name;
	for (const struct rs_range *other = best; (other = rs_ranges_next(other, address));) {
		const char *rival = symbol_of(timeline, other).name;
		if (!comparable && (!name || !rival || strcmp(name, rival) != 0))
			return false;
		if (is_better(timeline, other, best, time))
			best = other;
	}
	*ret = symbol_of(timeline, best);
	return true;
}

struct rs_error *rs_timeline_select(const struct rs_timeline *timeline, const struct rs_hit *hits,
				    size_t count, struct rs_timeline *into)
{
	RS_AUTO_FREE const struct rs_range **chosen =
		calloc(timeline->tenants.count + 1, sizeof(*chosen));
	RS_TRY_ALLOC(chosen);
	for (const struct rs_hit *hit = hits; hit < hits + count; hit++)
		for (const struct rs_range *range = rs_ranges_find(&timeline->ranges, hit->address);
		     range; range = rs_ranges_next(range, hit->address))
			chosen[range->value] = range;
	into->clock = timeline->clock;
	for (size_t i = 0; i < timeline->tenants.count; i++)
		if (chosen[i])
			RS_TRY_ALLOC(rs_timeline_add(into, symbol_of(timeline, chosen[i]),
						     timeline->tenants.items[i].since));
	return nullptr;
}

void rs_timeline_free(struct rs_timeline *timeline)
{
	rs_vec_free(&timeline->ranges);
	rs_vec_free(&timeline->tenants);
}
