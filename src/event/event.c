#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/attr.h"
#include "event/event.h"

struct rs_error *rs_set_text(char **field, const char *format, ...)
{
	char *text;
	va_list arguments;
	va_start(arguments, format);
	int length = vasprintf(&text, format, arguments);
	va_end(arguments);
	RS_TRY_ALLOC(length >= 0);
	free(*field);
	*field = text;
	return nullptr;
}

void rs_event_free(struct rs_event *event)
{
	free(event->name);
	free(event->tracepoint);
	free(event->filter);
	free(event->pmu);
	free(event->unit);
	free(event->uprobe.path);
	rs_cpus_unref(event->only_cpus);
	rs_cpus_unref(event->pmu_cpus);
	free(event);
}

struct rs_error *rs_event_name_modifiers(struct rs_event *event, const char *letters)
{
	const char *name = event->name, *end = name + strlen(name);
	while (end > name && strchr(RS_MODIFIERS, end[-1]))
		end--;
	bool has_modifiers =
		end > name &&
		(end[-1] == '/' || (end[-1] == ':' && !event->tracepoint && !event->uprobe.path));
	return rs_set_text(&event->name, "%s%s%s", name, has_modifiers ? "" : ":", letters);
}

struct perf_event_attr *rs_event_attr(struct rs_event *event)
{
	return &event->attr;
}

const char *rs_event_name(const struct rs_event *event)
{
	return event->name;
}

struct rs_event *rs_event_leader(struct rs_event *event)
{
	return event->leader;
}

size_t rs_event_group_size(const struct rs_event *event)
{
	return event->leader->group_size;
}

const char *rs_event_tracepoint(const struct rs_event *event)
{
	return event->tracepoint;
}

const char *rs_event_pmu(const struct rs_event *event)
{
	return event->pmu;
}

// The kernel does not say which PMUs have an AUX area.
bool rs_event_has_aux(const struct rs_event *event)
{
	static const char *const tracers[] = { "intel_pt", "intel_bts", "cs_etm", "arm_spe",
					       "hisi_ptt" };
	for (size_t i = 0; event->pmu && i < RS_COUNT_OF(tracers); i++)
		if (!strncmp(event->pmu, tracers[i], strlen(tracers[i])))
			return true;
	return false;
}

const char *rs_event_unit(const struct rs_event *event, double *scale)
{
	bool is_clock = rs_counts_time(&event->attr);
	*scale = is_clock ? 1e-6 : event->scale;
	return is_clock ? "msec" : event->unit ? event->unit : "";
}

void rs_event_set_cpus(struct rs_event *event, const struct rs_cpus *cpus)
{
	struct rs_cpus *earlier = event->only_cpus;
	event->only_cpus = rs_cpus_ref(cpus);
	rs_cpus_unref(earlier);
}

void rs_event_set_system_wide(struct rs_event *event)
{
	event->system_wide = true;
}

void rs_event_set_tracking(struct rs_event *event)
{
	event->tracking = true;
}

const struct rs_event_terms *rs_event_terms(const struct rs_event *event)
{
	return &event->terms;
}

const struct rs_descriptor *rs_event_descriptors(const struct rs_event *event, size_t *count)
{
	*count = event->descriptors.count;
	return event->descriptors.items;
}
