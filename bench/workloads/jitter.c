// Generates COUNT functions, lists them in a jitdump, and runs each for a moment.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

// Counts its argument down to zero.
#ifdef __aarch64__
static const uint32_t countdown[4] = { 0xf1000400, 0x54ffffe1, 0xd65f03c0 };
#else
static const uint8_t countdown[16] = { 0x48, 0xff, 0xcf, 0x75, 0xfb, 0xc3 };
#endif

struct entry {
	uint32_t kind, size;
	uint64_t time;
	uint32_t pid, tid;
	uint64_t vma, address, code_size, index;
	char name[24], code[sizeof(countdown)];
};

static void generate(char *at, long index, FILE *dump)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	memcpy(at, countdown, sizeof(countdown));
	__builtin___clear_cache(at, at + sizeof(countdown));
	struct entry entry = { 0, sizeof(entry), now.tv_sec * UINT64_C(1000000000) + now.tv_nsec };
	entry.vma = entry.address = (uintptr_t)at;
	entry.code_size = sizeof(countdown);
	entry.index = index;
	snprintf(entry.name, sizeof(entry.name), "generated_%013d", (int)index);
	memcpy(entry.code, at, sizeof(entry.code));
	fwrite(&entry, sizeof(entry), 1, dump);
}

int main(int argc, char **argv)
{
	long count = argc == 2 ? strtol(argv[1], NULL, 10) : 1;
	char path[32];
	snprintf(path, sizeof(path), "jit-%d.dump", getpid());
	FILE *dump = fopen(path, "w+");
	char *arena = mmap(NULL, count * sizeof(countdown), PROT_READ | PROT_WRITE | PROT_EXEC,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (!dump || arena == MAP_FAILED)
		return 1;
	fwrite((uint32_t[10]){ 0x4a695444, 1, 40 }, 40, 1, dump);
	// Profilers find the file by this mapping.
	if (mmap(NULL, 1, PROT_EXEC, MAP_PRIVATE, fileno(dump), 0) == MAP_FAILED)
		return 1;
	for (long i = 0; i < count; i++)
		generate(arena + i * sizeof(countdown), i, dump);
	for (long i = 0; i < count; i++)
		((void (*)(long))(arena + i * sizeof(countdown)))(10000);
	return fclose(dump) != 0;
}
