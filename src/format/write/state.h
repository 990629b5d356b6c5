// What the parts of the writer share.
#pragma once

#include <ringside/writer.h>

#include "base/buf.h"
#include "base/map.h"
#include "base/vec.h"
#include "format/layout.h"
#include "format/write/output.h"

// No frame unpacks to more. perf keeps this much address space for each frame, so it is modest.
constexpr uint64_t RS_FRAME_INPUT_MAX = 256 * RS_KIB;
// As many of an event's ids as fit in one record, beside its attr.
constexpr int RS_IDS_IN_PREAMBLE = 8000;

struct rs_written_event {
	union rs_any_attr any;
	char *name;
	RS_VEC(uint64_t) ids; // Never empty.
};

struct rs_writer {
	struct rs_output output;
	int zstd_level;
	struct rs_written_event *events;
	size_t event_count;
	uint32_t attr_size;
	uint64_t data_offset; // 0 until started.
	uint64_t feature_bits[RS_FEATURE_COUNT / 64];
	struct rs_buf features[RS_FEATURE_COUNT];

	pthread_rwlock_t lock; // For ids, aliases, the AUX index and late features.
	// Pipe format cannot add ids to an event, and perf stops at one that it was not told of. So
	// records with an id that came late are stored with their event's first id.
	struct rs_map aliases;
	atomic_bool has_aliases;
	RS_VEC(struct rs_section) aux_index;
};

// Very deep stacks are compressed even where nothing else is.
static inline int rs_writer_level(const struct rs_writer *writer)
{
	return writer->zstd_level ? writer->zstd_level : 1;
}

// ends.c: what comes before the records.
RS_MUST_USE struct rs_error *rs_write_preamble(struct rs_writer *writer);
// Readers need this before the first compressed record. It writes at most once.
RS_MUST_USE struct rs_error *rs_announce_compression(struct rs_writer *writer);
// As many bytes as a file header has.
void rs_add_pipe_header(struct rs_buf *out);
// The closing records are the last `written` bytes of the file, those in `out`, and these.
void rs_add_pipe_ending(struct rs_buf *out, const struct rs_buf *private, uint64_t written);

// features.c: the bodies of feature sections.
void rs_features_of_command(struct rs_writer *writer, const char *const *command);
void rs_features_of_machine(struct rs_writer *writer);
void rs_features_of_events(struct rs_writer *writer, const struct rs_file_event *events);
void rs_features_of_compression(struct rs_writer *writer);
// With all ids or, so as to fit in a record, only the first of each event.
void rs_features_of_names(struct rs_writer *writer, bool all_ids);
void rs_features_of_ending(struct rs_writer *writer, const struct rs_writer_ending *ending);
void rs_add_private_header(struct rs_buf *out);
// Adds nothing if `bytes` is NULL.
void rs_add_private_part(struct rs_buf *out, enum rs_private_tag tag, const void *bytes,
			 size_t size);
RS_MUST_USE struct rs_error *rs_features_check(const struct rs_writer *writer);

// Starts a record in `out`, and returns what rs_end_record() needs to pad it and set its size.
static inline size_t rs_begin_record(struct rs_buf *out, uint32_t type, uint16_t misc)
{
	size_t start = out->size;
	rs_buf_add(out, &(struct perf_event_header){ type, misc },
		   sizeof(struct perf_event_header));
	return start;
}

// Takes the record back if it is too large.
static inline void rs_end_record(struct rs_buf *out, size_t start)
{
	rs_buf_fill(out, 0, (start - out->size) % 8);
	uint16_t size = out->size - start;
	if (out->failed || out->size - start > RS_LARGEST_RECORD)
		out->size = start;
	else
		memcpy(out->bytes + start + offsetof(struct perf_event_header, size), &size, 2);
}
