// An entry is a record. A sample's has no chain, and the time since the previous sample. Varints
// follow it: the deepest known node of its stack, a count, and for each new node its address's
// number, or 0 and a new address.
#include "record/flight/segment.h"

#include <zstd.h>

#include "base/cursor.h"
#include "base/error.h"
#include "record/wall/channels.h"

enum { ZSTD_LEVEL = 3, MOST_WORDS = RS_RECORD_MAX / 8 };

static void note_time(struct rs_segment_builder *builder, uint64_t time)
{
	if (!builder->raw.size)
		builder->oldest_time = builder->newest_time = time;
	builder->oldest_time = RS_MIN(builder->oldest_time, time);
	builder->newest_time = RS_MAX(builder->newest_time, time);
}

// The ip nearly always repeats the word after the chain's first marker, and so cancels out.
static uint64_t expected_ip(const uint64_t *chain, uint32_t count)
{
	return count > 1 ? chain[1] : 0;
}

static bool add_node(struct rs_segment_builder *builder, uint64_t *node, uint64_t word)
{
	struct rs_map_entry *address = rs_map_insert(&builder->addresses, word);
	if (!address)
		return false;
	rs_buf_varint(&builder->raw, address->value);
	if (!address->value) {
		address->value = builder->addresses.count;
		rs_buf_u64(&builder->raw, word);
	}
	struct rs_map_entry *child = rs_map_insert(&builder->nodes, *node << 32 | address->value);
	if (child)
		*node = child->value = builder->nodes.count;
	return child;
}

static struct rs_error *add_chain(struct rs_segment_builder *builder, const uint64_t *chain,
				  uint32_t left)
{
	uint64_t node = 0;
	for (; left; left--) {
		const struct rs_map_entry *address =
			rs_map_find(&builder->addresses, chain[left - 1]);
		const struct rs_map_entry *child =
			address ? rs_map_find(&builder->nodes, node << 32 | address->value)
				: nullptr;
		if (!child)
			break;
		node = child->value;
	}
	rs_buf_varint(&builder->raw, node);
	rs_buf_varint(&builder->raw, left);
	while (left && !builder->raw.failed)
		if (!add_node(builder, &node, chain[--left]))
			builder->raw.failed = true;
	return rs_buf_check(&builder->raw);
}

struct rs_error *rs_segment_add_sample(struct rs_segment_builder *builder,
				       const struct rs_channel *channel,
				       const struct rs_sample *sample)
{
	struct rs_sample stub = *sample;
	stub.chain_count = 0;
	stub.ip ^= expected_ip(sample->chain, sample->chain_count);
	stub.time -= builder->previous_time;
	builder->previous_time = sample->time;
	note_time(builder, sample->time);

	uint64_t words[RS_RECORD_MAX / 8];
	size_t size = rs_sample_encode(&channel->stored, &stub, words, sizeof(words));
	if (!size)
		return rs_error_corrupt("a sample is too large to keep");
	rs_buf_add(&builder->raw, words, size);
	return add_chain(builder, sample->chain, sample->chain_count);
}

struct rs_error *rs_segment_add_other(struct rs_segment_builder *builder,
				      const struct rs_plan *plan,
				      const struct perf_event_header *record)
{
	note_time(builder, rs_record_time(plan->side_attr, record));
	rs_buf_add(&builder->raw, record, record->size);
	return rs_buf_check(&builder->raw);
}

size_t rs_segment_builder_bytes(const struct rs_segment_builder *builder)
{
	// Maps are about half full.
	return builder->raw.size +
	       (builder->nodes.count + builder->addresses.count) * 2 * sizeof(struct rs_map_entry);
}

struct rs_error *rs_segment_make(const struct rs_segment_builder *builder, struct rs_segment **ret)
{
	RS_TRY(rs_buf_check(&builder->raw)); // It would end in half an entry.
	size_t bound = ZSTD_compressBound(builder->raw.size);
	RS_AUTO_FREE char *packed = malloc(bound);
	RS_TRY_ALLOC(packed);
	size_t size =
		ZSTD_compress(packed, bound, builder->raw.bytes, builder->raw.size, ZSTD_LEVEL);
	// Given room for the bound, only an allocation can fail.
	struct rs_segment *segment = ZSTD_isError(size) ? nullptr : malloc(sizeof(*segment) + size);
	RS_TRY_ALLOC(segment);
	*segment = (struct rs_segment){ .references = 1,
					.oldest_time = builder->oldest_time,
					.newest_time = builder->newest_time,
					.raw_size = builder->raw.size,
					.size = size };
	memcpy(segment->bytes, packed, size);
	*ret = segment;
	return nullptr;
}

void rs_segment_builder_clear(struct rs_segment_builder *builder)
{
	builder->raw.size = builder->previous_time = 0;
	rs_map_clear(&builder->addresses);
	rs_map_clear(&builder->nodes);
}

