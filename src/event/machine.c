#include <linux/capability.h>
#include <ringside/machine.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "base/error.h"
#include "base/file.h"
#include "base/opts.h"

static int64_t sysctl_or(const char *name, int64_t otherwise)
{
	int64_t value;
	return rs_read_number(&value, "/proc/sys/kernel/%s", name) ? value : otherwise;
}

// Capabilities in a user namespace count for nothing with perf events.
static uint64_t machine_wide_capabilities(void)
{
	const ino_t initial_namespace = 0xeffffffd;
	struct stat namespace;
	if (!stat("/proc/self/ns/user", &namespace) && namespace.st_ino != initial_namespace)
		return 0;
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct sets[2] = {};
	if (syscall(SYS_capget, &header, sets))
		return 0;
	return sets[0].effective | (uint64_t)sets[1].effective << 32;
}

static uint64_t lockable_bytes(void)
{
	struct rlimit limit = {};
	getrlimit(RLIMIT_MEMLOCK, &limit);
	uint64_t allowance = sysctl_or("perf_event_mlock_kb", 0) * RS_KIB *
			     (uint64_t)sysconf(_SC_NPROCESSORS_ONLN);
	return limit.rlim_cur > UINT64_MAX - allowance ? UINT64_MAX : limit.rlim_cur + allowance;
}

struct rs_error *rs_machine_read(struct rs_machine *machine)
{
	int64_t paranoid;
	if (!rs_read_number(&paranoid, "/proc/sys/kernel/perf_event_paranoid"))
		return rs_error_with_remedy(
			rs_error_unsupported("this kernel shows no perf events"),
			"mount /proc, and use a kernel built with CONFIG_PERF_EVENTS");
	uint64_t capabilities = machine_wide_capabilities();
	bool privileged = (capabilities >> CAP_PERFMON | capabilities >> CAP_SYS_ADMIN) & 1;
	bool locks_freely = (capabilities >> CAP_IPC_LOCK & 1) || paranoid < 0;
	struct rlimit descriptors = {};
	getrlimit(RLIMIT_NOFILE, &descriptors);
	struct rs_machine facts = {
		.locked_bytes = locks_freely ? UINT64_MAX : lockable_bytes(),
		.descriptor_limit = descriptors.rlim_max,
		.max_sample_rate = sysctl_or("perf_event_max_sample_rate", 100000),
		.max_stack = sysctl_or("perf_event_max_stack", 127),
		.paranoid = paranoid,
		.kptr_restrict = sysctl_or("kptr_restrict", 0),
		.privileged = privileged,
		.sees_kernel = privileged || paranoid < 2,
		.sees_whole_cpus = privileged || paranoid < 1,
	};
	rs_opts_export(machine, &facts);
	return nullptr;
}
