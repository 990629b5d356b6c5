// A function without code has an entry in the unwind table, at the same address as the next one's.
#include "spin.h"

__asm__(".text\n.cfi_startproc\n.cfi_endproc");

// Its frame is too large to be guessed.
FRAME static void outer(void)
{
	volatile char room[4000];
	room[0] = 0;
	while (time_left(1))
		spin();
	room[0]++;
}

int main(void)
{
	outer();
	return 0;
}
