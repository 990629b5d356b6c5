// Which samples count. Once made and aimed, a filter may be asked from any thread.
#pragma once

#include <regex.h>
#include <ringside/reader.h>

#include "base/intern.h"
#include "profile/namer.h"
#include "profile/time_ranges.h"

struct rs_id_range {
	int64_t first, last;
};

struct rs_id_list {
	RS_VEC(struct rs_id_range) ranges;
};

struct rs_filter {
	struct rs_filter_opts opts; // A part is in force if its text is not NULL.
	bool checks_samples;        // By time, pid, tid or CPU.
	bool checks_code;           // By binary, function or pattern.
	struct rs_time_ranges times;
	struct rs_id_list pids, tids, cpus;
	struct rs_intern comms, dsos, symbols, events;
	regex_t with, without;
	bool has_with, has_without;
};

RS_MUST_USE struct rs_error *rs_filter_new(const struct rs_filter_opts *opts,
					   struct rs_filter **ret);
void rs_filter_free(struct rs_filter *filter);
RS_DEFINE_AUTO(rs_filter, rs_filter_free)

// Fits the filter to a recording that is about to be read, or says why it cannot apply.
RS_MUST_USE struct rs_error *rs_filter_aim(struct rs_filter *filter, struct rs_reader *reader);

bool rs_filter_passes_event(const struct rs_filter *filter, const char *name);
// By time and CPU.
bool rs_filter_passes_moment(const struct rs_filter *filter, const struct rs_sample *sample);
bool rs_filter_passes_ids(const struct rs_filter *filter, const struct rs_sample *sample);
bool rs_filter_passes_comm(const struct rs_filter *filter, const char *comm);

// What one site means to the filter.
enum rs_site_traits {
	RS_SITE_MAY_LEAD = 1 << 0, // As a stack's leaf, it passes `dsos` and `symbols`.
	RS_SITE_WANTED = 1 << 1,   // It satisfies `with`.
	RS_SITE_UNWANTED = 1 << 2, // It matches `without`.
};

uint8_t rs_filter_traits(const struct rs_filter *filter, const struct rs_site *site,
			 const struct rs_naming *naming);

// `all` is the union of the traits of a stack's sites.
static inline bool rs_filter_passes_stack(uint8_t leaf, uint8_t all)
{
	return (leaf & RS_SITE_MAY_LEAD) && (all & RS_SITE_WANTED) && !(all & RS_SITE_UNWANTED);
}
