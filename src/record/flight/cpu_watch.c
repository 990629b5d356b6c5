#include "record/flight/cpu_watch.h"

#include <ctype.h>
#include <inttypes.h>

#include "base/error.h"
#include "base/file.h"
#include "record/flight/probes.h"

struct rs_error *rs_cpu_watch_open(struct rs_cpu_watch *watch, const struct rs_flight_opts *opts,
				   const struct rs_target *target, clockid_t clock)
{
	*watch = (struct rs_cpu_watch){ .percent = opts->cpu_percent, .for_ns = opts->cpu_for_ns };
	if (!watch->percent)
		return nullptr;
	// A clock that counts for a whole CPU runs while it idles, too.
	if (target->kind == RS_TARGET_CPUS && !opts->recorder->cgroup) {
		watch->whole_cpus = target->cpus;
		return nullptr;
	}
	RS_TRY(rs_event_list_new(nullptr, &watch->counter));
	RS_TRY(rs_event_list_parse(watch->counter, "cpu-clock"));
	rs_follow_target(rs_event_list_at(watch->counter, 0), target, clock);
	return rs_target_open(target, opts->recorder->cgroup, watch->counter);
}

void rs_cpu_watch_close(struct rs_cpu_watch *watch)
{
	rs_event_list_free(watch->counter);
}

uint64_t rs_cpu_watch_interval_ns(const struct rs_cpu_watch *watch)
{
	uint64_t interval = RS_MAX(watch->for_ns / 4, 50 * RS_NS_PER_MS);
	return RS_MIN(interval, 500 * RS_NS_PER_MS);
}

static struct rs_error *read_busy_ns(const struct rs_cpus *cpus, uint64_t *ret)
{
	enum { IDLE = 3, IO_WAIT, STOLEN = 7 };
	RS_AUTO_BUF text = {};
	RS_TRY(rs_read_file(&text, "/proc/stat"));
	uint64_t ticks = 0;
	for (char *at = (char *)rs_buf_string(&text); (at = strstr(at, "\ncpu"));) {
		at += strlen("\ncpu");
		if (!isdigit((unsigned char)*at) || !rs_cpus_has(cpus, (int)strtol(at, &at, 10)))
			continue;
		for (int field = 0; field < STOLEN; field++) {
			uint64_t spent = strtoull(at, &at, 10);
			ticks += field == IDLE || field == IO_WAIT ? 0 : spent;
		}
	}
	*ret = ticks * (RS_NS_PER_S / (uint64_t)sysconf(_SC_CLK_TCK));
	return nullptr;
}

struct rs_error *rs_cpu_watch_look(struct rs_cpu_watch *watch, const struct rs_triggers *triggers)
{
	uint64_t now = rs_clock_ns(CLOCK_MONOTONIC);
	if (!watch->percent || now - watch->looked_at < rs_cpu_watch_interval_ns(watch))
		return nullptr;
	struct rs_count used = {};
	RS_TRY(watch->whole_cpus ? read_busy_ns(watch->whole_cpus, &used.value)
				 : rs_event_read(rs_event_list_at(watch->counter, 0),
						 RS_ALL_DESCRIPTORS, &used));
	uint64_t percent =
		(used.value - RS_MIN(watch->used_ns, used.value)) * 100 / (now - watch->looked_at);
	if (!watch->looked_at || percent <= watch->percent) {
		watch->busy_since = 0;
		watch->has_fired = false;
	} else if (!watch->busy_since) {
		watch->busy_since = watch->looked_at;
	}
	if (watch->busy_since && !watch->has_fired && now - watch->busy_since >= watch->for_ns) {
		watch->has_fired = true;
		rs_triggers_fire(triggers, RS_TRIGGER_AUTOMATIC, 0,
				 "CPU use above %" PRIu64 "%% for %.1f s", watch->percent,
				 (double)(now - watch->busy_since) / RS_NS_PER_S);
	}
	watch->looked_at = now;
	watch->used_ns = used.value;
	return nullptr;
}
