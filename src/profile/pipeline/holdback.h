// Chunks that wait for their time to settle. Without round markers that is the whole recording, so
// past a budget they leave memory: a mapped one gives up its pages, any other goes to a file.
#pragma once

#include <ringside/reader.h>

struct rs_held_chunk {
	struct rs_held_chunk *next;   // For whichever list it is in.
	const struct rs_chunk *chunk; // NULL once it has gone to the file.
	const char *bytes;            // NULL while it is there.
	size_t size;
	uint64_t position;                 // Of its first record, in the data.
	uint64_t oldest_time, newest_time; // The former is only a bound.
	uint64_t spill_offset;
	size_t open_runs; // For the merger.
	bool is_counted;  // Against the budget.
};

struct rs_holdback {
	struct rs_reader *reader;
	size_t counted_bytes;
	int spill_fd; // -1 at first.
	uint64_t spill_size;
};

// Takes the chunk over. Its bytes are there until rs_holdback_hold().
RS_MUST_USE struct rs_held_chunk *rs_holdback_wrap(const struct rs_chunk *chunk, uint64_t position);
RS_MUST_USE struct rs_error *rs_holdback_hold(struct rs_holdback *holdback,
					      struct rs_held_chunk *held);
// Ends the wait, and brings the bytes back. Calling it again does nothing.
RS_MUST_USE struct rs_error *rs_holdback_fetch(struct rs_holdback *holdback,
					       struct rs_held_chunk *held);
// Frees a list of chunks. Any thread may call it.
void rs_holdback_release(const struct rs_holdback *holdback, struct rs_held_chunk *list);
void rs_holdback_free(struct rs_holdback *holdback);
