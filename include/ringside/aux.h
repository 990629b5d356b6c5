/** AUX areas, where tracing hardware writes. They are built on the mapping hooks of ring.h. */
#pragma once

#include <ringside/ring.h>

RS_BEGIN_DECLS

struct rs_aux_opts {
	size_t size;
	size_t bytes;   /**< Of each area; rounded up to a power of two. The default is 4 MiB. */
	bool overwrite; /**< The hardware keeps the newest data. Disable the event to read it. */
};

/** Hooks that give an area to each ring whose event has AUX data. `opts` must outlive the set. */
RS_API struct rs_ring_hooks rs_aux_hooks(const struct rs_aux_opts *opts);

/** Trace data lent in place. The ring's slot has the index, CPU and thread to label it with. */
struct rs_aux_chunk {
	uint64_t offset; /**< In the area's whole stream. */
	uint64_t size;
	struct iovec spans[2]; /**< The second is empty unless the data wraps. */
};

/** For a ring that rs_aux_hooks() made: false if it has no area, or no new data. */
RS_API bool rs_aux_read(struct rs_ring *ring, struct rs_aux_chunk *ret);
RS_API void rs_aux_release(struct rs_ring *ring, const struct rs_aux_chunk *chunk);

RS_END_DECLS
