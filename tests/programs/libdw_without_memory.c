// For LD_PRELOAD: malloc() fails inside dwarf_getcfi().
#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

static __thread bool is_doomed __attribute__((tls_model("initial-exec")));

void *dwarf_getcfi(void *dwarf)
{
	__typeof__(dwarf_getcfi) *next = dlsym(RTLD_NEXT, "dwarf_getcfi");
	is_doomed = true;
	void *cfi = next(dwarf);
	is_doomed = false;
	return cfi;
}

void *malloc(size_t size)
{
	static _Atomic(__typeof__(malloc) *) next;
	if (!next)
		next = dlsym(RTLD_NEXT, "malloc");
	if (!is_doomed)
		return next(size);
	is_doomed = false;
	errno = ENOMEM;
	return NULL;
}
