// Does what each word of its input, or else of its arguments, says, and answers "done" to each.
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define KEPT __attribute__((noinline, noclone))

enum { MOST_THREADS = 4096 };

static volatile unsigned long sink;
static pthread_t threads[MOST_THREADS];
static atomic_int thread_count;
static pthread_rwlock_t gate = PTHREAD_RWLOCK_INITIALIZER;
static long calls_each;
static int gate_is_shut;

static long cpu_ms(void)
{
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

KEPT static void inner(void)
{
	for (int i = 0; i < 200000; i++)
		sink++;
}

KEPT static void outer(long ms)
{
	volatile char secret[64];
	for (int i = 0; i < 64; i++)
		secret[i] = (char)("TFDSFU.."[i % 8] - 1);
	for (long end = cpu_ms() + ms; cpu_ms() < end;)
		inner();
	sink += (unsigned char)secret[0];
}

KEPT static void call(long count)
{
	while (count-- > 0)
		syscall(SYS_getppid);
}

KEPT static void spin_deep(long ms, int depth)
{
	volatile char frame[1024];
	frame[0] = 0;
	if (depth)
		spin_deep(ms, depth - 1);
	else
		outer(ms);
	sink += (unsigned char)frame[0];
}

static void *await_gate(void *breed);

static void start_thread(long breed)
{
	pthread_attr_t small;
	pthread_attr_init(&small);
	pthread_attr_setstacksize(&small, 1 << 17);
	if (pthread_create(&threads[thread_count++], &small, await_gate, (void *)breed) != 0)
		abort();
}

static void *end_at_once(void *unused)
{
	return unused;
}

static void *await_gate(void *breed)
{
	if (breed) {
		pthread_t brief;
		pthread_create(&brief, NULL, end_at_once, NULL);
		pthread_join(brief, NULL);
		usleep(300);
		start_thread((long)breed - 1);
	}
	pthread_rwlock_rdlock(&gate);
	call(calls_each);
	pthread_rwlock_unlock(&gate);
	return NULL;
}

static void start_threads(long count, long breed)
{
	if (!gate_is_shut++)
		pthread_rwlock_wrlock(&gate);
	while (count-- > 0)
		start_thread(breed);
}

static void open_gate(long calls)
{
	calls_each = calls;
	pthread_rwlock_unlock(&gate);
	for (int i = 0; i < thread_count; i++)
		pthread_join(threads[i], NULL);
}

static void map_code(long count)
{
	int fd = open("/proc/self/exe", O_RDONLY);
	while (count-- > 0)
		munmap(mmap(NULL, 4096, PROT_READ | PROT_EXEC, MAP_PRIVATE, fd, 0), 4096);
	close(fd);
}

static void use_library(long ms)
{
	double (*cube_root)(double) = dlsym(dlopen("libm.so.6", RTLD_NOW), "cbrt");
	for (long end = cpu_ms() + ms; cpu_ms() < end;)
		for (int i = 0; i < 10000; i++)
			sink += (unsigned long)cube_root(i);
}

static void *load_library(void *unused)
{
	use_library(0);
	return unused;
}

static void load_on_other_thread(void)
{
	pthread_t other;
	pthread_create(&other, NULL, load_library, NULL);
	pthread_join(other, NULL);
}

static void obey(char *word)
{
	const char *verb = strsep(&word, "=");
	long number = word ? strtol(word, NULL, 10) : 0;
	if (strcmp(verb, "spin") == 0)
		outer(number);
	else if (strcmp(verb, "call") == 0)
		call(number);
	else if (strcmp(verb, "deep") == 0)
		spin_deep(number, 40);
	else if (strcmp(verb, "threads") == 0)
		start_threads(number, 0);
	else if (strcmp(verb, "breed") == 0) // Each thread starts the next: `number` in all.
		start_threads(1, number - 1);
	else if (strcmp(verb, "all") == 0)
		open_gate(number);
	else if (strcmp(verb, "map") == 0)
		map_code(number);
	else if (strcmp(verb, "library") == 0)
		use_library(number);
	else if (strcmp(verb, "load") == 0)
		load_on_other_thread();
	puts("done");
	fflush(stdout);
}

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++)
		obey(argv[i]);
	for (char word[64]; argc == 1 && scanf("%63s", word) == 1;)
		obey(word);
	return 0;
}
