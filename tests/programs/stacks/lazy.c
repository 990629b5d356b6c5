// Run with LD_BIND_NOT=1, every call goes through the PLT and the loader's resolver.
#include <unistd.h>

#include "spin.h"

FRAME static void bind_often(void)
{
	for (int i = 0; i < 20000; i++) {
		volatile int size = getpagesize();
		(void)size;
	}
}

int main(void)
{
	while (time_left(1))
		bind_often();
	return 0;
}
