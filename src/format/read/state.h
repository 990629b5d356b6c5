// What the parts of the reader share.
#pragma once

#include <ringside/reader.h>

#include "base/thread.h"
#include "format/read/deferred.h"
#include "format/read/stream.h"
#include "format/trace/data.h"

struct rs_blob {
	const void *bytes;
	size_t size;
};

// Where one pass over the records stands. Rewinding empties it.
struct rs_pass {
	uint64_t newest_time, newest_at_marker, settled_time;
	uint64_t lost, lost_as_totals, lost_by_hardware;
	uint64_t promised_time; // What callers were told: settled, but for samples that wait.
	bool is_unfinished;
	struct rs_map counters; // Each one's last value.
	struct rs_deferred deferred;
	// For rs_reader_next().
	const struct rs_chunk *chunk;
	const struct perf_event_header *record;
};

struct rs_reader {
	struct rs_reader_opts opts;
	struct rs_arena arena;
	struct rs_file_header header;
	struct rs_disk_header disk; // In native byte order; zero in pipe format.
	RS_VEC(struct rs_stream) streams;

	bool takes_attrs; // From records: the file has no table of them.
	RS_VEC(struct rs_file_event) events;
	struct rs_map event_by_id;
	size_t sample_time_offset; // 0 unless all events have their time in the same place.
	bool has_deferred, has_deltas;

	uint64_t feature_bits[RS_FEATURE_COUNT / 64];
	struct rs_blob features[RS_FEATURE_COUNT];
	struct rs_tracing_data tracing;
	struct rs_buf pieces; // Of the private section, so far.
	bool has_ending;      // Build ids and the private section are complete.
	RS_VEC(struct rs_file_build_id) build_ids;
	struct rs_blob private_parts[RS_PRIVATE_TAG_COUNT];
	struct rs_file_account account;
	struct rs_file_snapshot snapshot;

	struct rs_pass pass;
	struct rs_file_tally tally;
	struct rs_buf scratch;
	pthread_mutex_t pool_lock;
	struct rs_pooled_chunk *all_chunks, *free_chunks;
	size_t free_count;
};

// reader.c. Warns of the first damage only, and frees `what`. Any thread.
void rs_reader_note_damage(const struct rs_reader *reader, struct rs_error *what);
void rs_reader_note_shrinking(const struct rs_reader *reader);

// header.c. Reads a regular file's headers, and adds the stream of its records.
RS_MUST_USE struct rs_error *rs_read_file_header(struct rs_reader *reader, int fd, uint64_t size);
// Checks the first 16 bytes, or all if there are fewer, and sets the byte order and layout.
RS_MUST_USE struct rs_error *rs_read_magic(struct rs_reader *reader, const void *bytes,
					   size_t size);
// A new, zeroed stream; NULL without memory.
RS_MUST_USE struct rs_stream *rs_add_stream(struct rs_reader *reader);

// preamble.c. Takes in what the first records say about the recording, and rewinds.
RS_MUST_USE struct rs_error *rs_read_preamble(struct rs_reader *reader);
// Takes in a BUILD_ID record, or one of our notes, and returns the note's kind in *kind, else 0.
RS_MUST_USE struct rs_error *rs_read_closing_record(struct rs_reader *reader,
						    const struct rs_raw_record *raw,
						    uint64_t *kind);

// events.c
RS_MUST_USE struct rs_error *rs_events_add(struct rs_reader *reader, struct rs_cursor attr,
					   struct rs_cursor ids);
RS_MUST_USE struct rs_error *rs_events_add_id(struct rs_reader *reader, size_t event, uint64_t id);
RS_MUST_USE struct rs_error *rs_events_finish(struct rs_reader *reader);

// features.c
RS_MUST_USE struct rs_error *rs_features_parse(struct rs_reader *reader);
RS_MUST_USE struct rs_error *rs_parse_build_id(struct rs_reader *reader, uint16_t misc,
					       struct rs_cursor body);
void rs_parse_private(struct rs_reader *reader, struct rs_blob section);
bool rs_feature_is_known(unsigned feature);
// One of perf's strings, which need not end with a NUL: a cursor over its text.
struct rs_cursor rs_feature_string(struct rs_cursor *in);

// convert.c. Appends what a record that cannot be lent as it is becomes: any number of records.
RS_MUST_USE struct rs_error *rs_convert(struct rs_reader *reader, const struct rs_raw_record *raw,
					struct rs_buf *out);

// pool.c
struct rs_pooled_chunk {
	struct rs_chunk chunk;
	const struct rs_mapping *mapping; // NULL if the records are in `copy`.
	struct rs_buf copy;
	RS_VEC(uintptr_t) others; // Offsets while the chunk is cut; then addresses.
	bool is_evicted;
	struct rs_pooled_chunk *next, *next_free;
};

RS_MUST_USE struct rs_pooled_chunk *rs_pool_take(struct rs_reader *reader);
void rs_pool_free(struct rs_reader *reader);

static inline struct rs_cursor rs_feature_body(const struct rs_reader *reader, unsigned feature)
{
	const struct rs_blob *body = &reader->features[feature];
	return (struct rs_cursor){ body->bytes, body->size, false, reader->header.is_swapped };
}

constexpr size_t RS_NO_EVENT = SIZE_MAX;

// Id 0 is on records that the writer made up. They, and all in a file without ids, are the first's.
static inline size_t rs_event_of_id(const struct rs_reader *reader, uint64_t id)
{
	const struct rs_map_entry *entry = rs_map_find(&reader->event_by_id, id);
	if (entry)
		return entry->value;
	return !id || !reader->event_by_id.count || reader->events.count == 1 ? 0 : RS_NO_EVENT;
}

// The event of a record that need not be aligned. Only a sample can have none.
size_t rs_event_of(const struct rs_reader *reader, uint32_t type, const void *record, size_t size,
		   bool is_swapped);
