// Works, then becomes the program that its argument names. Linked at a fixed address, so that the
// two programs' code overlaps.
#include <unistd.h>

#include "spin.h"

FRAME static void before_exec(void)
{
	while (time_left(0.5))
		spin();
}

int main(int argc, char **argv)
{
	before_exec();
	return argc < 2 || execv(argv[1], argv + 1);
}
