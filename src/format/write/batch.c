// One thread's records on their way to the file: gathered, compressed, and written in one piece.
#include <zstd.h>
#include <zstd_errors.h>

#include "base/error.h"
#include "format/fields.h"
#include "format/write/state.h"

constexpr uint64_t FULL = 256 * RS_KIB;
constexpr uint64_t WORTH_ITS_OWN_WRITE = 32 * RS_KIB;
// A few recursions this deep can be most of a file, and they shrink some fifty times.
constexpr int DEEP_CHAIN = 1200;
constexpr size_t FRAME_ROOM = UINT16_MAX - sizeof(struct perf_event_header);

struct rs_writer_batch {
	struct rs_writer *writer;
	struct rs_buf plain, packed;
	struct rs_buf deep; // Samples to compress, in a file that is otherwise plain.
	ZSTD_CCtx *zstd;
	size_t frame_input; // About how much is expected to fit in one frame.
};

struct rs_error *rs_writer_batch_open(struct rs_writer *writer, struct rs_writer_batch **ret)
{
	RS_AUTO(rs_writer_batch) *batch = calloc(1, sizeof(*batch));
	RS_TRY_ALLOC(batch);
	batch->writer = writer;
	batch->frame_input = RS_FRAME_INPUT_MAX;
	*ret = RS_MOVE(batch);
	return nullptr;
}

void rs_writer_batch_close(struct rs_writer_batch *batch)
{
	if (!batch)
		return;
	rs_buf_free(&batch->plain);
	rs_buf_free(&batch->deep);
	rs_buf_free(&batch->packed);
	ZSTD_freeCCtx(batch->zstd);
	free(batch);
}

// The size of the leading records that fit in `limit`, or else of the first.
static size_t leading_records(const char *records, size_t size, size_t limit)
{
	if (size <= limit)
		return size;
	size_t taken = 0;
	for (;;) {
		size_t next = ((const struct perf_event_header *)(records + taken))->size;
		if (!next || taken + next > limit)
			return taken ? taken : next ? next : size;
		taken += next;
	}
}

// Packs leading records as one whole frame in one record: the only form in which perf accepts
// frames from several threads. Sets *taken to 0 if it should be tried again, with less.
static struct rs_error *pack_frame(struct rs_writer_batch *batch, const char *records, size_t size,
				   size_t *taken)
{
	struct perf_event_header header = { .type = RS_RECORD_COMPRESSED };
	char *room = rs_buf_room(&batch->packed, UINT16_MAX);
	RS_TRY_ALLOC(room);
	*taken = leading_records(records, size, batch->frame_input);
	size_t packed = ZSTD_compressCCtx(batch->zstd, room + sizeof(header), FRAME_ROOM, records,
					  *taken, rs_writer_level(batch->writer));
	if (!ZSTD_isError(packed)) {
		header.size = sizeof(header) + packed;
		memcpy(room, &header, sizeof(header));
		batch->packed.size += header.size;
		if (packed < FRAME_ROOM / 3 && *taken > batch->frame_input / 2)
			batch->frame_input = RS_MIN(batch->frame_input * 2, RS_FRAME_INPUT_MAX);
	} else if (ZSTD_getErrorCode(packed) != ZSTD_error_dstSize_tooSmall) {
		return rs_error_new(RS_ERROR_SYSTEM, "cannot compress: %s",
				    ZSTD_getErrorName(packed));
	} else if (*taken > RS_RECORD_MAX) {
		batch->frame_input /= 2;
		*taken = 0;
	} else {
		rs_buf_add(&batch->packed, records, *taken); // They do not compress.
	}
	return nullptr;
}

static struct rs_error *write_packed(struct rs_writer_batch *batch, const char *records,
				     size_t size)
{
	if (!batch->zstd) {
		RS_TRY(rs_announce_compression(batch->writer));
		RS_TRY_ALLOC(batch->zstd = ZSTD_createCCtx());
	}
	for (size_t done = 0, taken = 0; done < size;) {
		RS_TRY(pack_frame(batch, records + done, size - done, &taken));
		done += taken;
		if (done < size && batch->packed.size < FULL)
			continue;
		size_t packed = batch->packed.size;
		batch->packed.size = 0;
		RS_TRY(rs_buf_check(&batch->packed));
		RS_TRY(rs_writer_append(batch->writer, batch->packed.bytes, packed));
	}
	return nullptr;
}

