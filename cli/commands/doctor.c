// Tries each ability rather than infer it, since seccomp and security modules have a say too.
#include <inttypes.h>
#include <ringside/event.h>
#include <ringside/machine.h>
#include <ringside/text.h>
#include <stdlib.h>
#include <sys/utsname.h>

#include "command.h"

constexpr uint64_t MIB = UINT64_C(1) << 20;

struct trial {
	const char *ability, *event;
	bool whole_cpus;
	uint64_t sample_type;
};

static const struct trial trials[] = {
	{ "sample your own programs", "cpu-clock:u", false, PERF_SAMPLE_IP },
	{ "sample kernel code", "cpu-clock:k", false, PERF_SAMPLE_CALLCHAIN },
	{ "sample whole CPUs and cgroups", "cpu-clock", true, PERF_SAMPLE_IP },
	{ "use hardware counters", "cycles:u", false, PERF_SAMPLE_IP },
	{ "record branches", "cycles:u", false, PERF_SAMPLE_BRANCH_STACK },
	{ "use tracepoints", "sched:sched_switch:k", false, PERF_SAMPLE_RAW },
	{ "use breakpoints", "mem:0x1000:w:u", false, PERF_SAMPLE_IP },
	{ "use uprobes", "/proc/self/exe:0", false, PERF_SAMPLE_IP },
};

// The events are never enabled.
static struct rs_error *attempt(const struct trial *trial)
{
	RS_AUTO(rs_event_list) *list = nullptr;
	RS_AUTO(rs_threads) *self = nullptr;
	RS_TRY(rs_event_list_new(nullptr, &list));
	RS_TRY(rs_event_list_parse(list, trial->event));
	for (size_t i = 0; i < rs_event_list_count(list); i++) {
		struct perf_event_attr *attr = rs_event_attr(rs_event_list_at(list, i));
		attr->disabled = 1;
		attr->sample_period = 10000000;
		attr->sample_type = trial->sample_type;
		if (trial->sample_type & PERF_SAMPLE_BRANCH_STACK)
			attr->branch_sample_type = PERF_SAMPLE_BRANCH_ANY;
	}
	if (!trial->whole_cpus)
		RS_TRY(rs_threads_new(&(pid_t){ RS_THIS_THREAD }, 1, &self));
	const struct rs_open_opts opts = { .size = sizeof(opts), .threads = self };
	return rs_event_list_open(list, &opts);
}

static struct rs_error *see_kernel_names(void)
{
	char address[32];
	FILE *symbols = fopen("/proc/kallsyms", "re");
	bool shown = false;
	// Per-CPU symbols, a few of which are at 0 for everyone, may come first.
	for (int i = 0; symbols && !shown && i < 64 && fscanf(symbols, "%31s%*[^\n]", address) == 1;
	     i++)
		shown = strtoull(address, nullptr, 16);
	if (symbols)
		fclose(symbols);
	if (shown)
		return nullptr;
	return rs_error_with_remedy(
		rs_error_new(RS_ERROR_UNSUPPORTED, "/proc/kallsyms shows no addresses"),
		"run as root, or 'sudo sysctl kernel.kptr_restrict=0 "
		"kernel.perf_event_paranoid=1'");
}

// Frees `failure`, and returns whether there was none.
static bool show(const char *ability, struct rs_error *failure)
{
	printf("  %-4s %s\n", failure ? "no" : "yes", ability);
	if (!failure)
		return true;
	const char *lines[] = { rs_error_message(failure), rs_error_remedy(failure) };
	for (int i = 0; i < 2 && lines[i]; i++) {
		fputs("         ", stdout);
		rs_text_write(stdout, RS_SYNTAX_PLAIN, lines[i]);
		putchar('\n');
	}
	rs_error_free(failure);
	return false;
}

static void show_limits(const struct rs_machine *machine, size_t cpus)
{
	puts("\nLimits");
	printf("  sample rate     %u Hz (kernel.perf_event_max_sample_rate)\n",
	       machine->max_sample_rate);
	printf("  kernel's walk   %u frames (kernel.perf_event_max_stack)\n", machine->max_stack);
	printf("  descriptors     %" PRIu64 " (ulimit -Hn)\n", machine->descriptor_limit);
	if (machine->locked_bytes == UINT64_MAX) {
		puts("  locked memory   no limit");
		return;
	}
	printf("  locked memory   %" PRIu64 " KiB (kernel.perf_event_mlock_kb and ulimit -l)\n",
	       machine->locked_bytes / 1024);
	if (machine->locked_bytes < 2 * MIB * cpus)
		puts("         Rings under 2 MiB a CPU may cut deep stacks short: raise either.");
}

static struct rs_error *run(void *settings, char **operands, int *status)
{
	(void)settings, (void)operands;
	struct rs_machine machine = { .size = sizeof(machine) };
	RS_AUTO(rs_cpus) *online = nullptr;
	RS_TRY(rs_machine_read(&machine));
	RS_TRY(rs_cpus_online(&online));
	struct utsname system = {};
	uname(&system);
	printf("Linux %s on %s, %zu CPUs online, kernel.perf_event_paranoid %d, %s\n\nYou can\n",
	       system.release, system.machine, rs_cpus_count(online), machine.paranoid,
	       machine.privileged ? "privileged" : "not privileged");
	for (size_t i = 0; i < sizeof(trials) / sizeof(*trials); i++)
		if (!show(trials[i].ability, attempt(&trials[i])) && i == 0)
			*status = EXIT_FAILURE;
	show("name kernel code", see_kernel_names());
	show_limits(&machine, rs_cpus_count(online));
	return nullptr;
}

const struct command doctor_command = {
	.name = "doctor",
	.summary = "Say what this machine allows, and how to get the rest",
	.description =
		"Tries each kind of event as the calling user, and changes nothing. It exits "
		"with 1 if not even your own programs can be sampled.",
	.run = run,
};
