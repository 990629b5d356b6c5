// Loads two libraries in turn, and fails unless they share an address.
#include <dlfcn.h>

#include "spin.h"

static inline void *use(const char *path)
{
	void *library = dlopen(path, RTLD_NOW);
	void (*run)(void) = (void (*)(void))dlsym(library, "run");
	for (int i = 0; i < 20; i++)
		run();
	Dl_info info = { 0 };
	dladdr((void *)run, &info);
	dlclose(library);
	return info.dli_fbase;
}

FRAME __attribute__((flatten)) static void *use_first(const char *path)
{
	return use(path);
}

FRAME __attribute__((flatten)) static void *use_second(const char *path)
{
	return use(path);
}

int main(int argc, char **argv)
{
	while (argc == 3 && time_left(1))
		if (use_first(argv[1]) != use_second(argv[2]))
			return 1;
	return 0;
}
