#include <errno.h>
#include <limits.h>

#include "event/generic.h"
#include "event/resolve.h"
#include "event/terms.h"
#include "event/tracefs.h"

struct resolver {
	struct rs_event_list *list;
	const struct rs_event_text *text;
	const char *modifiers; // Those that end the head.
	struct rs_entries pmus;
	int tracefs;
};

static struct rs_error *append(const struct resolver *resolver, struct rs_event **ret)
{
	return rs_event_list_add(resolver->list, &(struct perf_event_attr){}, resolver->text->whole,
				 ret);
}

static struct rs_error *finish(const struct resolver *resolver, struct rs_event *event,
			       const struct rs_pmu *pmu)
{
	if (resolver->text->terms)
		RS_TRY(rs_terms_apply(event, pmu, resolver->text->terms));
	RS_TRY(rs_modifiers_apply(event, resolver->modifiers));
	return rs_modifiers_apply(event, resolver->text->modifiers);
}

static struct rs_error *list_pmus(struct resolver *resolver)
{
	return rs_entries_list(&resolver->pmus, resolver->list->opts.pmu_folder, ".", ".");
}

static struct rs_pmu pmu_at(const struct resolver *resolver, size_t index)
{
	return (struct rs_pmu){ resolver->list->opts.pmu_folder,
				rs_entries_at(&resolver->pmus, index) };
}

// Where one name gives events on several PMUs, each says which it is on.
static struct rs_error *name_with_pmu(const struct resolver *resolver, struct rs_event *event,
				      const char *name)
{
	const char *terms = resolver->text->terms ? resolver->text->terms : "";
	return rs_set_text(&event->name, "%s/%s%s%s/%s%s", event->pmu, name,
			   *name && *terms ? "," : "", terms, resolver->modifiers,
			   resolver->text->modifiers);
}

static struct rs_error *add_generic(struct resolver *resolver, const char *name,
				    const struct perf_event_attr *generic)
{
	if (generic->type != PERF_TYPE_SOFTWARE)
		RS_TRY(list_pmus(resolver));
	size_t core_types = 0;
	for (size_t i = 0; i < resolver->pmus.count; i++)
		core_types += rs_pmu_is_core_type(pmu_at(resolver, i));
	struct rs_event *event;
	if (core_types < 2) {
		RS_TRY(rs_event_list_add(resolver->list, generic, resolver->text->whole, &event));
		return finish(resolver, event, nullptr);
	}
	for (size_t i = 0; i < resolver->pmus.count; i++) {
		if (!rs_pmu_is_core_type(pmu_at(resolver, i)))
			continue;
		RS_TRY(append(resolver, &event));
		RS_TRY(rs_pmu_adopt(pmu_at(resolver, i), event));
		rs_pmu_set_generic(event, generic);
		RS_TRY(name_with_pmu(resolver, event, name));
		RS_TRY(finish(resolver, event, nullptr));
	}
	return nullptr;
}

// `name` is that of PMUs, if terms follow, or else that of an event which some PMUs have.
static struct rs_error *add_from_pmus(struct resolver *resolver, const char *name)
{
	RS_TRY(list_pmus(resolver));
	for (size_t i = 0; i < resolver->pmus.count; i++) {
		struct rs_pmu pmu = pmu_at(resolver, i);
		bool names_pmu = resolver->text->terms && rs_pmu_matches(pmu, name);
		if (!names_pmu && !rs_pmu_has(pmu, "events", name))
			continue;
		struct rs_event *event;
		RS_TRY(append(resolver, &event));
		RS_TRY(rs_pmu_adopt(pmu, event));
		if (names_pmu ? strcmp(pmu.name, name) != 0 : event->pmu_cpus != nullptr)
			RS_TRY(name_with_pmu(resolver, event, names_pmu ? "" : name));
		if (!names_pmu)
			RS_TRY(rs_terms_apply(event, &pmu, name));
		RS_TRY(finish(resolver, event, &pmu));
	}
	return nullptr;
}

