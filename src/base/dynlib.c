#include "base/dynlib.h"

#include <dlfcn.h>
#include <string.h>

#include "base/error.h"

static struct rs_error *explain(const char *package)
{
	return rs_error_with_remedy(rs_error_unsupported("cannot load a library: %s", dlerror()),
				    "install the package %s", package);
}

struct rs_error *rs_dynlib_load(const char *soname, const char *package, const char *const *names,
				void *calls)
{
	void *library = dlopen(soname, RTLD_NOW | RTLD_LOCAL);
	if (!library)
		return explain(package);
	for (size_t i = 0; names[i]; i++) {
		void *function = dlsym(library, names[i]);
		if (!function)
			return explain(package);
		memcpy((char *)calls + i * sizeof(function), &function, sizeof(function));
	}
	return nullptr;
}
