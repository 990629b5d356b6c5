// Obeys lines of "WORD NUMBER", and answers "done" to each. Numbers are mostly ms of CPU time.
#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static volatile unsigned long sink;

static long cpu_us(void)
{
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

// Each has a constant of its own, so that the compiler cannot merge them.
#define SPINNER(name)                                                                              \
	__attribute__((noinline)) void name(long ms)                                               \
	{                                                                                          \
		for (long end = cpu_us() + ms * 1000; cpu_us() < end;)                             \
			for (int i = 0; i < 200000; i++)                                           \
				sink += __LINE__;                                                  \
	}
SPINNER(early)
SPINNER(late)
SPINNER(in_child)
SPINNER(in_plugin)
SPINNER(rebuild_index)

__attribute__((noinline)) void handle(long ms)
{
	rebuild_index(ms);
	sink++;
}

static void use_plugin(long ms)
{
	void *library = dlopen("./plugin.so", RTLD_NOW);
	((void (*)(long))dlsym(library, "in_plugin"))(ms);
	dlclose(library);
}

static void use_child(long ms)
{
	if (fork() == 0) {
		in_child(ms);
		_exit(0);
	}
	wait(NULL);
}

static void call_getppid(long times)
{
	while (times--)
		syscall(SYS_getppid);
}

static void call_getpgid(long argument)
{
	syscall(SYS_getpgid, argument);
}

static void die(long signal)
{
	raise((int)signal);
}

int main(void)
{
	static const struct {
		const char *word;
		void (*obey)(long number);
	} orders[] = { { "early", early },          { "late", late },
		       { "handle", handle },        { "plugin", use_plugin },
		       { "child", use_child },      { "getppid", call_getppid },
		       { "getpgid", call_getpgid }, { "die", die } };
	for (char line[64]; fgets(line, sizeof(line), stdin);) {
		char *number = line;
		const char *word = strsep(&number, " ");
		for (size_t i = 0; number && i < sizeof(orders) / sizeof(*orders); i++)
			if (strcmp(word, orders[i].word) == 0)
				orders[i].obey(strtol(number, NULL, 10));
		puts("done");
		fflush(stdout);
	}
	return 0;
}
