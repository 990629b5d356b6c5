// Forever: loads and unloads a library, and runs a short process.
#include <dlfcn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void)
{
	for (;;) {
		void *library = dlopen("libm.so.6", RTLD_NOW);
		if (!library)
			return 1;
		dlclose(library);
		if (fork() == 0) {
			execlp("sort", "sort", "/dev/null", NULL);
			_exit(1);
		}
		wait(NULL);
	}
}
