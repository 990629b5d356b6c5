// What the programs with known stacks share. Each burns STACKS_MS (300) milliseconds of CPU.
#pragma once

#include <stdbool.h>
#include <stdlib.h>
#include <time.h>

// A function that keeps its name and its own frame.
#ifdef __clang__
#define FRAME __attribute__((noinline))
#else
#define FRAME __attribute__((noipa))
#endif
// After a call, keeps it from becoming a jump.
#define STAY() __asm__ volatile("" ::: "memory")

#define BURN(rounds)                                                                               \
	for (long round = 0; round < (rounds); round++)                                            \
	STAY()

// Whether less than `part` of the time has gone.
static inline bool time_left(double part)
{
	const char *text = getenv("STACKS_MS");
	static clock_t start;
	if (!start)
		start = clock();
	return clock() - start < part * (text ? atof(text) : 300) * CLOCKS_PER_SEC / 1000;
}

FRAME __attribute__((unused)) static void spin(void)
{
	BURN(500000);
}