static struct rs_error *write_records(struct rs_writer_batch *batch, const char *records,
				      size_t size, bool packs)
{
	return packs ? write_packed(batch, records, size)
		     : rs_writer_append(batch->writer, records, size);
}

static void replace_late_ids(struct rs_writer *writer, char *records, size_t size)
{
	pthread_rwlock_rdlock(&writer->lock);
	for (char *at = records; at < records + size;) {
		const struct perf_event_header *record = (const void *)at;
		if (!record->size)
			break;
		size_t offset = rs_id_offset(&writer->events->any.attr, record->type, record->size);
		uint64_t *id = (uint64_t *)(at + offset);
		struct rs_map_entry *alias = offset ? rs_map_find(&writer->aliases, *id) : nullptr;
		if (alias)
			*id = alias->value;
		at += record->size;
	}
	pthread_rwlock_unlock(&writer->lock);
}

static struct rs_error *flush(struct rs_writer_batch *batch, struct rs_buf *records, bool packs)
{
	size_t size = records->size;
	records->size = 0;
	RS_TRY(rs_buf_check(records));
	if (!size)
		return nullptr;
	if (batch->writer->has_aliases)
		replace_late_ids(batch->writer, records->bytes, size);
	return write_records(batch, records->bytes, size, packs);
}

struct rs_error *rs_writer_batch_flush(struct rs_writer_batch *batch)
{
	RS_TRY(flush(batch, &batch->plain, batch->writer->zstd_level));
	return flush(batch, &batch->deep, true);
}

static struct rs_error *flush_if_full(struct rs_writer_batch *batch)
{
	bool is_full = RS_MAX(batch->plain.size, batch->deep.size) >= FULL - RS_RECORD_MAX ||
		       batch->plain.failed;
	return is_full ? rs_writer_batch_flush(batch) : nullptr;
}

struct rs_error *rs_writer_batch_add(struct rs_writer_batch *batch, const void *records,
				     size_t size)
{
	bool packs = batch->writer->zstd_level;
	if (size >= (packs ? FULL : WORTH_ITS_OWN_WRITE) && !batch->writer->has_aliases) {
		RS_TRY(rs_writer_batch_flush(batch));
		return write_records(batch, records, size, packs);
	}
	rs_buf_add(&batch->plain, records, size);
	return flush_if_full(batch);
}

// Keeps as many of the innermost frames as fit, the last of them replaced by a mark.
static size_t encode_cut(const struct perf_event_attr *attr, struct rs_sample sample, char *room)
{
	uint32_t count = sample.chain_count;
	sample.chain_count = 0;
	size_t rest = rs_sample_encode(attr, &sample, room, RS_RECORD_MAX);
	sample.chain_count = RS_MIN(count, (RS_LARGEST_RECORD - rest) / 8);
	size_t size = rest ? rs_sample_encode(attr, &sample, room, RS_RECORD_MAX) : 0;
	if (size && rs_sample_decode(attr, (const void *)room, &sample) && sample.chain_count)
		((uint64_t *)sample.chain)[sample.chain_count - 1] = RS_FRAME_TRUNCATED;
	return size;
}

static struct rs_error *commit(struct rs_writer_batch *batch, struct rs_buf *into, size_t size)
{
	if (!size)
		return rs_error_invalid(
			"a record is larger than the 64 KiB that the format allows");
	into->size += size;
	return flush_if_full(batch);
}

struct rs_error *rs_writer_batch_sample(struct rs_writer_batch *batch,
					const struct perf_event_attr *attr,
					const struct rs_sample *sample)
{
	bool is_deep = sample->chain_count > DEEP_CHAIN && !batch->writer->zstd_level;
	struct rs_buf *into = is_deep ? &batch->deep : &batch->plain;
	char *room = rs_buf_room(into, RS_RECORD_MAX);
	RS_TRY_ALLOC(room);
	size_t size = rs_sample_encode(attr, sample, room, RS_RECORD_MAX);
	return commit(batch, into, size ? size : encode_cut(attr, *sample, room));
}

struct rs_error *rs_writer_batch_record(struct rs_writer_batch *batch,
					const struct perf_event_attr *attr,
					const struct rs_record *record)
{
	char *room = rs_buf_room(&batch->plain, RS_RECORD_MAX);
	RS_TRY_ALLOC(room);
	return commit(batch, &batch->plain, rs_record_encode(attr, record, room, RS_RECORD_MAX));
}
