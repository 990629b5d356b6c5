// A coroutine's stack is whole when it reaches the coroutine's own first frame.
#include <string.h>
#include <ucontext.h>

#include "spin.h"

static ucontext_t scheduler, task;
static char stack[65536];

FRAME static void body(void)
{
	for (;;) {
		spin();
		swapcontext(&task, &scheduler);
	}
}

int main(void)
{
	getcontext(&task);
	task.uc_stack =
		(stack_t){ .ss_sp = memset(stack, 0x55, sizeof(stack)), .ss_size = sizeof(stack) };
	makecontext(&task, body, 0);
	while (time_left(1))
		swapcontext(&scheduler, &task);
	return 0;
}
