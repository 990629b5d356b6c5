// Spends known CPU times in known stacks: usage `shares STEADY_MS VARIED_MS [THREAD_NAME]`.
// main > steady; main > recurse (x4) > varied, whose loop is the inlined spin.
#include <stdlib.h>
#include <sys/prctl.h>
#include <time.h>

static volatile unsigned long sink;

static long cpu_us(void)
{
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static inline __attribute__((always_inline)) void spin(long ms, unsigned long step)
{
	for (long end = cpu_us() + 1000 * ms; cpu_us() < end;)
		for (int i = 0; i < 200000; i++)
			sink += step;
}

__attribute__((noipa)) static void steady(long ms)
{
	spin(ms, 1);
}

__attribute__((noipa)) static void varied(long ms)
{
	spin(ms, 2);
}

__attribute__((noipa)) static void recurse(int depth, long ms)
{
	if (depth)
		recurse(depth - 1, ms);
	else
		varied(ms);
	sink++;
}

int main(int argc, char **argv)
{
	if (argc < 3)
		return 2;
	if (argc > 3)
		prctl(PR_SET_NAME, argv[3]);
	steady(atol(argv[1]));
	recurse(3, atol(argv[2]));
	return 0;
}
