// Uprobes that a target's children can inherit.
//
// The uprobe PMU takes its path as a pointer in the attr. The kernel follows that pointer again
// for each inherited copy, but in the memory of the task that forks, so the target's fork() fails.
// An inherited uprobe is therefore defined in tracefs, and opened as a tracepoint.
#pragma once

#include "event/event.h"

// Both do nothing for other events.
RS_MUST_USE struct rs_error *rs_uprobe_prepare(struct rs_event *event);
void rs_uprobe_release(struct rs_event *event);
