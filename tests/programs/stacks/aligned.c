// Frames whose size is known only at run time.
#include <alloca.h>

#include "spin.h"

#define USE(pointer) __asm__ volatile("" ::"r"(pointer) : "memory")

FRAME static void with_alloca(size_t size)
{
	USE(alloca(size));
	spin();
	STAY();
}

// gcc finds this one's caller through a DWARF expression.
FRAME static void with_both(size_t size)
{
	_Alignas(256) char block[256];
	USE(block);
	USE(alloca(size));
	with_alloca(size);
	STAY();
}

FRAME static void over_aligned(size_t size)
{
	_Alignas(128) char block[128];
	USE(block);
	with_both(size);
	STAY();
}

int main(void)
{
	for (size_t i = 0; time_left(1); i++)
		over_aligned(1 + i * 37 % 500);
	return 0;
}
