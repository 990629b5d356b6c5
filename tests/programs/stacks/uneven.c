// Shallow and deep stacks through the same outer frames: a small copy holds only the former whole.
#include "spin.h"

FRAME static void padded(void)
{
	volatile char room[800];
	room[0] = 0;
	spin();
	room[0]++;
}

FRAME static void outer(void)
{
	while (time_left(1)) {
		spin();
		padded();
	}
}

int main(void)
{
	outer();
	return 0;
}
