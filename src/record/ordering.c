#include "record/ordering.h"

#include "base/error.h"
#include "base/vec.h"

struct timed {
	uint64_t time;
	const struct perf_event_header *record;
};

static int by_time(const void *first, const void *second)
{
	const struct timed *a = first;
	const struct timed *b = second;
	return a->time != b->time ? RS_COMPARE(a->time, b->time) : RS_COMPARE(a->record, b->record);
}

struct rs_error *rs_visit_in_time_order(
	struct rs_buf *pending, const struct perf_event_attr *attr, uint64_t horizon,
	struct rs_error *(*visit)(void *context, const struct perf_event_header *record),
	void *context)
{
	RS_TRY(rs_buf_check(pending));
	RS_AUTO_BUF taken = *pending;
	*pending = (struct rs_buf){};
	RS_AUTO_VEC RS_VEC(struct timed) order = {};
	for (size_t at = 0; at < taken.size;) {
		struct timed timed = { .record = (const void *)(taken.bytes + at) };
		timed.time = rs_record_time(attr, timed.record);
		at += timed.record->size;
		if (timed.time > horizon)
			rs_buf_add(pending, timed.record, timed.record->size);
		else
			RS_TRY_ALLOC(rs_vec_push(&order, timed));
	}
	rs_vec_sort(&order, by_time);
	RS_VEC_EACH (timed, &order)
		RS_TRY(visit(context, timed->record));
	return nullptr;
}
