#include "record/flight/store.h"

#include "base/error.h"
#include "base/thread.h"

// Larger segments compress better; smaller ones are dropped in finer steps.
enum { LARGEST_BUILDER = 2 * RS_MIB, BUILDERS_SHARE = 8 };
enum { BYTES_PER_VISITOR = RS_MIB };

struct store;

struct store_feed {
	struct rs_feed feed;
	struct store *store;
	pthread_mutex_t lock; // Guards the rest. No thread holds two of these.
	struct rs_segment_builder builder;
	struct rs_segment *oldest, *newest;
};

struct store {
	struct rs_sink sink;
	const struct rs_plan *plan;
	uint64_t max_bytes;
	RS_VEC(struct store_feed *) feeds; // It never moves, since lanes start one by one.
	atomic_size_t feed_count;
	_Atomic uint64_t bytes;
	pthread_mutex_t dropping; // Taken before a feed's lock.
	uint64_t dropped_until;
};

typedef RS_VEC(struct rs_segment *) segment_list;

static struct rs_error *close_segment(struct store_feed *feed)
{
	struct rs_segment *segment;
	RS_TRY(rs_segment_make(&feed->builder, &segment));
	rs_segment_builder_clear(&feed->builder);
	*(feed->oldest ? &feed->newest->newer : &feed->oldest) = segment;
	feed->newest = segment;
	feed->store->bytes += segment->size;
	return nullptr;
}

// Returns the segment's newest time.
static uint64_t drop_oldest(struct store_feed *feed)
{
	struct rs_segment *segment = feed->oldest;
	uint64_t time = segment->newest_time;
	feed->oldest = segment->newer;
	feed->store->bytes -= segment->size;
	rs_segment_unref(segment);
	return time;
}

static struct store_feed *feed_with_oldest(struct store *store)
{
	struct store_feed *found = nullptr;
	uint64_t oldest = UINT64_MAX;
	for (size_t i = 0; i < store->feed_count; i++) {
		struct store_feed *feed = store->feeds.items[i];
		RS_LOCKED(&feed->lock);
		if (feed->oldest && feed->oldest->newest_time <= oldest) {
			oldest = feed->oldest->newest_time;
			found = feed;
		}
	}
	return found;
}

static void drop_for_room(struct store *store, struct store_feed *feed)
{
	RS_LOCKED(&feed->lock);
	uint64_t time = drop_oldest(feed);
	store->dropped_until = RS_MAX(store->dropped_until, time);
}

// A builder's buffers may be twice what it holds.
static void make_room(struct store *store)
{
	uint64_t limit = store->max_bytes - store->max_bytes / BUILDERS_SHARE * 2;
	if (store->bytes <= limit)
		return;
	RS_LOCKED(&store->dropping);
	for (struct store_feed *feed; store->bytes > limit && (feed = feed_with_oldest(store));)
		drop_for_room(store, feed);
}

static struct rs_error *close_if_full(struct store_feed *feed)
{
	struct store *store = feed->store;
	uint64_t limit = store->max_bytes / BUILDERS_SHARE / store->feed_count;
	if (rs_segment_builder_bytes(&feed->builder) < RS_MIN(limit, LARGEST_BUILDER))
		return nullptr;
	return close_segment(feed);
}

static struct rs_error *add_sample(struct rs_feed *given, const struct rs_channel *channel,
				   const struct rs_sample *sample)
{
	struct store_feed *feed = (struct store_feed *)given;
	RS_LOCKED(&feed->lock);
	RS_TRY(rs_segment_add_sample(&feed->builder, channel, sample));
	return close_if_full(feed);
}

static struct rs_error *add_record(struct store_feed *feed, const struct perf_event_header *record)
{
	const struct rs_plan *plan = feed->store->plan;
	if (rs_processes_wants(record->type))
		return nullptr;
	if (record->type == PERF_RECORD_SAMPLE) {
		const struct rs_channel *channel = rs_plan_channel(plan, record);
		struct rs_sample sample;
		if (!rs_sample_decode(&channel->stored, record, &sample))
			return rs_error_corrupt("a sample to keep lacks some of its fields");
		return add_sample(&feed->feed, channel, &sample);
	}
	RS_LOCKED(&feed->lock);
	RS_TRY(rs_segment_add_other(&feed->builder, plan, record));
	return close_if_full(feed);
}

static struct rs_error *add(struct rs_feed *feed, const void *records, size_t size)
{
	const void *end = (const char *)records + size;
	for (const struct perf_event_header *record = records; (const void *)record < end;
	     record = rs_record_after(record))
		RS_TRY(add_record((struct store_feed *)feed, record));
	return nullptr;
}

static struct rs_error *flush(struct rs_feed *feed)
{
	make_room(((struct store_feed *)feed)->store);
	return nullptr;
}

static struct rs_error *start(struct rs_sink *sink, const struct rs_plan *plan,
			      const struct rs_ring_set *rings)
{
	struct store *store = (struct store *)sink;
	store->plan = plan;
	// At most a lane for each index, the tracker, and waits.
	RS_TRY_ALLOC(rs_vec_reserve(&store->feeds, rs_ring_set_count(rings) + 2));
	return nullptr;
}

