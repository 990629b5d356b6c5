// What layers that do not know each other all ask of an event.
#pragma once

#include <linux/perf_event.h>

// cpu-clock or task-clock: its count is in nanoseconds.
static inline bool rs_counts_time(const struct perf_event_attr *attr)
{
	return attr->type == PERF_TYPE_SOFTWARE && (attr->config == PERF_COUNT_SW_CPU_CLOCK ||
						    attr->config == PERF_COUNT_SW_TASK_CLOCK);
}
