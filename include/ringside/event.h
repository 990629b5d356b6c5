/**
 * Events and lists of them: from perf's event syntax to open descriptors and their counts.
 *
 * Make a list, add events, adjust their attrs, open it on some CPUs and threads, and then read it
 * or map it (see ring.h). A list owns its events.
 */
#pragma once

#include <linux/perf_event.h>
#include <ringside/cpus.h>
#include <ringside/threads.h>

RS_BEGIN_DECLS

struct rs_event;
struct rs_event_list;

struct rs_event_list_opts {
	size_t size;
	const struct rs_listener *listener;
	/** Finds a uprobe's function. Pass rs_function_offset; without it only offsets work. */
	struct rs_error *(*locate)(const char *path, const char *function, uint64_t *offset);
	/** Stands for /sys/bus/event_source/devices. It must outlive the list. */
	const char *pmu_folder;
};

RS_API RS_MUST_USE struct rs_error *rs_event_list_new(const struct rs_event_list_opts *opts,
						      struct rs_event_list **ret);
/** Closes and frees every event. Free the list's ring set first. */
RS_API void rs_event_list_free(struct rs_event_list *list);
RS_DEFINE_AUTO(rs_event_list, rs_event_list_free)

/**
 * Appends the events that `text` names, as in "{cycles,instructions}:u,sched:sched_*": all or none.
 * A glob, or a generic event on a hybrid CPU, gives several. An attr holds only what the text says.
 */
RS_API RS_MUST_USE struct rs_error *rs_event_list_parse(struct rs_event_list *list,
							const char *text);
/** Appends cycles if this machine can sample them, and else cpu-clock. */
RS_API RS_MUST_USE struct rs_error *rs_event_list_add_default(struct rs_event_list *list);
/** Where cycles cannot be sampled, turns them into cpu-clock, with a warning; but no group's
 * member. */
RS_API RS_MUST_USE struct rs_error *rs_event_list_replace_cycles(struct rs_event_list *list);
/** Appends an event with a copy of `attr`. `ret` may be NULL. */
RS_API RS_MUST_USE struct rs_error *rs_event_list_add(struct rs_event_list *list,
						      const struct perf_event_attr *attr,
						      const char *name, struct rs_event **ret);
/** Frees an event of a closed list. If it led a group, the next member does. */
RS_API void rs_event_list_remove(struct rs_event_list *list, struct rs_event *event);
/** Makes `count` events of a closed list, from `first` on, one group that the first leads. */
RS_API void rs_event_list_group(struct rs_event_list *list, size_t first, size_t count);
/** Gives the tracepoints of the latest rs_event_list_parse() a filter such as "pid != 1". */
RS_API RS_MUST_USE struct rs_error *rs_event_list_filter(struct rs_event_list *list,
							 const char *filter);
RS_API size_t rs_event_list_count(const struct rs_event_list *list);
/** NULL past the end. */
RS_API struct rs_event *rs_event_list_at(const struct rs_event_list *list, size_t index);

/** Change it before opening. Afterwards it is what the kernel accepted. */
RS_API struct perf_event_attr *rs_event_attr(struct rs_event *event);
/** As perf shows it. It gains ":u" if opening had to leave the kernel out. */
RS_API const char *rs_event_name(const struct rs_event *event);
/** The event itself unless it is a member of another's group. */
RS_API struct rs_event *rs_event_leader(struct rs_event *event);
/** How many events its group has: 1 for an event on its own. */
RS_API size_t rs_event_group_size(const struct rs_event *event);
/** "system/name", its folder under tracefs's events/; NULL unless it is a tracepoint. */
RS_API const char *rs_event_tracepoint(const struct rs_event *event);
/** The PMU's name in sysfs, or NULL if the event's type is a fixed one. */
RS_API const char *rs_event_pmu(const struct rs_event *event);
/** Whether its PMU writes a trace to an AUX area. */
RS_API bool rs_event_has_aux(const struct rs_event *event);
/** A count times *scale is in this unit: "msec", "Joules" or "". */
RS_API const char *rs_event_unit(const struct rs_event *event, double *scale);
/** Keeps it to these CPUs of those that the list is opened on. NULL lifts that. */
RS_API void rs_event_set_cpus(struct rs_event *event, const struct rs_cpus *cpus);
/** Opens it on whole CPUs, even where the rest of the list follows threads. */
RS_API void rs_event_set_system_wide(struct rs_event *event);
/** Sends its records to the tracking rings. */
RS_API void rs_event_set_tracking(struct rs_event *event);

