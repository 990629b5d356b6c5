// Page faults on fresh memory are a quarter of an analysis, and huge pages spare nearly all of
// them.
#include "reading/heap.h"

#include <limits.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <unistd.h>

enum {
	RESERVED_BYTES = 96 << 20, // Of address space: only what is used takes memory.
	LARGEST_IN_HEAP = 32 << 20,
	MOST_CPUS_ON_ONE_ARENA = 4,
};

static bool is_unlimited(int resource)
{
	struct rlimit limit;
	return getrlimit(resource, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
}

void heap_prepare(void)
{
	// Only glibc's own malloc() answers 1.
	if (!is_unlimited(RLIMIT_AS) || !is_unlimited(RLIMIT_DATA) ||
	    mallopt(M_TRIM_THRESHOLD, 2 * RESERVED_BYTES) != 1)
		return;
	// The heap grows by one block, and keeps its pages' advice once that is freed.
	mallopt(M_MMAP_MAX, 0);
	void *block = malloc(RESERVED_BYTES);
	mallopt(M_MMAP_MAX, USHRT_MAX);
	mallopt(M_MMAP_THRESHOLD, LARGEST_IN_HEAP);
	if (!block)
		return;
	madvise((void *)((uintptr_t)block & -(uintptr_t)getpagesize()), RESERVED_BYTES,
		MADV_HUGEPAGE);
	free(block);
	// Other arenas have small pages, but many threads would queue for one.
	if (get_nprocs() <= MOST_CPUS_ON_ONE_ARENA)
		mallopt(M_ARENA_MAX, 1);
}
