// The kernel's copy stops at the first page of the frame that was never touched.
#include "spin.h"

FRAME static void large(void)
{
	volatile char room[40000];
	room[0] = 0;
	spin();
	room[0]++;
}

// Leaves no frame, and makes outer's call name another function than the one that runs.
FRAME static void pass_on(void)
{
	large();
}

FRAME static void outer(void)
{
	while (time_left(1))
		pass_on();
}

int main(void)
{
	volatile char fresh[32768]; // Gets below the pages that the loader touched.
	fresh[0] = 0;
	outer();
	return fresh[0];
}
