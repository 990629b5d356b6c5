// Makes system calls from many different stacks, in several threads: usage `branches THREADS
// CALLS`.
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_THREADS = 64, STEP_COUNT = 16, MOST_DEPTH = 24 };

typedef void step(uint64_t choices, int depth);
static step *const steps[STEP_COUNT];
static volatile unsigned sink;
static long calls;

// As in a real program, each function has a usual callee and a few rare ones.
#define STEP(number)                                                                               \
	__attribute__((noinline)) static void step_##number(uint64_t choices, int depth)           \
	{                                                                                          \
		unsigned turn = choices % 8 ? 0 : 1 + (choices >> 3) % 3;                          \
		if (depth)                                                                         \
			steps[((number) * 5 + 1 + turn) % STEP_COUNT](choices >> 2, depth - 1);    \
		else                                                                               \
			syscall(SYS_getppid);                                                      \
		sink = (number);                                                                   \
	}
#define STEP_NAME(number) step_##number,
// clang-format off
#define EACH_STEP(X) \
	X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
// clang-format on
EACH_STEP(STEP)
static step *const steps[STEP_COUNT] = { EACH_STEP(STEP_NAME) };

static void *work(void *seed)
{
	uint64_t state = 0x9e3779b97f4a7c15 * (1 + (uintptr_t)seed);
	for (long i = 0; i < calls; i++) {
		state ^= state << 13;
		state ^= state >> 7;
		state ^= state << 17;
		step_0(state, (int)(state >> 56) % MOST_DEPTH);
	}
	return NULL;
}

int main(int argc, char **argv)
{
	long count = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
	if (count < 1 || count > MOST_THREADS)
		return 2;
	calls = strtol(argv[2], NULL, 10);
	pthread_t threads[MOST_THREADS];
	for (long i = 0; i < count; i++)
		if (pthread_create(&threads[i], NULL, work, (void *)i))
			return 1;
	for (long i = 0; i < count; i++)
		pthread_join(threads[i], NULL);
	return 0;
}
