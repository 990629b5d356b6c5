#include <pthread.h>

#include "spin.h"

FRAME static void *work(void *argument)
{
	while (time_left(1))
		spin();
	return argument;
}

int main(void)
{
	pthread_t thread;
	return pthread_create(&thread, NULL, work, NULL) || pthread_join(thread, NULL);
}
