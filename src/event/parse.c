// Cuts event text into groups and events.
#include <ctype.h>

#include "event/refusal.h"
#include "event/resolve.h"
#include "event/terms.h"

enum { MAX_TEXT_BYTES = 1 << 20 };

static bool starts_with(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

static void skip_space(const char **text)
{
	while (isspace((unsigned char)**text))
		++*text;
}

// A slash opens the terms, except in a uprobe's path and before a breakpoint's length.
static size_t head_length(const char *text)
{
	const char *at = text;
	if (starts_with(at, "mem:")) {
		at += strcspn(at, "/,}");
		at += *at == '/' && isdigit((unsigned char)at[1]);
	} else {
		if (starts_with(at, "uprobe:") || starts_with(at, "uretprobe:"))
			at = strchr(at, ':') + 1;
		size_t path = strcspn(at, ":,=}");
		if (path && at[path] == ':' && at[path - 1] != '/')
			at += path;
	}
	return at + strcspn(at, "/,}") - text;
}

static struct rs_error *parse_event(struct rs_event_list *list, const char **text)
{
	skip_space(text);
	const char *start = *text;
	size_t head = head_length(start), closing = 0;
	if (!head)
		return *start == '/' ? rs_error_invalid("a uprobe is written BINARY:FUNCTION")
				     : rs_error_invalid("an event's name is missing");
	if (start[head] == '/') {
		closing = head + 1 + rs_terms_span(start + head + 1, '/');
		if (!start[closing])
			return rs_error_invalid("the terms lack their closing '/'");
	}
	size_t length = closing ? closing + strcspn(start + closing, ",}") : head;
	*text += length;
	while (isspace((unsigned char)start[length - 1]))
		length--;

	RS_AUTO_FREE char *whole = strndup(start, length);
	RS_AUTO_FREE char *parts = strndup(start, length);
	RS_TRY_ALLOC(whole && parts);
	struct rs_event_text event = { .whole = whole, .head = parts, .modifiers = "" };
	if (closing) {
		parts[head] = parts[closing] = 0;
		event.terms = parts + head + 1;
		event.modifiers = parts + closing + 1 + (parts[closing + 1] == ':');
	}
	return rs_event_resolve(list, &event);
}

// No group can span types of core, so such a one becomes a group for each type, and one for the
// rest.
static void form_groups(struct rs_event_list *list, size_t first)
{
	struct rs_event **events = list->events.items;
	size_t end = list->events.count;
	uint32_t core_type = 0;
	bool spans_types = false;
	for (size_t i = first; i < end; i++) {
		spans_types |=
			core_type && events[i]->core_type && events[i]->core_type != core_type;
		core_type = core_type ? core_type : events[i]->core_type;
	}
	for (size_t next; first < end; first = next) {
		next = first + 1;
		for (size_t i = next; i < end; i++) {
			struct rs_event *event = events[i];
			if (spans_types && event->core_type != events[first]->core_type)
				continue;
			memmove(events + next + 1, events + next, (i - next) * sizeof(*events));
			events[next++] = event;
		}
		rs_event_list_group(list, first, next - first);
	}
}

static struct rs_error *parse_group(struct rs_event_list *list, const char **text)
{
	size_t first = list->events.count;
	do {
		++*text;
		if (**text == '{')
			return rs_error_invalid("groups cannot nest");
		RS_TRY(parse_event(list, text));
	} while (**text == ',');
	if (**text != '}')
		return rs_error_invalid("a group lacks its closing '}'");
	form_groups(list, first);
	if (*++*text != ':')
		return nullptr;

	RS_AUTO_FREE char *modifiers = strndup(*text + 1, strcspn(*text + 1, ", "));
	RS_TRY_ALLOC(modifiers);
	*text += 1 + strlen(modifiers);
	for (size_t i = first; i < list->events.count; i++)
		RS_TRY(rs_modifiers_apply(list->events.items[i], modifiers));
	return nullptr;
}

static struct rs_error *parse_items(struct rs_event_list *list, const char *text)
{
	for (;; text++) {
		skip_space(&text);
		const char *after_label = text + strcspn(text, "{,/:");
		if (*after_label == '{') {
			text = after_label;
			RS_TRY(parse_group(list, &text));
		} else {
			RS_TRY(parse_event(list, &text));
		}
		skip_space(&text);
		if (*text != ',')
			return *text ? rs_error_invalid("unexpected '%c'", *text) : nullptr;
	}
}

struct rs_error *rs_event_list_parse(struct rs_event_list *list, const char *text)
{
	if (strnlen(text, MAX_TEXT_BYTES) == MAX_TEXT_BYTES)
		return rs_error_invalid("event text must be shorter than 1 MiB");
	size_t before = list->events.count;
	struct rs_error *error = parse_items(list, text);
	if (error) {
		rs_event_list_truncate(list, before);
		if (*text && strstr(rs_error_message(error), text))
			return error;
		return rs_error_with_context(error, "in the event '%.200s'", text);
	}
	list->latest = before;
	return nullptr;
}

static bool can_sample_cycles(void)
{
	// Some virtual machines count cycles but cannot interrupt on them, so ask to sample.
	struct perf_event_attr cycles = { .type = PERF_TYPE_HARDWARE,
					  .config = PERF_COUNT_HW_CPU_CYCLES,
					  .sample_period = 1000000 };
	return rs_attr_works(cycles);
}

struct rs_error *rs_event_list_add_default(struct rs_event_list *list)
{
	return rs_event_list_parse(list, can_sample_cycles() ? "cycles" : "cpu-clock");
}

struct rs_error *rs_event_list_replace_cycles(struct rs_event_list *list)
{
	RS_VEC_EACH (each, &list->events) {
		struct rs_event *event = *each;
		struct perf_event_attr *attr = &event->attr;
		if (attr->type != PERF_TYPE_HARDWARE || attr->config != PERF_COUNT_HW_CPU_CYCLES ||
		    event->leader != event || can_sample_cycles())
			continue;
		rs_warn(list->opts.listener,
			rs_error_unsupported(
				"this machine cannot sample %s, so cpu-clock stands in",
				event->name));
		attr->type = PERF_TYPE_SOFTWARE;
		attr->config = PERF_COUNT_SW_CPU_CLOCK;
		attr->precise_ip = event->max_precise = 0;
		bool is_narrowed = attr->exclude_kernel != attr->exclude_user;
		RS_TRY(rs_set_text(&event->name, "cpu-clock%s",
				   !is_narrowed           ? ""
				   : attr->exclude_kernel ? ":u"
							  : ":k"));
	}
	return nullptr;
}
