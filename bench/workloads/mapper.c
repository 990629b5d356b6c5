// Maps its own file as code COUNT times, and computes a little after each.
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>

int main(int argc, char **argv)
{
	int self = open("/proc/self/exe", O_RDONLY);
	for (long left = argc == 2 ? atol(argv[1]) : 0; left > 0; left--) {
		if (mmap(NULL, 4096, PROT_READ | PROT_EXEC, MAP_PRIVATE, self, 0) == MAP_FAILED)
			return 1;
		for (volatile int spin = 0; spin < 50000; spin++)
			continue;
	}
	return 0;
}
