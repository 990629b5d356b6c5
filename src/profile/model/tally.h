// What one worker has summed. Nothing in it has a name yet, and its numbers are its own.
#pragma once

#include "profile/model/payloads.h"
#include "profile/model/sites.h"
#include "profile/model/tree.h"
#include "profile/pipeline/worker.h"

// Where the samples of one of a recording's events go.
struct rs_event_route {
	uint32_t event; // In the profile.
	uint32_t state;
};

struct rs_thread_key {
	int32_t pid, tid;
	char comm[RS_COMM_SIZE];
};

// Every key of a sum but its stack.
struct rs_label {
	uint64_t slice_ns;
	uint64_t cgroup_id; // 0 for none.
	struct rs_profile_access access;
	struct rs_profile_branch branch; // Its ends are sites; RS_NONE for none.
	struct rs_event_route route;
	uint32_t thread, cpu;
	uint32_t has_access;
	uint32_t payload; // RS_NONE for none.
};

struct rs_tally_sum {
	uint32_t label, node;
	uint64_t count, period;
};

struct rs_tally_sample {
	uint64_t time, period;
	uint32_t label, node;
};

struct rs_tally {
	alignas(64) const struct rs_profile_opts *opts;
	const struct rs_event_route *routes; // By the recording's events.

	struct rs_sites sites;
	struct rs_map binaries;    // Those of the sites, each holding a reference.
	struct rs_stack_tree tree; // Its frames are sites.
	struct rs_intern threads;  // Of struct rs_thread_key.
	struct rs_intern labels;   // Of struct rs_label.
	struct rs_map cgroups;     // Their paths by id, from rs_tally_seal().
	struct rs_payloads payloads;
	struct rs_arena arena;
	RS_VEC(struct rs_tally_sum) sums;
	RS_VEC(struct rs_tally_sample) samples;
	RS_VEC(struct rs_tally_sum) bystanders; // By the profile's events, with no label or node.
	uint64_t first_time, last_time;

	struct rs_tally_memo *memo; // Shortcuts that last until rs_tally_seal().
};

// Its states are tallies, zeroed but for the first two fields.
extern const struct rs_consumer rs_tally_consumer;

// Lets the tally outlive the input.
RS_MUST_USE struct rs_error *rs_tally_seal(struct rs_tally *tally, struct rs_recording *input);
void rs_tally_free(struct rs_tally *tally);
