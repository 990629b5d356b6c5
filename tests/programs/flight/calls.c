// Calls watched functions in ways that are hard to follow. Takes a way and a count.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FRAME __attribute__((noipa))

static volatile unsigned long sink;

FRAME void work(long steps)
{
	while (steps--)
		sink++;
}

// The kernel emulates a first instruction that is a push, and steps others in a page of its own.
FRAME void pushes(long steps)
{
	work(steps);
	sink += steps;
}

FRAME void steps_aside(long steps)
{
	work(steps);
	sink++;
}

FRAME void jumps(long steps)
{
	pushes(steps);
}

// Their callees have the same stack pointer, and differ only in a return address.
#define CALLER(name, callee)                                                                       \
	FRAME void name(void)                                                                      \
	{                                                                                          \
		callee(2000);                                                                      \
		sink++;                                                                            \
	}
CALLER(calls_pushes, pushes)
CALLER(calls_steps_aside, steps_aside)
CALLER(calls_jumps, jumps)

FRAME void nap(long ms)
{
	if (ms)
		usleep(ms * 1000);
	sink++;
}

static void *call_once(void *unused)
{
	nap(0);
	return unused;
}

// One call lasts for as long as all the others' threads come and go.
FRAME void crowd(long count)
{
	for (pthread_t thread; count--;)
		if (pthread_create(&thread, NULL, call_once, NULL) || pthread_join(thread, NULL))
			exit(1);
}

int main(int argc, char **argv)
{
	if (argc != 3)
		return 2;
	long count = atol(argv[2]);
	if (strcmp(argv[1], "crowd") == 0) {
		crowd(count);
	} else if (strcmp(argv[1], "naps") == 0) {
		while (count--)
			nap(10);
	} else {
		while (count--) {
			calls_pushes();
			calls_steps_aside();
			calls_jumps();
		}
	}
	return 0;
}