void rs_segment_builder_free(struct rs_segment_builder *builder)
{
	rs_buf_free(&builder->raw);
	rs_map_free(&builder->addresses);
	rs_map_free(&builder->nodes);
}

void rs_segment_unref(struct rs_segment *segment)
{
	if (--segment->references == 0)
		free(segment);
}

struct node {
	uint64_t address;
	uint32_t parent, depth; // The outermost has no parent, and a depth of 1.
};

struct decoder {
	struct rs_cursor entries;
	RS_VEC(uint64_t) addresses;
	RS_VEC(struct node) nodes;
	uint64_t time;
	// The last stack, and its nodes. The outermost frame is at the end of both.
	uint64_t chain[MOST_WORDS];
	uint32_t path[MOST_WORDS], depth;
	uint64_t record[RS_RECORD_MAX / 8]; // Entries are not aligned.
};

static void decoder_free(struct decoder *decoder)
{
	if (!decoder)
		return;
	rs_vec_free(&decoder->addresses);
	rs_vec_free(&decoder->nodes);
	free(decoder);
}

RS_DEFINE_AUTO(decoder, decoder_free)

static uint32_t depth_of(const struct decoder *decoder, uint64_t node)
{
	return node && node <= decoder->nodes.count ? decoder->nodes.items[node - 1].depth : 0;
}

static struct rs_error *read_nodes(struct decoder *decoder, uint64_t *leaf)
{
	*leaf = rs_cursor_varint(&decoder->entries);
	for (uint64_t left = rs_cursor_varint(&decoder->entries); left; left--) {
		uint64_t address = rs_cursor_varint(&decoder->entries);
		if (!address) {
			RS_TRY_ALLOC(
				rs_vec_push(&decoder->addresses, rs_cursor_u64(&decoder->entries)));
			address = decoder->addresses.count;
		}
		uint32_t depth = depth_of(decoder, *leaf) + 1;
		if (!address || address > decoder->addresses.count || depth > MOST_WORDS)
			return rs_error_corrupt("the history is damaged");
		struct node node = { decoder->addresses.items[address - 1], *leaf, depth };
		RS_TRY_ALLOC(rs_vec_push(&decoder->nodes, node));
		*leaf = decoder->nodes.count;
	}
	return nullptr;
}

// Rewrites only the frames in which the stack differs from the last.
static void restore_chain(struct decoder *decoder, uint64_t leaf, struct rs_sample *sample)
{
	uint32_t count = depth_of(decoder, leaf);
	for (uint32_t depth = count, node = leaf; depth; depth--) {
		size_t at = MOST_WORDS - depth;
		if (depth <= decoder->depth && decoder->path[at] == node)
			break;
		decoder->path[at] = node;
		decoder->chain[at] = decoder->nodes.items[node - 1].address;
		node = decoder->nodes.items[node - 1].parent;
	}
	sample->chain = decoder->chain + MOST_WORDS - count;
	sample->chain_count = decoder->depth = count;
	sample->ip ^= expected_ip(sample->chain, count);
}

static const struct perf_event_header *read_record(struct decoder *decoder)
{
	struct perf_event_header *record = (struct perf_event_header *)decoder->record;
	rs_cursor_read(&decoder->entries, record, sizeof(*record));
	rs_cursor_read(&decoder->entries, record + 1, (uint16_t)(record->size - sizeof(*record)));
	return record;
}

struct rs_error *rs_segment_read(const struct rs_segment *segment, const struct rs_plan *plan,
				 uint64_t since, uint64_t until,
				 const struct rs_segment_visitor *visitor)
{
	RS_AUTO_FREE char *raw = malloc(segment->raw_size);
	RS_TRY_ALLOC(raw && ZSTD_decompress(raw, segment->raw_size, segment->bytes,
					    segment->size) == segment->raw_size);
	RS_AUTO(decoder) *decoder = calloc(1, sizeof(*decoder));
	RS_TRY_ALLOC(decoder);
	decoder->entries = rs_cursor_over(raw, segment->raw_size);
	while (decoder->entries.left) {
		const struct perf_event_header *record = read_record(decoder);
		if (record->type != PERF_RECORD_SAMPLE) {
			uint64_t time = rs_record_time(plan->side_attr, record);
			if (time >= since && time <= until)
				RS_TRY(visitor->other(visitor->context, record));
			continue;
		}
		const struct rs_channel *channel = rs_plan_channel(plan, record);
		struct rs_sample sample;
		uint64_t leaf;
		if (!rs_sample_decode(&channel->stored, record, &sample))
			return rs_error_corrupt("a kept sample lacks some of its fields");
		RS_TRY(read_nodes(decoder, &leaf));
		sample.time = decoder->time += sample.time;
		if (channel->is_wait ? !rs_wait_clip(&sample, since, until)
				     : sample.time < since || sample.time > until)
			continue;
		restore_chain(decoder, leaf, &sample);
		RS_TRY(visitor->sample(visitor->context, channel, &sample));
	}
	return nullptr;
}
