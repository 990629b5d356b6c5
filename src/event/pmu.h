// The PMUs that sysfs describes: their types, CPUs, fields and named events.
#pragma once

#include "base/buf.h"
#include "event/event.h"

// The entries of a folder, in order. A folder that is not there has none.
struct rs_entries {
	struct dirent **items;
	size_t count;
};

#define RS_AUTO_ENTRIES [[gnu::cleanup(rs_entries_free)]] struct rs_entries

RS_MUST_USE struct rs_error *rs_entries_list(struct rs_entries *ret, const char *folder,
					     const char *pmu, const char *part);
const char *rs_entries_at(const struct rs_entries *entries, size_t index);
void rs_entries_free(struct rs_entries *entries);

struct rs_pmu {
	const char *folder; // The one that holds all PMUs.
	const char *name;
};

// Whether the PMU has the file `part`/`name`, such as "events"/"cycles". `part` may be ".".
bool rs_pmu_has(struct rs_pmu pmu, const char *part, const char *name);
// Reads such a file, without its last newline.
RS_MUST_USE struct rs_error *rs_pmu_read(struct rs_pmu pmu, const char *part, const char *name,
					 struct rs_buf *into);
// Whether it counts for one type of core, on a CPU that has several.
bool rs_pmu_is_core_type(struct rs_pmu pmu);
// Whether "name/.../" means it: "imc" and "uncore_imc" both mean "uncore_imc_0".
bool rs_pmu_matches(struct rs_pmu pmu, const char *pattern);

// Gives the event the PMU's type and CPUs.
RS_MUST_USE struct rs_error *rs_pmu_adopt(struct rs_pmu pmu, struct rs_event *event);
// Makes an adopted event the generic hardware, cache or raw event in `generic`, on its PMU alone.
void rs_pmu_set_generic(struct rs_event *event, const struct perf_event_attr *generic);
// Stores `value` in the bits that the PMU's format/`field` describes.
RS_MUST_USE struct rs_error *rs_pmu_set_field(struct rs_pmu pmu, const char *field, uint64_t value,
					      struct perf_event_attr *attr);
// The word of the attr that is called `name`, such as "config1"; or NULL.
__u64 *rs_attr_config(struct perf_event_attr *attr, const char *name);
