// Each call is its function's last instruction, so its return address lies in the next function.
#include "spin.h"

FRAME _Noreturn static void finish(void)
{
	while (time_left(1))
		spin();
	exit(0);
}

FRAME _Noreturn static void give_up(void)
{
	finish();
}

int main(void)
{
	give_up();
}
