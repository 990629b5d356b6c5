/**
 * Writes perf.data that perf reads at every moment: pipe format until it is sealed, and file
 * format from then on. Output that cannot seek stays in pipe format.
 *
 * Open it, start it, append, seal, close. Between starting and sealing any thread may call it.
 * After a failed write the file is cut back to its last whole record, and all later writes fail.
 */
#pragma once

#include <ringside/metadata.h>

RS_BEGIN_DECLS

struct rs_writer;

struct rs_writer_opts {
	size_t size;
	const char *const *command; /**< The recorder's own arguments, ending with NULL. */
	int64_t zstd_level;         /**< 0 compresses nothing. */
};

/**
 * Prepares `path`, with mode 0600; "-" is standard output. A symbolic link is refused. An earlier
 * file stays in place until rs_writer_start(), which keeps it as PATH.old.
 */
RS_API RS_MUST_USE struct rs_error *rs_writer_open(const char *path,
						   const struct rs_writer_opts *opts,
						   struct rs_writer **ret);
/** Writes to a descriptor that stays the caller's, such as a memfd. `name` is for messages. */
RS_API RS_MUST_USE struct rs_error *rs_writer_open_fd(int fd, const char *name,
						      const struct rs_writer_opts *opts,
						      struct rs_writer **ret);
/** Does not seal. Close every batch first. */
RS_API void rs_writer_close(struct rs_writer *writer);
RS_DEFINE_AUTO(rs_writer, rs_writer_close)

/**
 * Writes the events, this machine's description and the tracing data; it copies what it needs.
 * Attrs describe the records as they are stored. If there are several, each needs
 * PERF_SAMPLE_IDENTIFIER and sample_id_all.
 */
RS_API RS_MUST_USE struct rs_error *rs_writer_start(struct rs_writer *writer,
						    const struct rs_file_event *events,
						    size_t count);
/** Adds the ids of descriptors opened since the start, before any of their records is appended. */
RS_API RS_MUST_USE struct rs_error *rs_writer_add_ids(struct rs_writer *writer, size_t event,
						      const uint64_t *ids, size_t count);

/** Gathers one thread's records, and compresses them on that thread. */
struct rs_writer_batch;

RS_API RS_MUST_USE struct rs_error *rs_writer_batch_open(struct rs_writer *writer,
							 struct rs_writer_batch **ret);
/** Drops what was not flushed. */
RS_API void rs_writer_batch_close(struct rs_writer_batch *batch);
RS_DEFINE_AUTO(rs_writer_batch, rs_writer_batch_close)
/**
 * Takes any number of whole records, and writes when it has enough. A long run that needs no
 * compression goes to the file from where it lies, without a copy.
 */
RS_API RS_MUST_USE struct rs_error *rs_writer_batch_add(struct rs_writer_batch *batch,
							const void *records, size_t size);
/** Encodes a sample straight into the batch. A chain too long for a record is cut and marked. */
RS_API RS_MUST_USE struct rs_error *rs_writer_batch_sample(struct rs_writer_batch *batch,
							   const struct perf_event_attr *attr,
							   const struct rs_sample *sample);
/** The same for any other record. */
RS_API RS_MUST_USE struct rs_error *rs_writer_batch_record(struct rs_writer_batch *batch,
							   const struct perf_event_attr *attr,
							   const struct rs_record *record);
/** Once it returns, the records survive a kill. */
RS_API RS_MUST_USE struct rs_error *rs_writer_batch_flush(struct rs_writer_batch *batch);

/** Writes whole records at once and as they are: for perf's own types, such as AUXTRACE_INFO. */
RS_API RS_MUST_USE struct rs_error *rs_writer_append(struct rs_writer *writer, const void *records,
						     size_t size);
/** Writes a round marker: nothing to come is older than the newest record before the last one. */
RS_API RS_MUST_USE struct rs_error *rs_writer_end_round(struct rs_writer *writer);

/** Data from an AUX area, in two pieces if it wraps. */
struct rs_aux_data {
	const void *pieces[2];
	size_t sizes[2];
	uint64_t offset; /**< In the area's endless stream. */
	uint64_t reference;
	uint32_t ring_index;
	int32_t tid, cpu;
};

/** Writes an AUXTRACE record and its payload, and lists it in the index. */
RS_API RS_MUST_USE struct rs_error *rs_writer_append_aux(struct rs_writer *writer,
							 const struct rs_aux_data *data);
/** Bytes written so far. */
RS_API uint64_t rs_writer_size(const struct rs_writer *writer);

/** What is known only at the end. Any of it may be left out. */
struct rs_writer_ending {
	size_t size;
	const struct rs_file_build_id *build_ids;
	size_t build_id_count;
	const struct rs_file_account *account;
	const struct rs_file_snapshot *snapshot;
	const void *names;
	size_t names_size;
};

/** Finishes the file, once every batch is flushed. If it fails, the records stay readable. */
RS_API RS_MUST_USE struct rs_error *rs_writer_seal(struct rs_writer *writer,
						   const struct rs_writer_ending *ending);

RS_END_DECLS
