// What one thread of the pipeline does with a record: decodes it, filters it, finds its thread, and
// shows it to the consumer.
#pragma once

#include <ringside/unwind.h>

#include "base/map.h"
#include "profile/input.h"

enum rs_step_flags {
	RS_STEP_KERNEL = 1 << 0,
	RS_STEP_FOREIGN = 1 << 1, // In a guest or a hypervisor, whose mappings are not known.
	RS_STEP_RETURN = 1 << 2,  // `ip` is just past the call.
	RS_STEP_UNWOUND = 1 << 3, // Found here and now, from stack bytes.
	RS_STEP_MARK = 1 << 4,    // `ip` is RS_FRAME_TRUNCATED or RS_FRAME_INFERRED.
};

// One address of a stack.
struct rs_step {
	uint64_t ip;
	uint64_t flags;
};

struct rs_worker;

// What is done with the records. Each worker has a `state` of its own.
struct rs_consumer {
	struct rs_error *(*sample)(struct rs_worker *worker, const struct rs_sample *sample);
	// If not NULL, it is shown the samples that only --pid or --tid drop.
	struct rs_error *(*bystander)(struct rs_worker *worker, const struct rs_sample *sample);
	// With `commit`, records come in time order, and it is called after each batch, for one
	// batch at a time and in their order. Without, they come in no order.
	struct rs_error *(*commit)(struct rs_worker *worker);
	// Needs `commit`. It is shown the types that have a bit here, and perhaps round markers.
	struct rs_error *(*other)(struct rs_worker *worker, const struct perf_event_header *header,
				  const struct rs_record *record);
	uint64_t other_types;
	bool wants_rounds;
};

struct rs_worker {
	struct rs_recording *input;
	const struct rs_consumer *consumer;
	void *state;
	struct rs_process_view *view;
	struct rs_unwinder *unwinder;
	bool *wanted_events;
	bool has_high_kernel; // A 64-bit kernel address has its top bit set, as on x86 and Arm.
	uint64_t unreadable;  // Records that did not decode.
	struct rs_map trap_entries; // By kernel address: 2 if it is in one, 1 if not.

	// Of the record at hand.
	const struct rs_task *task;
	uint64_t time;
	const struct rs_sample *sample; // As recorded, where the consumer sees a group's member.
	bool has_steps;
	struct rs_chain chain;        // What `steps` were made from.
	RS_VEC(struct rs_step) steps; // Leaf first; at least one.
};

// `worker` has its first three fields set. `sibling` may be NULL.
RS_MUST_USE struct rs_error *rs_worker_start(struct rs_worker *worker,
					     const struct rs_worker *sibling);
void rs_worker_stop(struct rs_worker *worker);
// `position` stands in for the time where records have none.
RS_MUST_USE struct rs_error *rs_worker_visit(struct rs_worker *worker,
					     const struct perf_event_header *record,
					     uint64_t position);

// Fills `steps` for the sample at hand. False without memory.
RS_MUST_USE bool rs_worker_unwind(struct rs_worker *worker);
// The sampled address alone.
struct rs_step rs_step_of_sample(const struct rs_sample *sample);
// An address whose mode was not recorded, such as a branch's.
struct rs_step rs_worker_guess_step(struct rs_worker *worker, uint64_t ip);
// Where a step is, for the record at hand.
struct rs_site rs_worker_locate(struct rs_worker *worker, struct rs_step step);

// While this is equal, an equal step is at the same site, unless that is in JIT code.
static inline uint64_t rs_worker_layout(const struct rs_worker *worker, struct rs_step step)
{
	return step.flags & RS_STEP_KERNEL ? worker->task->kernel_layout : worker->task->layout;
}

// Any of these makes a sample one of a load or store.
constexpr uint64_t RS_ACCESS_FIELDS =
	PERF_SAMPLE_ADDR | PERF_SAMPLE_DATA_SRC | PERF_SAMPLE_WEIGHT_TYPE;

static inline uint64_t rs_sample_latency(const struct rs_sample *sample)
{
	return sample->fields & PERF_SAMPLE_WEIGHT_STRUCT ? (uint32_t)sample->weight
							  : sample->weight;
}
