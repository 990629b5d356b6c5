#include "recording/account.h"

#include <inttypes.h>
#include <ringside/text.h>
#include <string.h>

#include "output/percent.h"

#define MORE_LOCKED_MEMORY "raise `ulimit -l` or kernel.perf_event_mlock_kb"

// Of the time that short threads took: less is not worth a line.
constexpr uint64_t NOTABLE_NS = 10'000'000;
constexpr double NOTABLE_PERCENT = 10;

static const char *plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

static void print_totals(const struct rs_recorder_account *account, const char *output)
{
	bool is_large = account->file_bytes >= 1 << 20;
	fprintf(stderr, "ringside: wrote %" PRIu64 " sample%s", account->samples,
		plural(account->samples));
	if (output) {
		fputs(" to ", stderr);
		rs_text_write(stderr, RS_SYNTAX_PLAIN,
			      strcmp(output, "-") == 0 ? "standard output" : output);
		fprintf(stderr, " (%.1f %s)",
			(double)account->file_bytes / (is_large ? 1 << 20 : 1 << 10),
			is_large ? "MiB" : "KiB");
	}
	fprintf(stderr,
		": %" PRIu64 " lost, %" PRIu64 " throttled, %" PRIu64 " cut stack%s, %" PRIu64
		" unnamed\n",
		account->lost, account->throttled, account->truncated_stacks,
		plural(account->truncated_stacks), account->unnamed);
	if (account->reached_max_size)
		fputs("  The file reached --max-size, which ended the recording.\n", stderr);
	if (!account->samples && !account->lost)
		fputs("  No event came from the threads that were followed: check the event and "
		      "the target, record for longer, or sample more often.\n",
		      stderr);
}

static void print_loss(const struct rs_recorder_account *account)
{
	if (account->lost)
		fprintf(stderr,
			"  %.1f%% of the samples found no room in rings of %" PRIu64
			" KiB: sample less often (-F, -c), or %s.\n",
			percent_of(account->lost, account->lost + account->samples),
			account->ring_bytes >> 10,
			account->rings_limited ? MORE_LOCKED_MEMORY
					       : "try --threads or a larger -m");
	if (account->lost_margin)
		fprintf(stderr,
			"  The count of the lost may be off by up to %" PRIu64
			": after attaching, it can "
			"include repeats and mappings. Without loss, counts are exact.\n",
			account->lost_margin);
	if (account->lost_tracking)
		fprintf(stderr,
			"  %" PRIu64 " records of mappings, names or switches were lost. Running "
			"processes were read from /proc; short ones may lack names: try "
			"--threads.\n",
			account->lost_tracking);
	double unsampled =
		percent_of(account->unsampled_ns, account->unsampled_ns + account->sampled_ns);
	if (account->unsampled_ns >= NOTABLE_NS && unsampled >= NOTABLE_PERCENT)
		fprintf(stderr,
			"  %.0f%% of the CPU time has no samples, as threads ended before their "
			"next was due: raise -F, or sample whole CPUs with -a.\n",
			unsampled);
	if (account->throttled)
		fputs("  The kernel throttled the sampling, so busy stretches count for too "
		      "little: "
		      "lower -F, or raise kernel.perf_event_max_sample_rate.\n",
		      stderr);
}

static void print_cut_stacks(const struct rs_recorder_account *account, bool has_probes)
{
	if (account->shortened_stacks)
		fprintf(stderr,
			"  %" PRIu64
			" stack%s gave up depth to keep pace: try --threads, or lower -F.\n",
			account->shortened_stacks, plural(account->shortened_stacks));
	if (account->outgrown_stacks) {
		const char *remedy = "try --call-graph dwarf,64K and a larger -m";
		if (account->stack_bytes > 63 << 10)
			remedy = "the copy ends at that size or at an untouched page, so use less "
				 "stack";
		else if (account->rings_limited)
			remedy = "lower -F, or " MORE_LOCKED_MEMORY;
		fprintf(stderr,
			"  %" PRIu64 " stack%s went past the copy of up to %" PRIu32
			" bytes: %s.\n",
			account->outgrown_stacks, plural(account->outgrown_stacks),
			account->stack_bytes, remedy);
	}
	uint64_t others =
		account->truncated_stacks - account->shortened_stacks - account->outgrown_stacks;
	if (others && has_probes && account->stack_bytes)
		fprintf(stderr,
			"  %" PRIu64
			" stack%s met a probe of --on-slow, or code that cannot be unwound: "
			"see whether they are whole without it.\n",
			others, plural(others));
	else if (others)
		fprintf(stderr, "  %" PRIu64 " stack%s %s.\n", others, plural(others),
			account->stack_bytes
				? "met code that cannot be unwound: build it with "
				  "-fasynchronous-unwind-tables"
				: "reached the kernel's limit: use --call-graph dwarf, or raise "
				  "kernel.perf_event_max_stack");
}

