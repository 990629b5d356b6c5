// The program of docs/spike.md: a request takes about 1 ms, but one in a thousand takes some 50.
#include <stdlib.h>
#include <time.h>

#define STEP __attribute__((noinline)) static

enum { REQUESTS = 2500, CACHE_ENTRIES = 1000 };

static volatile unsigned long work_done;
static unsigned cached;

static inline void work_for(clock_t microseconds)
{
	for (clock_t end = clock() + microseconds; clock() < end;)
		for (int step = 0; step < 50000; step++)
			work_done += step;
}

STEP void evict_everything(void)
{
	work_for(50000);
	cached = 0;
}

STEP void cache_insert(void)
{
	if (cached == CACHE_ENTRIES)
		evict_everything();
	cached++;
}

STEP void render(void)
{
	work_for(1000);
}

STEP void handle_request(void)
{
	cache_insert();
	render();
	work_done++;
}

int main(void)
{
	for (int request = 0; request < REQUESTS; request++)
		handle_request();
	return EXIT_SUCCESS;
}
