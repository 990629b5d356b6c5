// The events that this machine has.
#include <limits.h>

#include "event/generic.h"
#include "event/pmu.h"
#include "event/refusal.h"
#include "event/resolve.h"
#include "event/tracefs.h"

static struct rs_error *each_pmu_event(const char *folder, rs_event_visitor *visit, void *context)
{
	RS_AUTO_ENTRIES pmus = {};
	RS_TRY(rs_entries_list(&pmus, folder, ".", "."));
	for (size_t i = 0; i < pmus.count; i++) {
		RS_AUTO_ENTRIES events = {};
		RS_TRY(rs_entries_list(&events, folder, rs_entries_at(&pmus, i), "events"));
		for (size_t j = 0; j < events.count; j++) {
			char name[2 * NAME_MAX + 3];
			snprintf(name, sizeof(name), "%s/%s/", rs_entries_at(&pmus, i),
				 rs_entries_at(&events, j));
			RS_TRY(visit(context, name, nullptr));
		}
	}
	return nullptr;
}

struct relay {
	rs_event_visitor *visit;
	void *context;
};

static struct rs_error *relay_if_it_works(void *context, const char *name, const char *alias)
{
	const struct relay *relay = context;
	struct perf_event_attr attr = {};
	bool works = rs_generic_find(name, &attr) && rs_attr_works(attr);
	return works ? relay->visit(relay->context, name, alias) : nullptr;
}

struct rs_error *rs_events_each(const struct rs_event_list_opts *opts, enum rs_event_class which,
				rs_event_visitor *visit, void *context)
{
	RS_AUTO(rs_event_list) *list = nullptr;
	RS_TRY(rs_event_list_new(opts, &list));
	if (which == RS_EVENT_TRACEPOINT)
		return rs_tracepoints_each("*", visit, context);
	if (which == RS_EVENT_PMU)
		return each_pmu_event(list->opts.pmu_folder, visit, context);
	return rs_generic_each(which, relay_if_it_works, &(struct relay){ visit, context });
}

struct search {
	const char *wanted;
	unsigned distance; // Of the nearest so far; at first, just too far.
	char nearest[2 * NAME_MAX + 3];
};

// The user may have typed the whole of "system:name" or "pmu/name/", or either part alone.
static void compare(struct search *search, const char *name)
{
	char parts[sizeof(search->nearest)];
	snprintf(parts, sizeof(parts), "%s", name);
	unsigned distance = rs_edit_distance(search->wanted, name);
	for (char *rest = parts, *part; (part = strsep(&rest, ":/"));) {
		unsigned to_part = rs_edit_distance(search->wanted, part) + 1;
		distance = *part ? RS_MIN(distance, to_part) : distance;
	}
	if (distance < search->distance) {
		search->distance = distance;
		snprintf(search->nearest, sizeof(search->nearest), "%s", name);
	}
}

static struct rs_error *consider(void *search, const char *name, const char *alias)
{
	compare(search, name);
	if (alias)
		compare(search, alias);
	return nullptr;
}

struct rs_error *rs_unknown_event(const struct rs_event_list *list, const char *name)
{
	struct search search = { .wanted = name, .distance = strlen(name) / 3 + 2 };
	// A class that cannot be listed just offers no match.
	for (enum rs_event_class which = 0; which <= RS_EVENT_CACHE; which++)
		rs_error_free(rs_generic_each(which, consider, &search));
	rs_error_free(each_pmu_event(list->opts.pmu_folder, consider, &search));
	rs_error_free(rs_tracepoints_each("*", consider, &search));
	struct rs_error *error = rs_error_invalid("unknown event '%.200s'", name);
	if (*search.nearest)
		return rs_error_with_remedy(error, "did you mean '%s'?", search.nearest);
	return rs_error_with_remedy(error, "'ringside list' shows this machine's events");
}
