// Two named threads that make a known number of system calls from known stacks.
#include <pthread.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define KEPT __attribute__((noipa))

static volatile unsigned long sink;
static long rounds;

static inline __attribute__((always_inline)) void stir(void)
{
	for (int i = 0; i < 100000; i++)
		sink += i;
}

KEPT static void spin(void)
{
	struct timespec used = { 0 };
	while (used.tv_sec == 0 && used.tv_nsec < 60000000) {
		stir();
		clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
	}
	for (long i = 0; i < rounds; i++)
		syscall(SYS_getppid);
}

KEPT static void *early(void *unused)
{
	prctl(PR_SET_NAME, "early bird");
	spin();
	sink++;
	return unused;
}

KEPT static void *late(void *unused)
{
	prctl(PR_SET_NAME, "night-owl");
	spin();
	sink++;
	return unused;
}

int main(int argc, char **argv)
{
	rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
	pthread_t thread;
	return pthread_create(&thread, NULL, early, NULL) || pthread_join(thread, NULL) ||
	       pthread_create(&thread, NULL, late, NULL) || pthread_join(thread, NULL);
}
