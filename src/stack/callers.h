// Who has been seen calling each frame. A cut stack is continued through the frames whose caller
// has stayed the same for long enough.
#pragma once

#include "base/map.h"
#include "base/vec.h"
#include "unwind/walk.h"

constexpr int RS_LARGE_FRAME = 16 * RS_KIB;

// A frame is known by its thread, its stack pointer and its place in the code.
struct rs_sighting {
	uint64_t caller_word, caller_sp; // 0 for a thread's first frame.
	uint64_t since, until;           // When this caller was first and last counted.
	uint32_t votes;
	uint32_t witnessed; // A hash of all its callers when it was last seen live; 0 if never.
	uint16_t changes;   // How often another caller has taken over.
	uint16_t batch;     // In which the live stack was last read from here.
	bool calls_leaf;    // A sample was taken in the function that it calls.
};

// A zeroed table is empty.
struct rs_callers {
	struct rs_map index;
	RS_VEC(struct rs_sighting) sightings;
};

// The thread and time that a sighting or a question is about.
struct rs_occasion {
	struct rs_walker *walker;
	uint64_t thread; // Differs for each thread and layout.
	uint64_t time;
};

// What a caller must meet.
struct rs_standard {
	uint32_t votes; // How often it must have been seen,
	uint64_t watch; // and for how long.
	// A recursion that grows leaves no time to watch its newest frames. With this, one sighting
	// will do for a call site that the sample has too, where no other caller was seen.
	bool trusts_recursion;
	// The sample's frames may have been replaced since, so later sightings alone do not count.
	bool needs_earlier;
	// Frames below this may have been dead when they were read, so their callers need a
	// witness.
	uint64_t dead_below;
	// Too few of the thread's whole stacks were studied to tell which functions run by
	// themselves.
	bool lacks_leaves;
};

enum rs_evidence {
	RS_WITNESSED, // The frames were live.
	RS_HEARSAY,   // They were read from the process, and some may have returned.
};

enum rs_verdict {
	RS_CALLERS_SURE,
	RS_CALLERS_TOO_NEW, // More sightings may settle it.
	RS_CALLERS_UNSURE,
};

void rs_callers_clear(struct rs_callers *callers);
void rs_callers_free(struct rs_callers *callers);

// Notes a trail that reaches its thread's first frame.
void rs_callers_learn(struct rs_callers *callers, struct rs_occasion occasion,
		      const struct rs_trail *trail, enum rs_evidence evidence);
// What is known of the trail's last frame, or NULL. It lasts until more is learnt.
struct rs_sighting *rs_callers_find(struct rs_callers *callers, struct rs_occasion occasion,
				    const struct rs_trail *trail);
// If sure, appends the outer frames.
enum rs_verdict rs_callers_continue(struct rs_callers *callers, struct rs_occasion occasion,
				    struct rs_standard standard, struct rs_trail *trail);

// Where the function around an interrupted instruction starts; `pc` itself if that is unknown.
uint64_t rs_function_start(const struct rs_walker *walker, uint64_t pc);
