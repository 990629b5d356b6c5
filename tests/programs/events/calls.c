// Once its input ends, a process and then its child each make 100 calls of step(), which writes
// `counter` and makes a system call.
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

volatile long counter;

__attribute__((noinline)) void step(long number)
{
	counter = number;
	syscall(SYS_getpgid, number % 4 ? 0 : 1);
}

int main(void)
{
	for (char byte; read(STDIN_FILENO, &byte, 1) > 0;)
		;
	pid_t child = fork();
	for (long i = 0; i < 100; i++)
		step(i);
	return child < 0 || (child && wait(NULL) != child);
}
