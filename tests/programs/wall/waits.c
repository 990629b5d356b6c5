// Waits in known ways, and prints "THREAD FUNCTION NANOSECONDS" for what each really took.
#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define FRAME __attribute__((noipa))
#define NO_TAIL_CALL __asm__ volatile("")
// Adds the time that a call takes to `sum`.
#define TIMED(sum, call) ((sum) -= now(), (call), (sum) += now())

enum { MS = 1000000 };

static long count;
static int there[2], back[2];
static pthread_mutex_t first = PTHREAD_MUTEX_INITIALIZER, second = PTHREAD_MUTEX_INITIALIZER;
static pthread_barrier_t together;

static int64_t read_clock(clockid_t clock)
{
	struct timespec time;
	clock_gettime(clock, &time);
	return time.tv_sec * 1000 * MS + time.tv_nsec;
}

static int64_t now(void)
{
	return read_clock(CLOCK_MONOTONIC);
}

static void tell(const char *function, int64_t ns)
{
	char name[16];
	pthread_getname_np(pthread_self(), name, sizeof(name));
	printf("%s %s %lld\n", name, function, (long long)ns);
}

// As the scheduler counts it.
static int64_t run_delay(void)
{
	char line[96] = "0 0";
	FILE *file = fopen("/proc/thread-self/schedstat", "r");
	if (!file || !fgets(line, sizeof(line), file))
		exit(1);
	fclose(file);
	return atoll(strchr(line, ' '));
}

// These two wait with the same registers, and differ only in a return address.
FRAME static void short_nap(long us)
{
	usleep(us);
	NO_TAIL_CALL;
}

FRAME static void long_nap(long us)
{
	usleep(us);
	NO_TAIL_CALL;
}

FRAME static void compute(long ms)
{
	int64_t end = read_clock(CLOCK_THREAD_CPUTIME_ID) + ms * MS;
	while (read_clock(CLOCK_THREAD_CPUTIME_ID) < end)
		for (volatile int i = 0; i < 50000; i++)
			continue;
}

FRAME static void *mixed(void *name)
{
	pthread_setname_np(pthread_self(), name);
	int64_t shorter = 0, longer = 0, computing = 0;
	for (long round = 0; round < count; round++) {
		for (int i = 0; i < 20; i++)
			TIMED(shorter, short_nap(300));
		TIMED(longer, long_nap(60000));
		TIMED(computing, compute(20));
	}
	tell("short_nap", shorter);
	tell("long_nap", longer);
	tell("compute", computing);
	return NULL;
}

// Shares one CPU with its siblings, both after waking and when preempted.
FRAME static void *crowded(void *name)
{
	pthread_setname_np(pthread_self(), name);
	sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){ 0 });
	int64_t start = now();
	for (long round = 0; round < count; round++) {
		compute(round % 4 ? 1 : 8);
		short_nap(500);
	}
	long_nap(150000);
	tell("crowded", now() - start);
	tell("runnable", run_delay());
	return NULL;
}

FRAME static void bounce(int from, int to)
{
	char byte = 0;
	for (long i = 0; i < count; i++)
		if (write(to, &byte, 1) != 1 || read(from, &byte, 1) != 1)
			exit(1);
}

FRAME static void *rally(void *name)
{
	pthread_setname_np(pthread_self(), name);
	int64_t bouncing = 0, napping = 0;
	int serves = strcmp(name, "one") == 0;
	for (int round = 0; round < 3; round++) {
		TIMED(bouncing, bounce(serves ? back[0] : there[0], serves ? there[1] : back[1]));
		TIMED(napping, long_nap(60000));
	}
	tell("bounce", bouncing);
	tell("long_nap", napping);
	return NULL;
}

FRAME static void lock_both(pthread_mutex_t *held, pthread_mutex_t *wanted)
{
	pthread_mutex_lock(held);
	pthread_barrier_wait(&together);
	pthread_mutex_lock(wanted);
	NO_TAIL_CALL;
}

FRAME static void *deadlock(void *name)
{
	pthread_setname_np(pthread_self(), name);
	int leads = strcmp(name, "one") == 0;
	lock_both(leads ? &first : &second, leads ? &second : &first);
	return NULL;
}

// Each level takes over 1 KiB.
FRAME static void descend(int levels)
{
	volatile char frame[1024];
	memset((char *)frame, 1, sizeof(frame));
	if (levels)
		descend(levels - 1);
	else
		long_nap(count * 1000);
	frame[0]++;
}

FRAME static void *deep(void *name)
{
	pthread_setname_np(pthread_self(), name);
	int64_t napping = 0;
	TIMED(napping, descend(200));
	tell("long_nap", napping);
	return NULL;
}

// The thread takes its process's number.
FRAME static void *become_sleep(void *name)
{
	if (strcmp(name, "two") == 0)
		execlp("sleep", "sleep", "0.4", NULL);
	pause();
	return NULL;
}

static void keep_to_one_cpu(void)
{
	cpu_set_t set;
	CPU_ZERO(&set);
	CPU_SET(sched_getcpu(), &set);
	sched_setaffinity(0, sizeof(set), &set);
}

int main(int argc, char **argv)
{
	if (argc != 3 || pipe(there) || pipe(back))
		return 2;
	void *(*body)(void *) = !strcmp(argv[1], "mixed")     ? mixed
				: !strcmp(argv[1], "crowded") ? crowded
				: !strcmp(argv[1], "exec")    ? become_sleep
				: !strcmp(argv[1], "deep")    ? deep
				: !strcmp(argv[1], "rally")   ? rally
							      : deadlock;
	count = atol(argv[2]);
	if (body == crowded || body == rally)
		keep_to_one_cpu();
	pthread_barrier_init(&together, NULL, 3);
	pthread_t one, two;
	if (pthread_create(&one, NULL, body, "one") || pthread_create(&two, NULL, body, "two"))
		return 1;
	if (body != deadlock)
		return pthread_join(one, NULL) || pthread_join(two, NULL);
	pthread_barrier_wait(&together);
	printf("%d\n", getpid());
	fflush(stdout);
	return getchar() != EOF;
}
