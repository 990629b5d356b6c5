/** Compares two profiles function by function, and tells real changes from noise. */
#pragma once

#include <ringside/table.h>

RS_BEGIN_DECLS

struct rs_change {
	/** Without suffixes such as ".isra.0". It lasts as long as the comparison. Untrusted. */
	const char *name;
	struct rs_cost before, after; /**< Self costs; inlined code counts for its host. */
	/** The chance of a change this large from sampling alone, given the worst allowed drift. */
	double p_value;
	bool significant; /**< After allowing for the number of functions. */
};

/** Only the library makes these, so it can add fields at the end. */
struct rs_diff {
	const struct rs_change *functions; /**< Significant ones first; then by size of change. */
	size_t function_count;
	const struct rs_change *total; /**< Of all functions together. */
	uint32_t before_event, after_event;
};

struct rs_diff_opts {
	size_t size;
	const struct rs_listener *listener; /**< Told which event is compared, of several. */
	/**
	 * How much slower or faster the machine may have been in one run, as a fraction. Default:
	 * 0.3. Negative: not at all, as for events that count the same in every run.
	 */
	double drift;
};

/** Compares the first event with samples in `after` to its match in `before`. */
RS_API RS_MUST_USE struct rs_error *rs_diff_make(const struct rs_profile *before,
						 const struct rs_profile *after,
						 const struct rs_diff_opts *opts,
						 struct rs_diff **ret);
RS_API void rs_diff_free(struct rs_diff *diff);
RS_DEFINE_AUTO(rs_diff, rs_diff_free)

RS_END_DECLS
