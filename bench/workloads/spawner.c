// Runs COUNT short processes, one after another, as a build does.
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>

int main(int argc, char **argv, char **environment)
{
	char *command[] = { "sort", "/dev/null", NULL };
	for (long left = argc == 2 ? atol(argv[1]) : 0; left > 0; left--) {
		pid_t child;
		if (posix_spawnp(&child, command[0], NULL, NULL, command, environment) != 0)
			return 1;
		waitpid(child, NULL, 0);
	}
	return 0;
}
