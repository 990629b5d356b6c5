// A library whose function has the name WORK and a frame of FRAME_BYTES.
#include "spin.h"

#ifndef FRAME_BYTES
#define WORK work
#define FRAME_BYTES 8
#endif

FRAME static void WORK(void)
{
	volatile char room[FRAME_BYTES];
	room[0] = 0;
	spin();
	room[0]++;
}

void run(void)
{
	WORK();
	STAY();
}
