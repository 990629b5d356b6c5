// Asking the kernel for an event, and what to do when it refuses.
#pragma once

#include "event/event.h"

// Where one descriptor is to be opened.
struct rs_place {
	pid_t tid;
	int cpu;
	int group;  // The leader's descriptor, or -1.
	int cgroup; // A folder's descriptor, or -1.
};

// A descriptor, or -1 with errno set. Raises the soft limit on descriptors if need be.
int rs_attr_open(struct perf_event_attr attr, const struct rs_place *place);
// Whether the calling thread can open `attr` on its own user code.
bool rs_attr_works(struct perf_event_attr attr);

// Changes `attr` to ask for less, if that may cure `cause`.
bool rs_refusal_relax(const struct rs_event *event, int cause, struct perf_event_attr *attr);
// Whether `cause` says that the machine lacks the event.
bool rs_refusal_is_lack(int cause);
struct rs_error *rs_refusal_explain(const struct rs_event *event, const struct rs_place *place,
				    int cause);
