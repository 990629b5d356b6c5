#include <errno.h>
#include <ringside/machine.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "event/refusal.h"

static bool raise_descriptor_limit(void)
{
	struct rlimit limit;
	bool raised = !getrlimit(RLIMIT_NOFILE, &limit) && limit.rlim_cur < limit.rlim_max &&
		      !setrlimit(RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max });
	errno = EMFILE;
	return raised;
}

int rs_attr_open(struct perf_event_attr attr, const struct rs_place *place)
{
	bool in_cgroup = place->cgroup >= 0;
	int fd;
	do
		fd = (int)syscall(SYS_perf_event_open, &attr,
				  in_cgroup ? place->cgroup : place->tid, place->cpu, place->group,
				  PERF_FLAG_FD_CLOEXEC | (in_cgroup ? PERF_FLAG_PID_CGROUP : 0));
	while (fd < 0 && (errno == EINTR || (errno == EMFILE && raise_descriptor_limit())));
	return fd;
}

bool rs_attr_works(struct perf_event_attr attr)
{
	const struct rs_place here = { RS_THIS_THREAD, RS_ANY_CPU, -1, -1 };
	attr.size = sizeof(attr);
	attr.disabled = attr.exclude_kernel = attr.exclude_hv = 1;
	RS_AUTO_CLOSE int fd = rs_attr_open(attr, &here);
	if (fd < 0 && errno == EOPNOTSUPP) {
		attr.exclude_guest = 1;
		fd = rs_attr_open(attr, &here);
	}
	return fd >= 0;
}

// What older kernels call invalid and a recording can do without, newest first.
static bool drop_newest_feature(struct perf_event_attr *attr)
{
	if (attr->read_format & PERF_FORMAT_LOST)
		attr->read_format &= ~(uint64_t)PERF_FORMAT_LOST;
	else if (attr->build_id)
		attr->build_id = 0;
	else if (attr->text_poke)
		attr->text_poke = 0;
	else if (attr->cgroup)
		attr->cgroup = 0;
	else if (attr->ksymbol || attr->bpf_event)
		attr->ksymbol = attr->bpf_event = 0;
	else
		return false;
	return true;
}

static bool leave_kernel_out(const struct rs_event *event, struct perf_event_attr *attr)
{
	if (attr->exclude_kernel ? attr->exclude_callchain_kernel : event->terms.has_levels)
		return false;
	attr->exclude_hv |= !attr->exclude_kernel;
	attr->exclude_kernel = attr->exclude_callchain_kernel = 1;
	return true;
}

bool rs_refusal_relax(const struct rs_event *event, int cause, struct perf_event_attr *attr)
{
	if (cause == EACCES)
		return leave_kernel_out(event, attr);
	if (event->max_precise && attr->precise_ip && rs_refusal_is_lack(cause)) {
		attr->precise_ip--;
		return true;
	}
	// Some PMUs, such as Apple's, cannot count guests and want to be told not to.
	if (cause == EOPNOTSUPP && !attr->exclude_guest && !attr->exclude_host) {
		attr->exclude_guest = 1;
		return true;
	}
	return cause == EINVAL && drop_newest_feature(attr);
}

bool rs_refusal_is_lack(int cause)
{
	return cause == ENOENT || cause == EOPNOTSUPP || cause == EINVAL || cause == ENXIO;
}

static struct rs_error *explain_denial(struct rs_error *error, const struct rs_event *event,
				       const struct rs_place *place,
				       const struct rs_machine *machine)
{
	int wanted = machine->paranoid;
	if (place->tid == RS_ALL_THREADS)
		wanted = 0;
	else if (event->terms.has_levels && !event->attr.exclude_kernel)
		wanted = 1;
	wanted = RS_MIN(wanted, 2);
	if (machine->privileged || rs_error_errno(error) == EPERM)
		return rs_error_with_remedy(error, "%s",
					    machine->privileged
						    ? "a seccomp filter, a security module or "
						      "kernel lockdown forbids it"
						    : "run as root; in a container, allow "
						      "perf_event_open and add CAP_PERFMON");
	if (wanted < machine->paranoid)
		return rs_error_with_remedy(error,
					    "kernel.perf_event_paranoid is %d: run as root, or "
					    "'sudo sysctl kernel.perf_event_paranoid=%d'",
					    machine->paranoid, wanted);
	return rs_error_with_remedy(error, "run as root: %s",
				    event->uprobe.path
					    ? "uprobes need it"
					    : "other users' processes, set-uid programs and some "
					      "events need it");
}

static const char *remedy_for_attr(const struct perf_event_attr *attr, bool is_member, int cause)
{
	if (attr->type == PERF_TYPE_BREAKPOINT)
		return cause == ENOSPC ? "the CPU has only a few breakpoint registers: use fewer"
				       : "align the address to the length; x86 cannot watch reads "
					 "alone, so use rw";
	if (cause == EBUSY)
		return "another program holds this PMU for itself: stop that first";
	if (!rs_refusal_is_lack(cause))
		return nullptr;
	if (cause != ENOENT && (attr->sample_type & PERF_SAMPLE_BRANCH_STACK))
		return "branch stacks need a hardware event, on a CPU that records branches";
	if (cause != ENOENT && attr->precise_ip)
		return "ask for less precision, or for the most there is with :P";
	if (cause == EINVAL && attr->inherit && (attr->sample_type & PERF_SAMPLE_READ))
		return "before Linux 6.12, samples that read counters cannot follow children: add "
		       "--no-inherit";
	if (cause == EINVAL && is_member)
		return "the group may need more counters than there are: split it, or add :W";
	return "this machine lacks the event or cannot use it this way; 'ringside list' shows what "
	       "it has";
}

struct rs_error *rs_refusal_explain(const struct rs_event *event, const struct rs_place *place,
				    int cause)
{
	char where[32] = "";
	if (place->tid > 0 && (cause == ESRCH || cause == EACCES))
		snprintf(where, sizeof(where), " on thread %d", place->tid);
	else if (cause == ENODEV && place->cpu != RS_ANY_CPU)
		snprintf(where, sizeof(where), " on CPU %d", place->cpu);
	// ENOENT's text would send people looking for a file.
	struct rs_error *error = rs_error_os(cause == ENOENT ? EOPNOTSUPP : cause,
					     "cannot open %s%s", event->name, where);
	struct rs_machine machine = { .size = sizeof(machine) };
	struct rs_error *no_perf_events =
		cause == ESRCH || cause == EMFILE ? nullptr : rs_machine_read(&machine);
	if (no_perf_events) {
		rs_error_free(error);
		return no_perf_events;
	}
	const struct perf_event_attr *attr = &event->attr;
	if (cause == EACCES || cause == EPERM)
		return explain_denial(error, event, place, &machine);
	if (cause == EMFILE)
		return rs_error_with_remedy(error, "each event takes a descriptor for each CPU and "
						   "thread: raise 'ulimit -Hn', or use fewer");
	if (cause == EINVAL && attr->freq && attr->sample_freq > machine.max_sample_rate)
		return rs_error_with_remedy(
			error, "sample at %u Hz or less (kernel.perf_event_max_sample_rate)",
			machine.max_sample_rate);
	if (cause == EOVERFLOW)
		return rs_error_with_remedy(
			error, "ask for %u frames or fewer (kernel.perf_event_max_stack)",
			machine.max_stack);
	const char *remedy = remedy_for_attr(attr, event->leader != event, cause);
	return remedy ? rs_error_with_remedy(error, "%s", remedy) : error;
}
