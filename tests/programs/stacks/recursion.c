// Recursion 1,000 deep, with frames of at least FRAME_BYTES.
#include "spin.h"

#ifndef FRAME_BYTES
#define FRAME_BYTES 1
#endif

FRAME static int descend(int depth)
{
	volatile char room[FRAME_BYTES];
	room[0] = 0;
	if (depth > 1)
		descend(depth - 1);
	else
		while (time_left(1))
			spin();
	return room[0];
}

int main(void)
{
	descend(1000);
	return 0;
}
