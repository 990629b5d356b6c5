// Opening a list on CPUs and threads, and closing it.
#include <errno.h>
#include <sys/ioctl.h>

#include "base/opts.h"
#include "event/cgroup.h"
#include "event/refusal.h"
#include "event/uprobe.h"

struct opening {
	struct rs_event_list *list;
	int cgroup;
	bool skip_unsupported;
	bool late;               // For a thread that joins an open list.
	struct rs_event *misfit; // A member that its weak group had no room for.
};

static struct rs_error *narrow(struct rs_cpus **cpus, const struct rs_cpus *limit)
{
	if (!limit)
		return nullptr;
	RS_AUTO(rs_cpus) *wider = RS_MOVE(*cpus);
	if (!rs_cpus_has(wider, RS_ANY_CPU))
		return rs_cpus_intersect(wider, limit, cpus);
	*cpus = rs_cpus_ref(limit);
	return nullptr;
}

static struct rs_error *place_group(struct rs_event **members, const struct rs_cpus *asked,
				    const struct rs_cpus *online, bool whole_cpus)
{
	struct rs_event *leader = members[0];
	for (size_t i = 0; i < leader->group_size; i++)
		whole_cpus |= members[i]->system_wide;
	// A PMU outside the cores names the one CPU that stands for each of its parts.
	bool is_uncore = leader->system_wide && leader->pmu_cpus && !leader->core_type;
	RS_AUTO(rs_cpus) *cpus = rs_cpus_ref(
		is_uncore || (whole_cpus && rs_cpus_has(asked, RS_ANY_CPU)) ? online : asked);
	for (size_t i = 0; i < leader->group_size; i++) {
		RS_TRY(narrow(&cpus, members[i]->only_cpus));
		if (!rs_cpus_has(cpus, RS_ANY_CPU))
			RS_TRY(narrow(&cpus, members[i]->pmu_cpus));
	}
	for (size_t i = 0; i < leader->group_size; i++) {
		struct rs_event *event = members[i];
		event->open_cpus = rs_cpus_ref(cpus);
		event->whole_cpus = whole_cpus;
		if (i)
			event->attr.disabled = event->attr.enable_on_exec = 0;
		if (whole_cpus)
			event->attr.inherit = 0;
		event->enabled = !event->attr.disabled;
		RS_TRY(rs_uprobe_prepare(event));
	}
	return nullptr;
}

static struct rs_error *place_events(struct rs_event_list *list, const struct rs_cpus *asked,
				     bool whole_cpus)
{
	RS_AUTO(rs_cpus) *online = nullptr;
	RS_AUTO(rs_cpus) *anywhere = nullptr;
	RS_TRY(rs_cpus_online(&online));
	RS_TRY(rs_cpus_new(&(int){ RS_ANY_CPU }, 1, &anywhere));
	if (asked && !rs_cpus_count(asked))
		return rs_error_invalid("the list of CPUs is empty");
	for (size_t i = 0; i < rs_cpus_count(asked); i++) {
		int cpu = rs_cpus_at(asked, i);
		if (cpu != RS_ANY_CPU && !rs_cpus_has(online, cpu))
			return rs_error_invalid("CPU %d is offline or does not exist", cpu);
	}
	if (!asked || rs_cpus_has(asked, RS_ANY_CPU))
		asked = anywhere;
	for (size_t i = 0; i < list->events.count; i += list->events.items[i]->group_size)
		RS_TRY(place_group(list->events.items + i, asked, online, whole_cpus));
	return nullptr;
}

// An event's first descriptor settles its attr. Returns -1 with errno set if nothing works.
static int open_relaxing(struct rs_event *event, const struct rs_place *place, bool late)
{
	struct perf_event_attr attr = event->attr;
	if (late && event->leader == event)
		attr.disabled = 1;
	if (late || event->descriptors.count)
		return rs_attr_open(attr, place);
	int fd;
	while ((fd = rs_attr_open(attr, place)) < 0 && rs_refusal_relax(event, errno, &attr))
		;
	if (fd >= 0)
		event->attr = attr;
	return fd;
}

