// A handler that interrupts a function's first instruction; with ALTERNATE, on a stack of its own.
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "spin.h"

#define STACK_BYTES 65536

void trap(void);
__asm__(".text\n.balign 16\n"
	".type neighbour,%function\nneighbour: .cfi_startproc\n.cfi_def_cfa_offset 64\n"
	"nop\n.cfi_endproc\n.size neighbour,.-neighbour\n"
	".globl trap\n.type trap,%function\ntrap: .cfi_startproc\n"
#ifdef __aarch64__
	"udf 0\n"
#else
	"ud2\n"
#endif
	".cfi_endproc\n.size trap,.-trap\n");

FRAME static void handler(int number)
{
	(void)number;
	while (time_left(1))
		spin();
	_exit(0);
}

FRAME static void provoke(void)
{
	trap();
	STAY();
}

int main(void)
{
#ifdef ALTERNATE
	void *memory =
		mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	sigaltstack(&(stack_t){ .ss_sp = memory, .ss_size = STACK_BYTES }, NULL);
#endif
	sigaction(SIGILL, &(struct sigaction){ .sa_handler = handler, .sa_flags = SA_ONSTACK },
		  NULL);
	provoke();
	return 1;
}
