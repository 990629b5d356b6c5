#include <string.h>

#include "base/opts.h"
#include "event/event.h"

struct rs_error *rs_event_list_new(const struct rs_event_list_opts *opts,
				   struct rs_event_list **ret)
{
	RS_AUTO(rs_event_list) *list = calloc(1, sizeof(*list));
	RS_TRY_ALLOC(list);
	RS_TRY(rs_opts_import(&list->opts, opts));
	if (!list->opts.pmu_folder)
		list->opts.pmu_folder = "/sys/bus/event_source/devices";
	*ret = RS_MOVE(list);
	return nullptr;
}

void rs_event_list_truncate(struct rs_event_list *list, size_t count)
{
	while (list->events.count > count)
		rs_event_free(list->events.items[--list->events.count]);
}

void rs_event_list_free(struct rs_event_list *list)
{
	if (!list)
		return;
	rs_event_list_close(list);
	rs_event_list_truncate(list, 0);
	rs_vec_free(&list->events);
	free(list);
}

struct rs_error *rs_event_list_add(struct rs_event_list *list, const struct perf_event_attr *attr,
				   const char *name, struct rs_event **ret)
{
	if (list->is_open)
		return rs_error_invalid("cannot add %s to a list that is open", name);
	RS_AUTO_FREE struct rs_event *event = calloc(1, sizeof(*event));
	RS_TRY_ALLOC(event && rs_vec_reserve(&list->events, 1));
	// The caller's headers may be older than ours.
	memcpy(&event->attr, attr, attr->size ? RS_MIN(attr->size, sizeof(*attr)) : sizeof(*attr));
	event->attr.size = sizeof(*attr);
	event->leader = event;
	event->group_size = 1;
	event->scale = 1;
	RS_TRY_ALLOC(event->name = strdup(name));
	if (ret)
		*ret = event;
	list->events.items[list->events.count++] = RS_MOVE(event);
	return nullptr;
}

static void lead(struct rs_event **members, size_t count)
{
	for (size_t i = 0; i < count; i++)
		members[i]->leader = members[0];
	if (count)
		members[0]->group_size = count;
}

// Cuts the group that spans the place before `index` in two.
static void split_before(struct rs_event_list *list, size_t index)
{
	if (index >= list->events.count)
		return;
	struct rs_event *leader = list->events.items[index]->leader;
	size_t before = 0;
	while (list->events.items[index - before] != leader)
		before++;
	size_t after = leader->group_size - before;
	leader->group_size = before;
	lead(list->events.items + index, after);
}

void rs_event_list_group(struct rs_event_list *list, size_t first, size_t count)
{
	if (list->is_open || first >= list->events.count)
		return;
	count = RS_MIN(count, list->events.count - first);
	split_before(list, first);
	split_before(list, first + count);
	lead(list->events.items + first, count);
}

void rs_event_list_remove(struct rs_event_list *list, struct rs_event *event)
{
	struct rs_event **events = list->events.items;
	size_t first = 0, at = 0;
	while (at < list->events.count && events[at] != event)
		at++;
	if (list->is_open || at == list->events.count)
		return;
	while (events[first] != event->leader)
		first++;
	size_t others = event->leader->group_size - 1;
	memmove(events + at, events + at + 1, (--list->events.count - at) * sizeof(*events));
	lead(events + first, others);
	list->latest -= at < list->latest;
	rs_event_free(event);
}

struct rs_error *rs_event_list_filter(struct rs_event_list *list, const char *filter)
{
	bool used = false;
	for (size_t i = list->latest; i < list->events.count; i++) {
		struct rs_event *event = list->events.items[i];
		if (!event->tracepoint && !rs_event_has_aux(event))
			continue;
		used = true;
		if (event->filter && event->tracepoint)
			RS_TRY(rs_set_text(&event->filter, "(%s) && (%s)", event->filter, filter));
		else if (event->filter)
			RS_TRY(rs_set_text(&event->filter, "%s, %s", event->filter, filter));
		else
			RS_TRY(rs_set_text(&event->filter, "%s", filter));
	}
	return used ? nullptr
		    : rs_error_invalid("the filter '%s' must follow a tracepoint", filter);
}

size_t rs_event_list_count(const struct rs_event_list *list)
{
	return list->events.count;
}

struct rs_event *rs_event_list_at(const struct rs_event_list *list, size_t index)
{
	return index < list->events.count ? list->events.items[index] : nullptr;
}