/** What an event's text said that should win over a recorder's own options. It only grows. */
struct rs_event_terms {
	const char *call_graph; /**< "fp", "dwarf", "lbr" or "no"; NULL if not given. */
	uint32_t stack_size;    /**< From stack-size=; or 0. */
	bool has_rate;          /**< period= or freq= is in the attr. */
	bool has_overwrite;     /**< overwrite or no-overwrite is in attr.write_backward. */
	bool has_inherit;       /**< inherit or no-inherit is in the attr. */
	bool has_levels;        /**< :u, :k or :h is in the attr, so opening will not narrow it. */
	bool no_time;           /**< time=0. */
	bool leader_samples;    /**< :S. The attr has PERF_SAMPLE_READ. */
};

RS_API const struct rs_event_terms *rs_event_terms(const struct rs_event *event);

struct rs_open_opts {
	size_t size;
	/** NULL: any CPU when following threads, and else every online one. */
	const struct rs_cpus *cpus;
	/** NULL: all threads. Those that have ended are passed over, unless all have. */
	const struct rs_threads *threads;
	/** Instead of threads: a cgroup's folder, or its name under the cgroup mount. */
	const char *cgroup;
	/** An event that this machine lacks gets no descriptors, and does not fail the call. */
	bool skip_unsupported;
};

/**
 * Opens each event on each CPU and thread: all or nothing. A group starts when its leader does, so
 * only a leader's `disabled` counts. What an old kernel lacks and can be done without is dropped
 * from the attrs, as is the kernel's code if the user may not see it. The soft limit on
 * descriptors is raised if need be; past the hard one, the error's errno is EMFILE.
 */
RS_API RS_MUST_USE struct rs_error *rs_event_list_open(struct rs_event_list *list,
						       const struct rs_open_opts *opts);
/**
 * Closes the descriptors that an event's whole group has on one CPU; the rest move down. Free the
 * list's ring set first.
 */
RS_API RS_MUST_USE struct rs_error *rs_event_list_close_cpu(struct rs_event_list *list,
							    const struct rs_event *event, int cpu);
/** The list can be opened again. */
RS_API void rs_event_list_close(struct rs_event_list *list);
RS_API RS_MUST_USE struct rs_error *rs_event_list_enable(struct rs_event_list *list);
RS_API RS_MUST_USE struct rs_error *rs_event_list_disable(struct rs_event_list *list);

/** One event on one CPU and thread. */
struct rs_descriptor {
	uint64_t id; /**< What its records carry. */
	int fd;
	int cpu;   /**< Or RS_ANY_CPU. */
	pid_t tid; /**< Or RS_ALL_THREADS. */
};

/** Lends them, by thread and then by CPU, until the list gains or loses a thread or is closed. */
RS_API const struct rs_descriptor *rs_event_descriptors(const struct rs_event *event,
							size_t *count);

/** In place of a descriptor's index: every one. */
#define RS_ALL_DESCRIPTORS SIZE_MAX

RS_API RS_MUST_USE struct rs_error *rs_event_enable(struct rs_event *event, size_t descriptor);
RS_API RS_MUST_USE struct rs_error *rs_event_disable(struct rs_event *event, size_t descriptor);

/** What attr.read_format does not ask for is 0. */
struct rs_count {
	uint64_t value;
	uint64_t enabled_ns, running_ns;
	uint64_t id;
	uint64_t lost; /**< Records that found no room in the ring. */
};

/** Reads one descriptor, or sums all. With PERF_FORMAT_GROUP it gives this member's part. */
RS_API RS_MUST_USE struct rs_error *rs_event_read(struct rs_event *event, size_t descriptor,
						  struct rs_count *ret);
/** The value, had the event had a counter all the time that it was enabled; 0 if it never ran. */
RS_API uint64_t rs_count_scaled(const struct rs_count *count);

enum rs_event_class {
	RS_EVENT_HARDWARE,
	RS_EVENT_SOFTWARE,
	RS_EVENT_CACHE,
	RS_EVENT_PMU,
	RS_EVENT_TRACEPOINT,
};

/** `alias` is a second spelling, or NULL. Both are borrowed for the call. */
typedef struct rs_error *rs_event_visitor(void *context, const char *name, const char *alias);

/** Visits the events of a class that this machine has. An error from `visit` ends it. */
RS_API RS_MUST_USE struct rs_error *rs_events_each(const struct rs_event_list_opts *opts,
						   enum rs_event_class which,
						   rs_event_visitor *visit, void *context);

RS_END_DECLS
