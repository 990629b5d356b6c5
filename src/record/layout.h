// Which drain thread owns which ring, and where it runs.
#pragma once

#include <ringside/ring.h>

#include "base/vec.h"

// The tracker's, as an owner. Every other owner is an index into `seats`.
constexpr size_t RS_TRACKER_SEAT = SIZE_MAX;

struct rs_seat {
	struct rs_cpus *cpus;     // Whose rings it drains. No two seats share one.
	struct rs_cpus *affinity; // NULL: anywhere.
};

struct rs_layout {
	RS_VEC(struct rs_seat) seats;
};

// Divides `cpus`, which is not empty, as `spec` says: see rs_recorder_opts.threads.
// The layout starts zeroed, and is to be freed even after an error.
RS_MUST_USE struct rs_error *rs_layout_init(struct rs_layout *layout, const char *spec,
					    const struct rs_cpus *cpus);
void rs_layout_free(struct rs_layout *layout);
size_t rs_layout_owner(const struct rs_layout *layout, const struct rs_ring_slot *slot);
