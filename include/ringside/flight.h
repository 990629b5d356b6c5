/**
 * A flight recorder: it keeps the last seconds of a recording, and writes them when triggered.
 *
 *	struct rs_flight *flight;
 *	struct rs_flight_opts opts = { .size = sizeof(opts), .folder = "snapshots" };
 *	RS_TRY(rs_flight_open(&opts, &flight));
 *	RS_TRY(rs_flight_start(flight));
 *	...
 *	rs_flight_trigger(flight, "a slow request");
 *
 * Each snapshot is a complete perf.data, and appears whole or not at all. The calls between start
 * and finish may come from any thread.
 */
#pragma once

#include <ringside/recorder.h>

RS_BEGIN_DECLS

struct rs_flight;

/** Called on the recorder's thread, so later snapshots wait for it. One of the two is NULL. */
typedef void rs_snapshot_done(void *context, const char *path, const struct rs_error *error);

enum rs_flight_flag {
	RS_FLIGHT_IGNORE_CRASHES = 1 << 0, /**< No snapshot when the target dies of a signal. */
	RS_FLIGHT_AT_FINISH = 1 << 1,      /**< One more snapshot at the end. */
	/**
	 * As `perf record --switch-output`: records go to the recorder's `output`, which a trigger
	 * moves to OUTPUT.TIMESTAMP. No file repeats another's samples, and caps default to none.
	 */
	RS_FLIGHT_SWITCH_OUTPUT = 1 << 2,
	RS_FLIGHT_TIMESTAMP_LAST = 1 << 3, /**< With that: the last file is moved, too. */
	RS_FLIGHT_OVERWRITE = 1 << 4,      /**< With that: files hold only the newest samples. */
	RS_FLIGHT_ONE_FILE =
		1 << 5, /**< With that: no trigger will come, so `output` may be a pipe. */
};

/** A call of a function that takes too long. */
struct rs_slow_call {
	const char *function; /**< "BINARY:FUNCTION" */
	uint64_t limit_ns;
};

/** What these point to need only outlast rs_flight_open(), except as rs_recorder_opts says. */
struct rs_flight_opts {
	size_t size;
	/** What to record. NULL means the calling process, with the defaults. */
	const struct rs_recorder_opts *recorder;
	uint64_t flags;      /**< Of enum rs_flight_flag. */
	uint64_t last_ns;    /**< How far back a snapshot reaches; 30 s by default. */
	uint64_t after_ns;   /**< How far past its trigger. */
	uint64_t max_memory; /**< For the history; 256 MiB by default. */

	const char *folder; /**< Made if need be. Without one, there is only rs_flight_write(). */
	uint64_t max_snapshots; /**< The oldest in the folder make way; 100 by default. */
	uint64_t max_disk;      /**< The same in bytes; 1 GiB by default. */
	/** Triggers this soon after a snapshot wait, and share the next; 5 s by default. */
	uint64_t cooldown_ns;
	rs_snapshot_done *on_snapshot; /**< Told of each snapshot, and of each that failed. */
	void *context;

	/* Triggers. */
	const struct rs_recorder_event *events; /**< Any hit of a tracepoint or uprobe. */
	size_t event_count;
	const struct rs_slow_call *slow_calls;
	size_t slow_call_count;
	uint64_t cpu_percent, cpu_for_ns; /**< The target uses more, of one CPU, for this long. */
	uint64_t every_ns;
	uint64_t switch_bytes; /**< With RS_FLIGHT_SWITCH_OUTPUT: the file is this large. */
};

RS_API RS_MUST_USE struct rs_error *rs_flight_open(const struct rs_flight_opts *opts,
						   struct rs_flight **ret);
/** As rs_recorder_start(). */
RS_API RS_MUST_USE struct rs_error *rs_flight_start(struct rs_flight *flight);
/** Lends the recorder, for rs_recorder_fd() and rs_recorder_set_paused() alone. */
RS_API struct rs_recorder *rs_flight_recorder(struct rs_flight *flight);

/** Asks for a snapshot, subject to the cooldown. It never blocks, and is safe in a signal handler.
 */
RS_API void rs_flight_trigger(struct rs_flight *flight, const char *reason);
/** The same without the cooldown. Unless this fails, `done` (which may be NULL) is called once. */
RS_API RS_MUST_USE struct rs_error *rs_flight_request(struct rs_flight *flight, const char *reason,
						      rs_snapshot_done *done, void *context);
/** Writes the last `ns` of the history to a descriptor, such as a memfd, before it returns. */
RS_API RS_MUST_USE struct rs_error *rs_flight_write(struct rs_flight *flight, uint64_t ns, int fd);

/** Counts are since the start. Samples in backward rings count once a snapshot has read them. */
struct rs_flight_figures {
	size_t size; /**< Set by the caller. */
	uint64_t last_ns;
	uint64_t samples, lost, truncated_stacks;
	uint64_t history_bytes;
	uint64_t snapshots, failed_snapshots;
};

RS_API void rs_flight_figures(struct rs_flight *flight, struct rs_flight_figures *ret);

/** Writes the snapshots that are owed, and then is as rs_recorder_finish(). */
RS_API RS_MUST_USE struct rs_error *rs_flight_finish(struct rs_flight *flight,
						     struct rs_recorder_account *account);
/** Also writes the snapshots that are owed. */
RS_API void rs_flight_close(struct rs_flight *flight);
RS_DEFINE_AUTO(rs_flight, rs_flight_close)

RS_END_DECLS
