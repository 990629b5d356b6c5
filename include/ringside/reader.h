/**
 * Reads perf.data: file, pipe and directory formats, compressed or not, in either byte order.
 *
 * Callers always see plain records, aligned to 8 and in this machine's byte order: compressed
 * records are unpacked, deferred call chains are joined to their samples, AUX payloads are passed
 * over, and unknown types are skipped and counted. Damage ends the data early, with a warning.
 *
 * One thread at a time takes records or chunks. Meanwhile any thread may release chunks and use
 * the calls that take a const reader, but for those marked "after the end".
 */
#pragma once

#include <ringside/metadata.h>

RS_BEGIN_DECLS

struct rs_reader;

struct rs_reader_opts {
	size_t size;
	const struct rs_listener *listener;
	uint32_t chunk_bytes; /**< The usual size of a chunk; default 512 KiB. */
	/** Values read with samples become increases since the last: see rs_reader_member(). */
	bool counter_deltas;
	/**
	 * Survives a file that shrinks while it is mapped, by a process-wide SIGBUS handler that
	 * passes other faults on to the handler before it. Lost pages then read as zeros.
	 */
	bool guard_sigbus;
	uint8_t reserved[2];
};

/** `path` is a file, a directory, a FIFO, or "-" for standard input. */
RS_API RS_MUST_USE struct rs_error *rs_reader_open(const char *path,
						   const struct rs_reader_opts *opts,
						   struct rs_reader **ret);
/** The same for a descriptor, which stays the caller's. `name` is for messages. */
RS_API RS_MUST_USE struct rs_error *rs_reader_open_fd(int fd, const char *name,
						      const struct rs_reader_opts *opts,
						      struct rs_reader **ret);
/** Ends every pointer that the reader lent, and frees chunks that were not released. */
RS_API void rs_reader_close(struct rs_reader *reader);
RS_DEFINE_AUTO(rs_reader, rs_reader_close)

enum rs_file_layout { RS_LAYOUT_FILE, RS_LAYOUT_PIPE, RS_LAYOUT_DIRECTORY };

/** What the headers say, fixed once the reader is open. Absent text is "", absent numbers 0. */
struct rs_file_header {
	const char *name; /**< The path, for messages. */
	enum rs_file_layout layout;
	bool is_swapped, is_compressed;
	bool can_rewind;
	uint64_t size;       /**< Of all its files; 0 for a stream. */
	uint64_t written_ns; /**< Its modification time; for a stream, now. */
	const struct rs_file_event *events;
	size_t event_count; /**< At least 1. */
	const char *hostname, *os_release, *version, *arch, *cpu_description, *cpu_id;
	const char *const *command;
	size_t command_count;
	uint32_t cpus_available, cpus_online;
	uint64_t memory_kib;
	uint64_t first_time, last_time; /**< Of samples, where the writer stored them. */
	/** One moment, on the wall clock and on the samples' clock. */
	uint64_t wall_clock_ns, sample_clock_ns;
	int32_t clock_id;
	const char *kallsyms; /**< The path of the copy that `perf record --kcore` made. */
};

RS_API const struct rs_file_header *rs_reader_header(const struct rs_reader *reader);

/*
 * A stream that cannot be rewound has these four only after the end; any other has them at once.
 * Build ids also travel in MMAP2 records.
 */
RS_API const struct rs_file_build_id *rs_reader_build_ids(const struct rs_reader *reader,
							  size_t *count);
/** NULL if the part is absent. Aligned to 8; valid until the reader closes. */
RS_API const void *rs_reader_private(const struct rs_reader *reader, enum rs_private_tag tag,
				     size_t *size);
RS_API const struct rs_file_account *rs_reader_account(const struct rs_reader *reader);
RS_API const struct rs_file_snapshot *rs_reader_snapshot(const struct rs_reader *reader);

/** Decodes a sample with its own event's attr. False if it is damaged or of no known event. */
RS_API RS_MUST_USE bool rs_reader_decode_sample(const struct rs_reader *reader,
						const struct perf_event_header *record,
						struct rs_sample *ret);