static struct rs_error *apply_filter(const struct rs_event *event, int fd)
{
	if (!event->filter || !ioctl(fd, PERF_EVENT_IOC_SET_FILTER, event->filter))
		return nullptr;
	struct rs_error *error =
		rs_error_os(errno, "cannot filter %s by '%s'", event->name, event->filter);
	if (!event->tracepoint)
		return error;
	return rs_error_with_remedy(error, "its fields are in /sys/kernel/tracing/events/%s/format",
				    event->tracepoint);
}

static struct rs_error *open_descriptor(struct opening *opening, struct rs_event *event,
					const struct rs_place *place)
{
	RS_TRY_ALLOC(rs_vec_reserve(&event->descriptors, 1));
	bool saw_kernel = !event->attr.exclude_kernel;
	RS_AUTO_CLOSE int fd = open_relaxing(event, place, opening->late);
	if (fd < 0) {
		int cause = errno;
		bool regroups = event->weak && event->leader != event && rs_refusal_is_lack(cause);
		event->unsupported = opening->skip_unsupported && rs_refusal_is_lack(cause) &&
				     !event->descriptors.count && !regroups;
		opening->misfit = regroups ? event : nullptr;
		return event->unsupported ? nullptr : rs_refusal_explain(event, place, cause);
	}
	if (saw_kernel && event->attr.exclude_kernel)
		RS_TRY(rs_event_name_modifiers(event, "u"));
	RS_TRY(apply_filter(event, fd));
	uint64_t id;
	if (ioctl(fd, PERF_EVENT_IOC_ID, &id))
		return rs_error_os(errno, "cannot get the id of %s", event->name);
	event->descriptors.items[event->descriptors.count++] =
		(struct rs_descriptor){ id, rs_move_fd(&fd), place->cpu, place->tid };
	return nullptr;
}

static struct rs_error *open_event(struct opening *opening, struct rs_event *event, pid_t tid)
{
	const struct rs_event *leader = event->leader;
	event->unsupported |= leader->unsupported;
	for (size_t i = 0; i < rs_cpus_count(event->open_cpus) && !event->unsupported; i++) {
		struct rs_place place = {
			.tid = tid,
			.cpu = rs_cpus_at(event->open_cpus, i),
			.group = leader == event
					 ? -1
					 : leader->descriptors.items[event->descriptors.count].fd,
			.cgroup = leader->system_wide ? -1 : opening->cgroup,
		};
		RS_TRY(open_descriptor(opening, event, &place));
	}
	return nullptr;
}

// A ring that was mapped through the descriptor would keep the event running.
static void close_descriptor(const struct rs_descriptor *descriptor)
{
	ioctl(descriptor->fd, PERF_EVENT_IOC_DISABLE, 0);
	close(descriptor->fd);
}

static void close_latest(struct rs_event *event, pid_t tid)
{
	while (event->descriptors.count &&
	       event->descriptors.items[event->descriptors.count - 1].tid == tid)
		close(event->descriptors.items[--event->descriptors.count].fd);
}

static struct rs_error *open_thread(struct opening *opening, pid_t tid)
{
	struct rs_error *error = nullptr;
	size_t position = 0;
	RS_VEC_EACH (each, &opening->list->events) {
		struct rs_event *event = *each;
		if (error || event->whole_cpus != (tid == RS_ALL_THREADS))
			continue;
		error = open_event(opening, event, tid);
		position = event->leader == event ? 0 : position + !event->unsupported;
		event->group_position = position;
	}
	if (error)
		RS_VEC_EACH (event, &opening->list->events)
			close_latest(*event, tid);
	return error;
}

static struct rs_error *open_all(struct opening *opening, const struct rs_open_opts *opts)
{
	bool whole_cpus = !opts->threads || rs_threads_index(opts->threads, RS_ALL_THREADS) >= 0;
	RS_TRY(place_events(opening->list, opts->cpus, whole_cpus));
	RS_AUTO(rs_error) *gone = nullptr;
	bool found = false;
	for (size_t i = 0; !whole_cpus && i < rs_threads_count(opts->threads); i++) {
		struct rs_error *error = open_thread(opening, rs_threads_at(opts->threads, i));
		if (error && rs_error_errno(error) != ESRCH)
			return error;
		found |= !error;
		rs_error_keep_first(&gone, error);
	}
	if (gone && !found)
		return RS_MOVE(gone);
	return open_thread(opening, RS_ALL_THREADS);
}

