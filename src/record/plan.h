// The events of a recording: what the kernel is asked for, and what is stored of it.
#pragma once

#include <ringside/sample.h>

#include "base/map.h"
#include "record/sizing.h"
#include "record/target.h"

// An event that the user asked for.
struct rs_channel {
	struct rs_event *event;
	struct perf_event_attr *attr;  // Of records in the rings.
	struct perf_event_attr stored; // Of records in the sink.
	uint32_t stack_bytes;          // The user's choice, or 0.
	bool copies_stack;
	bool stores_chain; // In place of the stack.
	bool is_wait; // record/wall makes its samples: each ends at its time, and lasts its period.
};

enum rs_wait_kind { RS_WAIT_BLOCKED, RS_WAIT_RUNNABLE, RS_WAIT_KINDS };

// Waits have rings of their own, which take this part of the locked memory.
enum { RS_WALL_SHARE = 2 };

// How much of a recording is wanted.
struct rs_keeping {
	enum {
		RS_KEEP_ALL,
		RS_KEEP_NEWEST, // As with perf's --overwrite.
		RS_KEEP_LAST,   // A flight recorder's window.
	} what;
	uint64_t window_ns, max_memory;
};

// Once the recording has started, any thread may read it.
struct rs_plan {
	struct rs_event_list *list; // The channels' events, then those that only report.
	RS_VEC(struct rs_channel) channels;
	// Reports mappings, names and forks. Where descriptors are dear it is the first channel's.
	struct rs_event *tracking;
	bool shares_rings;
	bool has_aux, has_backward, has_waits;
	bool keeps_history; // Records go to memory, and not to a file.
	// Every record ends in the same fields, so this decodes all but samples.
	const struct perf_event_attr *side_attr;
	struct rs_demand demand;
	struct rs_sizes sizes;
	struct rs_map origins; // From an id to rs_plan_origin(), if records carry ids.
};

// Sets up closed events. The plan starts zeroed, and is to be freed even after an error.
RS_MUST_USE struct rs_error *rs_plan_init(struct rs_plan *plan, const struct rs_recorder_opts *opts,
					  const struct rs_keeping *keeping,
					  const struct rs_target *target,
					  const struct rs_machine *machine);
// Fits the closed events to an allowance of locked memory.
RS_MUST_USE struct rs_error *rs_plan_fit(struct rs_plan *plan, uint64_t allowance);
// Takes note of what the kernel accepted, once every descriptor is open.
RS_MUST_USE struct rs_error *rs_plan_settle(struct rs_plan *plan);
void rs_plan_free(struct rs_plan *plan);

// All but the size of the copy.
void rs_ask_for_stack_copy(struct perf_event_attr *attr);

// Fills a map such as `origins`, for an open list.
RS_MUST_USE struct rs_error *rs_map_origins(const struct rs_event_list *list,
					    struct rs_map *origins);

// The event's index in the list, in the low half, and the descriptor's CPU above it.
static inline uint64_t rs_plan_origin(const struct rs_plan *plan, uint64_t id)
{
	const struct rs_map_entry *entry = rs_map_find(&plan->origins, id);
	return entry ? entry->value : 0;
}

static inline const struct rs_channel *rs_plan_wait_channel(const struct rs_plan *plan,
							    enum rs_wait_kind kind)
{
	return &plan->channels.items[plan->channels.count - RS_WAIT_KINDS + kind];
}

static inline const struct rs_channel *rs_plan_channel(const struct rs_plan *plan,
						       const struct perf_event_header *sample)
{
	if (plan->channels.count == 1)
		return plan->channels.items;
	// PERF_SAMPLE_IDENTIFIER comes first.
	return &plan->channels
			.items[(uint32_t)rs_plan_origin(plan, *(const uint64_t *)(sample + 1))];
}