/** The same for any other record. */
RS_API RS_MUST_USE bool rs_reader_decode_record(const struct rs_reader *reader,
						const struct perf_event_header *record,
						struct rs_record *ret);
/**
 * A sample with counters stands for one sample per counter. Given `counter_deltas` and an `index`
 * below counter_count, this copies the sample with that counter's event, id and period. False if
 * the counter did not move, or is of no known event.
 */
RS_API RS_MUST_USE bool rs_reader_member(const struct rs_reader *reader,
					 const struct rs_sample *sample, uint32_t index,
					 struct rs_sample *ret);

/**
 * The next record in file order, or NULL at the end. It is valid until the reader closes if
 * rs_reader_is_stable() says so, as in every plain file; else only until the next call.
 */
RS_API RS_MUST_USE struct rs_error *rs_reader_next(struct rs_reader *reader,
						   const struct perf_event_header **ret);
/** Whether `record` lies in the mapped file. Piped, unpacked and converted records do not. */
RS_API bool rs_reader_is_stable(const struct rs_reader *reader,
				const struct perf_event_header *record);
/** A pointer valid until the reader closes: `record` if it is stable, else a copy; or NULL. */
RS_API RS_MUST_USE const struct perf_event_header *rs_reader_keep(
	struct rs_reader *reader, const struct perf_event_header *record);

/** A run of whole records for one worker. Walk it with rs_chunk_next(). */
struct rs_chunk {
	const struct perf_event_header *first;
	const void *end;
	/** Those of its records that are not samples, in order, so that no one walks it twice. */
	const struct perf_event_header *const *others;
	size_t other_count;
	size_t sample_count;
	uint64_t newest_time; /**< The latest time of any of its records. */
	/**
	 * No later chunk has a record older than this (but for those with time 0), going by round
	 * markers or by the order of a directory's files. It never falls. It stays 0 in a file that
	 * has neither. Once it reaches a chunk's newest_time, all that its samples need is out.
	 */
	uint64_t settled_time;
	uint64_t position; /**< Bytes of input used so far, for progress. */
	bool is_mapped;    /**< Its records stay readable after it is released. */
};

/** The record after `record`, or the first after NULL; NULL after the last. */
static inline const struct perf_event_header *rs_chunk_next(const struct rs_chunk *chunk,
							    const struct perf_event_header *record)
{
	record = record ? rs_record_after(record) : chunk->first;
	// A size of 0 is a page that a shrinking file took away.
	return (const void *)record < chunk->end && record->size ? record : NULL;
}

/** The next chunk, or NULL at the end. Their bounds depend on the input alone. */
RS_API RS_MUST_USE struct rs_error *rs_reader_next_chunk(struct rs_reader *reader,
							 const struct rs_chunk **ret);
/** Recycles the chunk, and gives its pages back. Any thread, in any order. Accepts NULL. */
RS_API void rs_reader_release(struct rs_reader *reader, const struct rs_chunk *chunk);
/** Gives back a mapped chunk's pages but keeps the chunk, for one that has long to wait. */
RS_API void rs_reader_evict(const struct rs_reader *reader, const struct rs_chunk *chunk);
/** Starts again, if `can_rewind`. The same chunks follow; warnings are not repeated. */
RS_API RS_MUST_USE struct rs_error *rs_reader_rewind(struct rs_reader *reader);

/** What the reader met on its way. */
struct rs_file_tally {
	uint64_t records[RS_RECORD_TYPE_COUNT]; /**< By type. */
	uint64_t unknown_records, unknown_features;
	uint64_t aux_bytes;
	uint64_t lost; /**< From the account, else from LOST and LOST_SAMPLES, each loss once. */
	bool damaged;  /**< Cut, never finished, or holding something unreadable. */
};

/** After the end. */
RS_API const struct rs_file_tally *rs_reader_tally(const struct rs_reader *reader);
/** After the end: an error that says so if the file is damaged or lost samples, for --strict. */
RS_API RS_MUST_USE struct rs_error *rs_reader_check_whole(const struct rs_reader *reader);

RS_END_DECLS
