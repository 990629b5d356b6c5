// Spends its time in innermost(), inlined into middle(), inlined into HOT().
// Usage: inlined [MILLISECONDS [FILE TO REMOVE AT THE END]]
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#ifndef HOT
#define HOT hot
#endif

static volatile unsigned sink;

__attribute__((always_inline)) static inline void innermost(unsigned step)
{
	sink = sink * 31 + step / (sink | 1);
}

__attribute__((always_inline)) static inline void middle(unsigned step)
{
	innermost(step);
}

__attribute__((noinline)) static void HOT(void)
{
	for (unsigned step = 0; step < 200000; step++)
		middle(step);
}

// Nothing calls this, so --gc-sections leaves its debug information pointing at address 0.
void dropped(void);
void dropped(void)
{
#pragma GCC unroll 500
	for (unsigned step = 0; step < 500; step++)
		middle(step);
}

int main(int argc, char **argv)
{
	long milliseconds = argc > 1 ? strtol(argv[1], NULL, 10) : 100;
	while (clock() < milliseconds * (CLOCKS_PER_SEC / 1000))
		HOT();
	return argc > 2 ? unlink(argv[2]) : 0;
}