static struct rs_error *open_feed(struct rs_sink *sink, struct rs_processes *, struct rs_feed **ret)
{
	struct store *store = (struct store *)sink;
	struct store_feed *feed = malloc(sizeof(*feed));
	RS_TRY_ALLOC(feed);
	*feed = (struct store_feed){
		.feed = { .add = add, .add_sample = add_sample, .flush = flush },
		.store = store,
		.lock = PTHREAD_MUTEX_INITIALIZER,
	};
	store->feeds.items[store->feeds.count++] = feed;
	store->feed_count++;
	*ret = &feed->feed;
	return nullptr;
}

static uint64_t size(const struct rs_sink *sink)
{
	return ((const struct store *)sink)->bytes;
}

static void free_store(struct rs_sink *sink)
{
	struct store *store = (struct store *)sink;
	RS_VEC_EACH (feed, &store->feeds) {
		while ((*feed)->oldest)
			drop_oldest(*feed);
		rs_segment_builder_free(&(*feed)->builder);
		free(*feed);
	}
	rs_vec_free(&store->feeds);
	free(store);
}

struct rs_error *rs_store_open(uint64_t max_bytes, struct rs_sink **ret)
{
	struct store *store = malloc(sizeof(*store));
	RS_TRY_ALLOC(store);
	*store = (struct store){
		.sink = { .start = start,
			  .open_feed = open_feed,
			  .size = size,
			  .free = free_store },
		.max_bytes = max_bytes,
		.dropping = PTHREAD_MUTEX_INITIALIZER,
	};
	*ret = &store->sink;
	return nullptr;
}

static struct rs_error *forget_in_feed(struct store_feed *feed, uint64_t before)
{
	RS_LOCKED(&feed->lock);
	if (feed->builder.raw.size && feed->builder.oldest_time < before)
		RS_TRY(close_segment(feed));
	while (feed->oldest && feed->oldest->newest_time < before)
		drop_oldest(feed);
	return nullptr;
}

struct rs_error *rs_store_forget(struct rs_sink *sink, uint64_t before)
{
	struct store *store = (struct store *)sink;
	RS_LOCKED(&store->dropping);
	RS_VEC_EACH (feed, &store->feeds)
		RS_TRY(forget_in_feed(*feed, before));
	return nullptr;
}

uint64_t rs_store_dropped_until(struct rs_sink *sink)
{
	struct store *store = (struct store *)sink;
	RS_LOCKED(&store->dropping);
	return store->dropped_until;
}

static struct rs_error *hold_feed(struct store_feed *feed, uint64_t since, segment_list *held)
{
	RS_LOCKED(&feed->lock);
	for (struct rs_segment *segment = feed->oldest; segment; segment = segment->newer) {
		if (segment->newest_time < since)
			continue;
		RS_TRY_ALLOC(rs_vec_push(held, segment));
		segment->references++;
	}
	if (!feed->builder.raw.size)
		return nullptr;
	RS_TRY_ALLOC(rs_vec_reserve(held, 1));
	RS_TRY(rs_segment_make(&feed->builder, &held->items[held->count]));
	held->count++;
	return nullptr;
}

static struct rs_error *hold(struct store *store, uint64_t since, segment_list *held,
			     uint64_t *dropped_until)
{
	RS_LOCKED(&store->dropping);
	*dropped_until = store->dropped_until;
	RS_VEC_EACH (feed, &store->feeds)
		RS_TRY(hold_feed(*feed, since, held));
	return nullptr;
}

static void let_go(segment_list *held)
{
	RS_VEC_EACH (segment, held)
		rs_segment_unref(*segment);
	rs_vec_free(held);
}

struct reading {
	const struct rs_plan *plan;
	const segment_list *segments;
	uint64_t since, until;
	const struct rs_segment_visitor *visitors;
	atomic_size_t next;
};

static struct rs_error *read_segments(void *context, size_t visitor)
{
	struct reading *reading = context;
	for (size_t at; (at = reading->next++) < reading->segments->count;)
		RS_TRY(rs_segment_read(reading->segments->items[at], reading->plan, reading->since,
				       reading->until, &reading->visitors[visitor]));
	return nullptr;
}

struct rs_error *rs_store_read(struct rs_sink *sink, uint64_t since, uint64_t until,
			       const struct rs_segment_visitor *visitors, size_t visitor_count,
			       uint64_t *dropped_until)
{
	struct store *store = (struct store *)sink;
	[[gnu::cleanup(let_go)]] segment_list held = {};
	RS_TRY(hold(store, since, &held, dropped_until));
	// Lanes drop at different times, and a window with one lane's samples alone would mislead.
	struct reading reading = { store->plan, &held, RS_MAX(since, *dropped_until), until,
				   visitors };
	size_t bytes = 0;
	RS_VEC_EACH (segment, &held)
		bytes += (*segment)->raw_size;
	size_t width = RS_MIN(visitor_count, bytes / BYTES_PER_VISITOR + 1);
	return rs_parallel_for(width, (unsigned)width, read_segments, &reading);
}
