// The kernel's copy stops at the first page of the frame that was never touched.
#include "spin.h"

FRAME static void large(void)
{
	volatile char room[40000];
	room[0] = 0;
	spin();
	room[0]++;
}

FRAME static void outer(void)
{
	while (time_left(1))
		large();
}

int main(void)
{
	volatile char fresh[32768]; // Gets below the pages that the loader touched.
	fresh[0] = 0;
	outer();
	return fresh[0];
}
