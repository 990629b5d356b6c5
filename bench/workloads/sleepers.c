// Starts COUNT threads that sleep, prints a line, and ends when its input does.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void *sleep_forever(void *unused)
{
	pause();
	return unused;
}

int main(int argc, char **argv)
{
	for (long left = argc == 2 ? atol(argv[1]) : 0; left > 0; left--) {
		pthread_t thread;
		if (pthread_create(&thread, NULL, sleep_forever, NULL) != 0)
			return 1;
	}
	puts("ready");
	fflush(stdout);
	return getchar() != EOF;
}
