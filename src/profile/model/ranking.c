#include "profile/model/ranking.h"

#include "profile/model/tree.h"

struct sorting {
	const struct rs_intern *table;
	rs_key_order *order;
};

static int compare_ids(const void *first, const void *second, void *context)
{
	const struct sorting *sorting = context;
	return sorting->order(rs_intern_key(sorting->table, *(const uint32_t *)first),
			      rs_intern_key(sorting->table, *(const uint32_t *)second));
}

bool rs_ranking_sort(struct rs_ranking *ranking, rs_key_order *order)
{
	size_t count = rs_ranking_count(ranking);
	ranking->ids = rs_indexes_new(count);
	ranking->ranks = rs_indexes_new(count);
	if (!ranking->ids || !ranking->ranks)
		return false;
	for (uint32_t id = 0; id < count; id++)
		ranking->ids[id] = id;
	qsort_r(ranking->ids, count, sizeof(*ranking->ids), compare_ids,
		&(struct sorting){ &ranking->table, order });
	for (uint32_t rank = 0; rank < count; rank++)
		ranking->ranks[ranking->ids[rank]] = rank;
	return true;
}

void rs_ranking_free(struct rs_ranking *ranking)
{
	rs_intern_free(&ranking->table);
	free(RS_MOVE(ranking->ids));
	free(RS_MOVE(ranking->ranks));
}
