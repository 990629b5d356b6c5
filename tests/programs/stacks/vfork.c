// The child works on its parent's stack.
#include <sys/wait.h>
#include <unistd.h>

#include "spin.h"

FRAME static void launch(void)
{
	pid_t child = vfork(); // NOLINT(clang-analyzer-security.insecureAPI.vfork)
	if (child == 0) {
		while (time_left(1)) // NOLINT(clang-analyzer-unix.Vfork)
			spin();
		_exit(0);
	}
	waitpid(child, NULL, 0);
	STAY();
}

int main(void)
{
	launch();
	return 0;
}
