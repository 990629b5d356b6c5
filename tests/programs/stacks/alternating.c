// Two callers take turns, with frames of one size, beyond the reach of the kernel's copy. Only the
// leaf tells which of them is the true one.
#include <string.h>

#include "spin.h"

#ifndef ROUNDS
#define ROUNDS 1000000
#endif

FRAME static void spin_left(void)
{
	BURN(ROUNDS);
}

FRAME static void spin_right(void)
{
	BURN(ROUNDS + 1);
}

FRAME static void shared(void (*leaf)(void))
{
	char room[70000];
	__asm__ volatile("" ::"r"(memset(room, 0, sizeof(room))) : "memory");
	leaf();
	STAY();
}

FRAME static void left(void)
{
	shared(spin_left);
	STAY();
}

FRAME static void right(void)
{
	shared(spin_right);
	STAY();
}

int main(void)
{
	while (time_left(1)) {
		left();
		right();
	}
	return 0;
}
