#include "spin.h"

FRAME static void read_clock(void)
{
	struct timespec now;
	for (int i = 0; i < 20000; i++)
		clock_gettime(CLOCK_MONOTONIC, &now);
}

int main(void)
{
	while (time_left(1))
		read_clock();
	return 0;
}
