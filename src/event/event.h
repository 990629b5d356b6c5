// Events and lists, as this layer and the ring set see them.
#pragma once

#include <ringside/event.h>

#include "base/error.h"
#include "base/vec.h"

#define RS_MODIFIERS "ukhGHIpPSDWe"

struct rs_uprobe {
	char *path; // NULL unless the event is a uprobe.
	uint64_t offset;
	bool is_return;
	bool is_defined; // In tracefs, under the event's tracepoint name.
};

struct rs_event {
	struct perf_event_attr attr;
	struct rs_event_terms terms;
	char *name, *tracepoint, *filter, *pmu, *unit;
	double scale;
	struct rs_uprobe uprobe;

	// A group's members follow their leader in the list, and are opened wherever it is, so
	// that one index finds the descriptor of each.
	struct rs_event *leader;
	size_t group_size; // Kept by the leader.

	struct rs_cpus *only_cpus; // The caller's limit, or NULL.
	struct rs_cpus *pmu_cpus;  // Where the PMU exists, or NULL for everywhere.
	uint32_t core_type;        // On a hybrid CPU, the type of its core's PMU; else 0.
	bool system_wide, tracking;
	bool weak;        // :W
	bool max_precise; // :P

	// While it is open:
	struct rs_cpus *open_cpus;
	RS_VEC(struct rs_descriptor) descriptors;
	size_t group_position; // Among the members that could be opened.
	bool whole_cpus, enabled, unsupported;
};

struct rs_event_list {
	struct rs_event_list_opts opts;
	RS_VEC(struct rs_event *) events;
	size_t latest; // The first event of the latest text parsed.
	bool is_open;
};

// Replaces an owned string.
RS_MUST_USE struct rs_error *rs_set_text(char **field, const char *format, ...) RS_PRINTF(2);

void rs_event_free(struct rs_event *event);
// Adds a modifier to the name, as in "cycles:u" or "cpu/cycles/u".
RS_MUST_USE struct rs_error *rs_event_name_modifiers(struct rs_event *event, const char *letters);
// Frees all but the first `count` events.
void rs_event_list_truncate(struct rs_event_list *list, size_t count);

// Opens a list that is open on one more thread, disabled. The new descriptors come last.
RS_MUST_USE struct rs_error *rs_event_list_add_thread(struct rs_event_list *list, pid_t tid);
// Enables the thread added last, where the rest of the list is enabled.
RS_MUST_USE struct rs_error *rs_event_list_start_thread(struct rs_event_list *list, pid_t tid);
void rs_event_list_remove_thread(struct rs_event_list *list, pid_t tid);
