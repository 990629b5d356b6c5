// For LD_PRELOAD: allocation number FAIL_ALLOCATION fails. With 0, their count goes to a file.
// Writing to a file counts as one, of disk space.
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static atomic_long made;
static long doomed = -1;
static __thread bool is_spared __attribute__((tls_model("initial-exec")));

__attribute__((constructor)) static void start(void)
{
	const char *number = getenv("FAIL_ALLOCATION");
	doomed = number ? strtol(number, NULL, 10) : -1;
	unsetenv("LD_PRELOAD"); // The program that is recorded is spared.
}

__attribute__((destructor)) static void finish(void)
{
	long count = made;
	FILE *file = doomed ? NULL : fopen("allocations", "w");
	if (file) {
		fprintf(file, "%ld\n", count);
		fclose(file);
	}
}

static bool fails(void)
{
	if (doomed < 0 || is_spared || ++made != doomed)
		return false;
	errno = ENOMEM;
	return true;
}

// The next in line may be a sanitizer's, which then finds what a failure leaks.
#define FALLIBLE(type, name, parameters, ...)                                                      \
	type name parameters                                                                       \
	{                                                                                          \
		static _Atomic(__typeof__(name) *) next;                                           \
		if (!next)                                                                         \
			next = dlsym(RTLD_NEXT, #name);                                            \
		return fails() ? NULL : next(__VA_ARGS__);                                         \
	}

FALLIBLE(void *, malloc, (size_t size), size)
FALLIBLE(void *, calloc, (size_t nmemb, size_t size), nmemb, size)
FALLIBLE(void *, realloc, (void *ptr, size_t size), ptr, size)
FALLIBLE(void *, reallocarray, (void *ptr, size_t nmemb, size_t size), ptr, nmemb, size)
FALLIBLE(void *, aligned_alloc, (size_t alignment, size_t size), alignment, size)
FALLIBLE(char *, strdup, (const char *s), s)

// It fails as a whole. If only its last realloc() did, glibc 2.36 would put the NUL of a text of
// 100 bytes past their end.
int vasprintf(char **ptr, const char *f, va_list arg)
{
	static _Atomic(__typeof__(vasprintf) *) next;
	if (fails())
		return -1;
	bool was_spared = is_spared;
	is_spared = true;
	if (!next)
		next = dlsym(RTLD_NEXT, "vasprintf");
	int length = next(ptr, f, arg);
	is_spared = was_spared;
	return length;
}

int asprintf(char **ptr, const char *fmt, ...)
{
	va_list arguments;
	va_start(arguments, fmt);
	int length = vasprintf(ptr, fmt, arguments);
	va_end(arguments);
	return length;
}

ssize_t write(int fd, const void *buf, size_t n)
{
	struct stat status;
	if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) || !fails())
		return syscall(SYS_write, fd, buf, n);
	errno = ENOSPC;
	return -1;
}

// AddressSanitizer calls this for each new thread, and cannot go on if it fails.
int pthread_getattr_np(pthread_t th, pthread_attr_t *attr)
{
	is_spared = true;
	__typeof__(pthread_getattr_np) *next = dlsym(RTLD_NEXT, "pthread_getattr_np");
	int status = next(th, attr);
	is_spared = false;
	return status;
}