static void print_unnamed(const struct rs_recorder_account *account)
{
	if (account->unnamed_runtimes & RS_RUNTIME_NODE)
		fputs("  To name JavaScript functions, run node with --perf-basic-prof.\n", stderr);
	if (account->unnamed_runtimes & RS_RUNTIME_JAVA)
		fputs("  To name Java methods, run java with -XX:+UnlockDiagnosticVMOptions "
		      "-XX:+DumpPerfMapAtExit -XX:+PreserveFramePointer.\n",
		      stderr);
	if (account->unnamed_runtimes & RS_RUNTIME_PYTHON)
		fputs("  To see Python functions, run python with -X perf.\n", stderr);
	bool is_explained = account->unnamed_runtimes && strstr(account->most_unnamed, "[JIT]");
	if (!account->unnamed || !*account->most_unnamed || is_explained)
		return;
	fprintf(stderr, "  %.1f%% of the samples are in code without names, mostly in ",
		percent_of(account->unnamed, account->samples));
	rs_text_write(stderr, RS_SYNTAX_PLAIN, account->most_unnamed);
	const char *remedy = "install its debug symbols, or set DEBUGINFOD_URLS";
	if (strstr(account->most_unnamed, "[JIT]"))
		remedy = "have its runtime write a perf map or a jitdump";
	else if (strstr(account->most_unnamed, "[kernel"))
		remedy = "record as root, or lower kernel.kptr_restrict";
	fprintf(stderr, ": %s.\n", remedy);
}

static void print_hidden_kernel(const struct rs_recorder_account *account)
{
	if (!account->kernel_hidden)
		return;
	if (account->unseen_kernel_ns)
		fprintf(stderr, "  %.2f s in the kernel", (double)account->unseen_kernel_ns / 1e9);
	else
		fputs("  Time in the kernel", stderr);
	fputs(" could not be sampled: set kernel.perf_event_paranoid to 1, or record as root.\n",
	      stderr);
}

static void print_waits(const struct rs_recorder_account *account)
{
	uint64_t waited = account->blocked_ns + account->runnable_ns;
	if (!waited)
		return;
	fprintf(stderr, "  Threads were blocked for %.2f s, and waited %.2f s for a CPU.\n",
		(double)account->blocked_ns / 1e9, (double)account->runnable_ns / 1e9);
	double stackless = percent_of(account->stackless_wait_ns, waited);
	if (account->kernel_hidden)
		fprintf(stderr,
			"  %.1f%% of that has no stack, as only long waits can be looked at, and "
			"none has kernel frames: set kernel.perf_event_paranoid to 1, or record as "
			"root.\n",
			stackless);
	else if (stackless >= 1)
		fprintf(stderr,
			"  %.1f%% of that has no stack: threads had yet to start, switched too "
			"often, "
			"or were already blocked and could not be read.\n",
			stackless);
	if (account->lost_switches)
		fprintf(stderr,
			"  %" PRIu64
			" records of switches were lost, so waits count for too little or "
			"too much: %s.\n",
			account->lost_switches,
			account->rings_limited ? MORE_LOCKED_MEMORY : "record fewer threads");
}

static void print_remedies(const struct rs_recorder_account *account, bool has_probes)
{
	print_loss(account);
	print_cut_stacks(account, has_probes);
	print_unnamed(account);
	print_hidden_kernel(account);
	print_waits(account);
}

void account_print(const struct rs_recorder_account *account, const char *output)
{
	print_totals(account, output);
	print_remedies(account, false);
}

void account_print_flight(const struct rs_recorder_account *account,
			  const struct rs_flight_figures *figures, bool has_probes)
{
	fprintf(stderr,
		"ringside: %" PRIu64 " snapshot%s written and %" PRIu64 " failed; of %" PRIu64
		" samples, %" PRIu64 " were lost and %" PRIu64 " had cut stacks\n",
		figures->snapshots, plural(figures->snapshots), figures->failed_snapshots,
		account->samples + account->lost, account->lost, account->truncated_stacks);
	if (!figures->snapshots && !figures->failed_snapshots)
		fputs("  No trigger came. For a snapshot at the end, give --on-exit.\n", stderr);
	print_remedies(account, has_probes);
}
