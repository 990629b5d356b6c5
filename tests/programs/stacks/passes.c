// Two passes go over each item in turn, through the very same frames, past the kernel's copy. Only
// the leaf tells which is true. With SHALLOW, the second takes longer and leaves the first's inner
// frames lying there.
#include "spin.h"

#ifndef ROUNDS
#define ROUNDS 100000
#endif
#ifndef SHALLOW
#define SHALLOW 0
#endif

enum { DEPTH = 200 };
static bool is_right;

FRAME static void spin_left(void)
{
	BURN(ROUNDS);
}

FRAME static void spin_right(void)
{
	BURN(ROUNDS * (SHALLOW ? 3L : 1L) + 1);
}

FRAME static void descend(int depth, long item)
{
	volatile long room[60];
	room[0] = item;
	if (depth > 1)
		descend(depth - 1, item);
	else
		(is_right ? spin_right : spin_left)();
	room[1] = room[0];
}

FRAME static void left(long item)
{
	is_right = false;
	descend(DEPTH, item);
	STAY();
}

FRAME static void right(long item)
{
	is_right = true;
	descend(SHALLOW ? 2 : DEPTH, item);
	STAY();
}

int main(void)
{
	for (long item = 0; time_left(1); item++) {
		left(item);
		right(item);
	}
	return 0;
}
