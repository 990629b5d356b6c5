#include "record/keeping.h"

#include "base/error.h"

// With a chain of some 56 frames.
enum { ASSUMED_SAMPLE_BYTES = 512, BURSTY_RING = 32 * RS_MIB };

// The size that backward rings need for the window; 0 if they cannot have it.
static uint64_t window_ring(const struct rs_plan *plan, const struct rs_keeping *keeping,
			    size_t rings, uint64_t allowance)
{
	// The other half is for the history that they are read into.
	uint64_t most = RS_MIN(keeping->max_memory / 2, allowance / 4 * 3) / rings;
	uint64_t needed = plan->demand.rate * ASSUMED_SAMPLE_BYTES *
			  (keeping->window_ns / RS_NS_PER_MS) / 1000;
	uint64_t ring = 64 * RS_KIB;
	while (ring * 2 <= most && (ring < needed || (plan->demand.bursty && ring < BURSTY_RING)))
		ring *= 2;
	return ring >= needed && ring <= most ? ring : 0;
}

// Stack copies would fill a backward ring in a moment, and waits pass through none, so for
// them the history stands in.
static bool needs_history(const struct rs_plan *plan)
{
	bool needs = plan->has_waits;
	RS_VEC_EACH (channel, &plan->channels) {
		bool has_term = rs_event_terms(channel->event)->has_overwrite;
		if (has_term && !channel->attr->write_backward)
			return false; // All of this one's samples are wanted.
		needs |= channel->stores_chain && !has_term;
	}
	return needs;
}

struct rs_error *rs_keeping_apply(struct rs_plan *plan, const struct rs_keeping *keeping,
				  const struct rs_recorder_opts *opts,
				  const struct rs_target *target, const struct rs_machine *machine)
{
	size_t indexes = target->per_thread ? rs_threads_count(target->threads)
					    : rs_cpus_count(target->cpus);
	plan->keeps_history = keeping->what == RS_KEEP_LAST ||
			      (keeping->what == RS_KEEP_NEWEST && needs_history(plan));
	if (plan->keeps_history && opts->flags & RS_RECORDER_STACK_BYTES)
		return rs_error_invalid("a history holds unwound stacks, never their bytes");
	uint64_t ring = keeping->what == RS_KEEP_ALL
				? 0
				: window_ring(plan, keeping, indexes, machine->locked_bytes);
	bool overwrites = plan->keeps_history ? ring != 0 : keeping->what == RS_KEEP_NEWEST;

	bool has_forward = false;
	RS_VEC_EACH (channel, &plan->channels) {
		if (!rs_event_terms(channel->event)->has_overwrite)
			channel->attr->write_backward =
				overwrites && !(plan->keeps_history && channel->copies_stack);
		plan->has_backward |= channel->attr->write_backward;
		has_forward |= !channel->attr->write_backward;
	}
	has_forward |= !!(opts->flags & RS_RECORDER_SWITCHES);
	plan->demand.sample_rings = indexes * ((size_t)has_forward + plan->has_backward);
	plan->demand.window_ring =
		plan->has_backward ? ring >> (has_forward && plan->demand.bursty) : 0;
	return nullptr;
}
