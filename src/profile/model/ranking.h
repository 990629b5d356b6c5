// Keys are met in an order that depends on how threads were scheduled. Numbering them again by
// their contents, once all are known, is what makes a profile the same on every run.
#pragma once

#include <ringside/profile.h>

#include "base/intern.h"

// A zeroed one is empty. Add keys with rs_intern_add(), which gives their ids.
struct rs_ranking {
	struct rs_intern table;
	uint32_t *ids;   // By rank.
	uint32_t *ranks; // By id.
};

typedef int rs_key_order(const void *first, const void *second);

// Call once, after the last key. False without memory.
RS_MUST_USE bool rs_ranking_sort(struct rs_ranking *ranking, rs_key_order *order);
void rs_ranking_free(struct rs_ranking *ranking);

static inline size_t rs_ranking_count(const struct rs_ranking *ranking)
{
	return ranking->table.keys.count;
}

static inline const void *rs_ranking_key(const struct rs_ranking *ranking, size_t rank)
{
	return rs_intern_key(&ranking->table, ranking->ids[rank]);
}

// RS_NONE stays.
static inline uint32_t rs_ranking_rank(const struct rs_ranking *ranking, uint32_t id)
{
	return id == RS_NONE ? RS_NONE : ranking->ranks[id];
}

// In a comparison function: returns unless `a` and `b` agree in `field`.
#define RS_ORDER_BY(field)                                                                         \
	do {                                                                                       \
		if (a->field != b->field)                                                          \
			return a->field < b->field ? -1 : 1;                                       \
	} while (0)