static struct rs_error *add_tracepoint(void *context, const char *name, const char *)
{
	const struct resolver *resolver = context;
	struct rs_event *event;
	RS_TRY(rs_event_list_add(resolver->list,
				 &(struct perf_event_attr){ .type = PERF_TYPE_TRACEPOINT }, name,
				 &event));
	RS_TRY(rs_set_text(&event->tracepoint, "%s", name));
	event->tracepoint[strcspn(name, ":")] = '/';
	uint64_t id;
	RS_TRY(rs_tracepoint_id(resolver->tracefs, event->tracepoint, &id));
	event->attr.config = id;
	return finish(resolver, event, nullptr);
}

// Adds nothing if there is no such tracepoint.
static struct rs_error *add_tracepoints(struct resolver *resolver, const char *head)
{
	const char *end = strchrnul(strchr(head, ':') + 1, ':');
	RS_AUTO_FREE char *name = strndup(head, end - head);
	RS_TRY_ALLOC(name);
	resolver->modifiers = end + (*end != 0);
	RS_TRY(rs_tracefs_open(&resolver->tracefs));
	if (strpbrk(name, "*?["))
		return rs_tracepoints_each(name, add_tracepoint, resolver);
	size_t before = resolver->list->events.count;
	struct rs_error *error = add_tracepoint(resolver, name, nullptr);
	if (error && (rs_error_errno(error) == ENOENT || rs_error_errno(error) == ENOTDIR)) {
		rs_error_free(RS_MOVE(error));
		rs_event_list_truncate(resolver->list, before);
	}
	return error;
}

static struct rs_error *add_uprobe(struct resolver *resolver, char *head, bool is_return)
{
	struct rs_event *event;
	RS_TRY(append(resolver, &event));
	event->uprobe.is_return = is_return;
	RS_TRY(rs_uprobe_parse(resolver->list, event, head, &resolver->modifiers));
	return finish(resolver, event, nullptr);
}

static struct rs_error *add_breakpoint(struct resolver *resolver, char *head)
{
	struct rs_event *event;
	RS_TRY(append(resolver, &event));
	RS_TRY(rs_breakpoint_parse(event, head, &resolver->modifiers));
	return finish(resolver, event, nullptr);
}

static struct rs_error *resolve(struct resolver *resolver, char *head)
{
	const size_t *count = &resolver->list->events.count, before = *count;
	char *colon = strchr(head, ':'), *rest = colon ? colon + 1 : head + strlen(head);
	RS_AUTO_FREE char *name = strndup(head, strcspn(head, ":"));
	RS_TRY_ALLOC(name);
	if (colon && !strcmp(name, "mem"))
		return add_breakpoint(resolver, rest);
	if (colon && (!strcmp(name, "uprobe") || !strcmp(name, "uretprobe")))
		return add_uprobe(resolver, rest, !strcmp(name, "uretprobe"));
	if (strchr(name, '/'))
		return add_uprobe(resolver, head, false);

	resolver->modifiers = rest;
	struct perf_event_attr generic = {};
	if (rs_generic_find(name, &generic))
		return add_generic(resolver, name, &generic);
	if (!rest[strspn(rest, RS_MODIFIERS)])
		RS_TRY(add_from_pmus(resolver, name));
	if (*count > before || !colon)
		return *count > before ? nullptr : rs_unknown_event(resolver->list, name);

	RS_TRY(add_tracepoints(resolver, head));
	if (*count > before)
		return nullptr;
	char system[NAME_MAX + 8];
	snprintf(system, sizeof(system), "events/%s", name);
	RS_AUTO_FREE char *program =
		faccessat(resolver->tracefs, system, F_OK, 0) ? rs_uprobe_find_file(name) : nullptr;
	return program ? add_uprobe(resolver, head, false) : rs_unknown_event(resolver->list, head);
}

struct rs_error *rs_event_resolve(struct rs_event_list *list, struct rs_event_text *text)
{
	struct resolver resolver = { .list = list, .text = text, .modifiers = "", .tracefs = -1 };
	struct rs_error *error = resolve(&resolver, text->head);
	rs_entries_free(&resolver.pmus);
	rs_drop_fd(&resolver.tracefs);
	return error;
}
