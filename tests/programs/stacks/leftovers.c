// A brief call goes past the kernel's copy, and then a long, shallow one takes its place. Most of
// the time the deep frames lie there dead, and lead up into the shallow call's live ones.
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "spin.h"

enum shape {
	THROUGH_POINTER, // The dead frames hang from a call through a pointer.
	SAME_FUNCTION,   // They hang from a live frame of their own function.
	LARGE_FRAME,     // They are one large frame and its caller.
	BOTH,            // Such a frame hangs from a live one of its caller's caller.
};
#ifndef SHAPE
#define SHAPE THROUGH_POINTER
#endif

enum { BRIEF = 200000, LONG = 10 * BRIEF, DEPTH = 200 };
static long rounds; // They vary, so that the loop keeps no step with the timer.

FRAME static void spin_deep(void)
{
	BURN(BRIEF);
	syscall(SYS_getppid);
	STAY();
}

FRAME static void spin_shallow(void)
{
	BURN(rounds);
}

FRAME static void descend(int depth, void (*leaf)(void))
{
	volatile long room[60];
	room[0] = 0;
	if (depth > 1)
		descend(depth - 1, leaf);
	else if (leaf)
		leaf();
	else
		BURN(rounds);
	room[1] = room[0];
}

FRAME static void large(void)
{
	char room[70000];
	__asm__ volatile("" ::"r"(memset(room, 0, sizeof(room))) : "memory");
	spin_deep();
	STAY();
}

FRAME static void enter(void)
{
	large();
	STAY();
}

FRAME static void work(bool is_large)
{
	if (is_large)
		enter();
	else
		BURN(rounds);
	STAY();
}

FRAME static void deep(void)
{
	if (SHAPE == BOTH)
		work(true);
	else if (SHAPE == LARGE_FRAME)
		enter();
	else
		descend(DEPTH, spin_deep);
	STAY();
}

FRAME static void shallow(void)
{
	if (SHAPE == BOTH)
		work(false);
	else if (SHAPE == LARGE_FRAME)
		spin_shallow();
	else
		descend(2, SHAPE == SAME_FUNCTION ? NULL : spin_shallow);
	STAY();
}

int main(void)
{
	while (time_left(1)) {
		for (long i = 0; i < 50; i++) {
			rounds = LONG / 2 + i * 1236067 % LONG;
			deep();
			shallow();
		}
	}
	return 0;
}