static void dissolve_weak_group(struct rs_event_list *list, const struct rs_event *member)
{
	const struct rs_event *leader = member->leader;
	size_t first = 0, count = leader->group_size;
	while (list->events.items[first] != leader)
		first++;
	for (size_t i = first; i < first + count; i++) {
		rs_event_list_group(list, i, 1);
		list->events.items[i]->attr.disabled = leader->attr.disabled;
		list->events.items[i]->attr.enable_on_exec = leader->attr.enable_on_exec;
	}
}

struct rs_error *rs_event_list_open(struct rs_event_list *list, const struct rs_open_opts *given)
{
	struct rs_open_opts opts;
	RS_TRY(rs_opts_import(&opts, given));
	if (list->is_open)
		return rs_error_invalid("the events are already open");
	if (opts.cgroup && opts.threads)
		return rs_error_invalid("events follow threads or a cgroup, not both");
	RS_AUTO_CLOSE int cgroup = -1;
	if (opts.cgroup)
		RS_TRY(rs_cgroup_open(opts.cgroup, &cgroup));
	for (;;) {
		struct opening opening = { list, cgroup, opts.skip_unsupported };
		struct rs_error *error = open_all(&opening, &opts);
		if (!error)
			break;
		rs_event_list_close(list);
		if (!opening.misfit)
			return error;
		rs_error_free(error);
		dissolve_weak_group(list, opening.misfit);
		rs_warn(list->opts.listener,
			rs_error_unsupported("the weak group of %s does not fit, so its events are "
					     "counted apart",
					     opening.misfit->name));
	}
	list->is_open = true;
	return nullptr;
}

void rs_event_list_close(struct rs_event_list *list)
{
	// Members go first: without their leader they would run on their own.
	for (size_t i = list->events.count; i--;) {
		struct rs_event *event = list->events.items[i];
		RS_VEC_EACH (descriptor, &event->descriptors)
			close(descriptor->fd);
		rs_vec_free(&event->descriptors);
		rs_cpus_unref(RS_MOVE(event->open_cpus));
		event->unsupported = false;
		rs_uprobe_release(event);
	}
	list->is_open = false;
}

struct rs_error *rs_event_list_add_thread(struct rs_event_list *list, pid_t tid)
{
	if (tid < 0)
		return rs_error_invalid("%d is not a thread's id", tid);
	return open_thread(&(struct opening){ .list = list, .cgroup = -1, .late = true }, tid);
}

static void close_matching(struct rs_event *event, const pid_t *tid, const int *cpu)
{
	size_t kept = 0;
	RS_VEC_EACH (descriptor, &event->descriptors) {
		if (tid ? descriptor->tid == *tid : descriptor->cpu == *cpu)
			close_descriptor(descriptor);
		else
			event->descriptors.items[kept++] = *descriptor;
	}
	event->descriptors.count = kept;
}

void rs_event_list_remove_thread(struct rs_event_list *list, pid_t tid)
{
	for (size_t i = list->events.count; i--;)
		close_matching(list->events.items[i], &tid, nullptr);
}

static struct rs_error *leave_out(const struct rs_cpus *cpus, int cpu, struct rs_cpus **ret)
{
	RS_AUTO_VEC RS_VEC(int) others = {};
	for (size_t i = 0; i < rs_cpus_count(cpus); i++)
		if (rs_cpus_at(cpus, i) != cpu)
			RS_TRY_ALLOC(rs_vec_push(&others, rs_cpus_at(cpus, i)));
	return rs_cpus_new(others.items, others.count, ret);
}

struct rs_error *rs_event_list_close_cpu(struct rs_event_list *list, const struct rs_event *event,
					 int cpu)
{
	if (!rs_cpus_has(event->open_cpus, cpu))
		return rs_error_invalid("%s is not open on CPU %d", event->name, cpu);
	RS_AUTO(rs_cpus) *others = nullptr;
	RS_TRY(leave_out(event->open_cpus, cpu, &others));
	for (size_t i = list->events.count; i--;) {
		struct rs_event *member = list->events.items[i];
		if (member->leader != event->leader)
			continue;
		close_matching(member, nullptr, &cpu);
		rs_cpus_unref(member->open_cpus);
		member->open_cpus = rs_cpus_ref(others);
	}
	return nullptr;
}
