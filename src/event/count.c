// Starting, stopping and reading open events.
#include <errno.h>
#include <sys/ioctl.h>

#include "base/cursor.h"
#include "event/event.h"

// The kernel refuses a group whose counts would take more.
enum { MAX_READ_BYTES = 16384 };
enum { READ_PAUSE_US = 100, MOST_READ_PAUSES = 10000 };

struct range {
	size_t first, end;
};

static struct rs_error *select_descriptors(const struct rs_event *event, size_t descriptor,
					   struct range *ret)
{
	size_t count = event->descriptors.count;
	*ret = descriptor == RS_ALL_DESCRIPTORS ? (struct range){ 0, count }
						: (struct range){ descriptor, descriptor + 1 };
	if (!event->open_cpus)
		return rs_error_invalid("%s is not open", event->name);
	if (ret->end > count)
		return rs_error_invalid("%s has no descriptor %zu", event->name, descriptor);
	return nullptr;
}

static struct rs_error *set_enabled(struct rs_event *event, size_t descriptor, bool enabled)
{
	struct range range;
	RS_TRY(select_descriptors(event, descriptor, &range));
	if (descriptor == RS_ALL_DESCRIPTORS)
		event->enabled = enabled;
	for (size_t i = range.first; i < range.end; i++)
		if (ioctl(event->descriptors.items[i].fd,
			  enabled ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0))
			return rs_error_os(errno, "cannot %s %s", enabled ? "enable" : "disable",
					   event->name);
	return nullptr;
}

struct rs_error *rs_event_enable(struct rs_event *event, size_t descriptor)
{
	return set_enabled(event, descriptor, true);
}

struct rs_error *rs_event_disable(struct rs_event *event, size_t descriptor)
{
	return set_enabled(event, descriptor, false);
}

// Tracking starts first and stops last, so that no sample lacks its mappings.
static struct rs_error *set_list_enabled(struct rs_event_list *list, bool enabled)
{
	for (int pass = 0; pass < 2; pass++) {
		bool tracking = (pass == 0) == enabled;
		RS_VEC_EACH (event, &list->events)
			if ((*event)->leader == *event && (*event)->tracking == tracking)
				RS_TRY(set_enabled(*event, RS_ALL_DESCRIPTORS, enabled));
	}
	return nullptr;
}

struct rs_error *rs_event_list_enable(struct rs_event_list *list)
{
	return set_list_enabled(list, true);
}

struct rs_error *rs_event_list_disable(struct rs_event_list *list)
{
	return set_list_enabled(list, false);
}

struct rs_error *rs_event_list_start_thread(struct rs_event_list *list, pid_t tid)
{
	for (int tracking = 1; tracking >= 0; tracking--)
		RS_VEC_EACH (each, &list->events) {
			struct rs_event *event = *each;
			if (event->leader != event || !event->enabled ||
			    event->tracking != tracking)
				continue;
			for (size_t i = event->descriptors.count;
			     i-- && event->descriptors.items[i].tid == tid;)
				RS_TRY(set_enabled(event, i, true));
		}
	return nullptr;
}

static uint64_t take_if(struct rs_cursor *cursor, uint64_t present)
{
	return present ? rs_cursor_u64(cursor) : 0;
}

// An inherited group gives ECHILD while some child's copy is half made or half taken apart.
static ssize_t read_settled(int fd, void *into, size_t size)
{
	for (int pauses = 0;; pauses++) {
		ssize_t got = read(fd, into, size);
		if (got >= 0 || errno != ECHILD || pauses == MOST_READ_PAUSES)
			return got;
		usleep(READ_PAUSE_US);
	}
}

static struct rs_error *add_reading(const struct rs_event *event, int fd, struct rs_count *sum)
{
	uint64_t words[MAX_READ_BYTES / sizeof(uint64_t)];
	ssize_t size = read_settled(fd, words, sizeof(words));
	if (size < 0)
		return rs_error_os(errno, "cannot read %s", event->name);
	// A pinned event that found no counter reads as an empty file, and so as one never run.
	struct rs_cursor cursor = rs_cursor_over(words, size);
	uint64_t format = event->attr.read_format;
	uint64_t value = rs_cursor_u64(&cursor), lost = 0;
	sum->enabled_ns += take_if(&cursor, format & PERF_FORMAT_TOTAL_TIME_ENABLED);
	sum->running_ns += take_if(&cursor, format & PERF_FORMAT_TOTAL_TIME_RUNNING);
	bool grouped = format & PERF_FORMAT_GROUP;
	for (size_t member = 0; member <= (grouped ? event->group_position : 0); member++) {
		if (grouped)
			value = rs_cursor_u64(&cursor);
		sum->id = take_if(&cursor, format & PERF_FORMAT_ID);
		lost = take_if(&cursor, format & PERF_FORMAT_LOST);
	}
	sum->value += value;
	sum->lost += lost;
	return nullptr;
}

struct rs_error *rs_event_read(struct rs_event *event, size_t descriptor, struct rs_count *ret)
{
	struct range range;
	RS_TRY(select_descriptors(event, descriptor, &range));
	struct rs_count sum = {};
	for (size_t i = range.first; i < range.end; i++)
		RS_TRY(add_reading(event, event->descriptors.items[i].fd, &sum));
	*ret = sum;
	return nullptr;
}

uint64_t rs_count_scaled(const struct rs_count *count)
{
	if (!count->running_ns && count->enabled_ns)
		return 0;
	if (count->running_ns >= count->enabled_ns)
		return count->value;
	unsigned __int128 scaled =
		(unsigned __int128)count->value * count->enabled_ns / count->running_ns;
	return scaled > UINT64_MAX ? UINT64_MAX : (uint64_t)scaled;
}
