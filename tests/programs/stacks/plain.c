// An ordinary chain of calls, to be built in many ways.
#include "spin.h"

FRAME static void inner(void)
{
	spin();
	STAY();
}

FRAME static void outer(void)
{
	while (time_left(1))
		inner();
}

int main(void)
{
	outer();
	return 0;
}
