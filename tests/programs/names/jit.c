// A small JIT runtime: runs "first" and then "second" at one address, for equal CPU time.
// Usage: jit map|dump [UID]. With a user id, it gives its map file to that user.
#include <stdio.h>
#include <stdlib.h>

#include "countdown.h"

static void log_to_dump(FILE *log, const char *name, void *code, uint64_t index)
{
	struct timespec now;
	clock_gettime(CLOCK_MONOTONIC, &now);
	struct {
		uint32_t kind, size;
		uint64_t time;
		uint32_t pid, tid;
		uint64_t vma, address, code_size, index;
	} load = { .size = sizeof(load) + strlen(name) + 1 + sizeof(countdown),
		   .time = now.tv_sec * UINT64_C(1000000000) + now.tv_nsec,
		   .address = (uintptr_t)code,
		   .code_size = sizeof(countdown),
		   .index = index };
	fwrite(&load, sizeof(load), 1, log);
	fwrite(name, strlen(name) + 1, 1, log);
	fwrite(countdown, sizeof(countdown), 1, log);
}

int main(int argc, char **argv)
{
	int is_dump = strcmp(argv[1], "dump") == 0;
	char path[64];
	snprintf(path, sizeof(path), is_dump ? "jit-%d.dump" : "/tmp/perf-%d.map", getpid());
	puts(path);
	FILE *log = fopen(path, "w+");
	char *code = map_code();
	if (!log || (argc > 2 && chown(path, strtol(argv[2], NULL, 10), 0)))
		return 1;
	const uint32_t header[10] = { 0x4a695444, 1, sizeof(header) };
	if (is_dump && (!fwrite(header, sizeof(header), 1, log) ||
			mmap(NULL, 4096, PROT_EXEC, MAP_PRIVATE, fileno(log), 0) == MAP_FAILED))
		return 1;
	put_countdown(code);
	for (int round = 1; round <= 2; round++) {
		const char *name = round == 1 ? "first" : "second";
		if (is_dump)
			log_to_dump(log, name, code, round);
		else
			fprintf(log, "%p %zx %s\n", code, sizeof(countdown), name);
		fflush(log);
		count_down_until(code, round * CLOCKS_PER_SEC / 8);
		if (!is_dump && round == 1) // Lines have no times: the recorder looks now and then.
			usleep(700000);
	}
	return 0;
}
