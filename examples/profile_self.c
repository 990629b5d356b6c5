// A program records itself, with whole stacks, while it does some work.
//
//	profile_self [FILE]; ringside report -i FILE
#include <inttypes.h>
#include <ringside/recorder.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

[[gnu::noinline]] static unsigned collatz_steps(uint64_t number)
{
	unsigned steps = 0;
	for (; number > 1; steps++)
		number = number % 2 ? 3 * number + 1 : number / 2;
	return steps;
}

[[gnu::noinline]] static unsigned find_longest(void)
{
	unsigned longest = 0;
	clock_t end = clock() + CLOCKS_PER_SEC / 5;
	for (uint64_t start = 1; start % 1024 || clock() < end; start++) {
		unsigned steps = collatz_steps(start);
		longest = steps > longest ? steps : longest;
	}
	return longest;
}

static struct rs_error *profile(const char *path)
{
	pid_t self = getpid();
	struct rs_recorder_opts opts = {
		.size = sizeof(opts), .pids = &self, .pid_count = 1, .output = path
	};
	RS_AUTO(rs_recorder) *recorder = nullptr;
	RS_TRY(rs_recorder_open(&opts, &recorder));
	RS_TRY(rs_recorder_start(recorder));

	printf("the longest sequence has %u steps\n", find_longest());

	struct rs_recorder_account account = { .size = sizeof(account) };
	RS_TRY(rs_recorder_finish(recorder, &account));
	printf("%" PRIu64 " samples are in %s\n", account.samples, path);
	return nullptr;
}

int main(int argc, char **argv)
{
	RS_AUTO(rs_error) *error = profile(argc > 1 ? argv[1] : "perf.data");
	if (!error)
		return 0;
	fprintf(stderr, "%s\n", rs_error_message(error));
	if (rs_error_remedy(error))
		fprintf(stderr, "%s\n", rs_error_remedy(error));
	return 1;
}
