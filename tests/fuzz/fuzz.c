// Besides the helpers, this confines a target: a socket, or a write outside its folder, is a crash.
#include "fuzz.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdarg.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include "base/common.h"

[[gnu::constructor]] static void forbid_sockets(void)
{
	struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_fsopen, 0, 1), // It would reach tracefs.
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct sock_fprog filter = { RS_COUNT_OF(steps), steps };
	if (unsetenv("DEBUGINFOD_URLS") || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
	    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
		abort();
}

// The machine's own files are hidden.
static int open_confined(int folder, const char *path, int flags, va_list rest)
{
	bool is_outside = *path == '/' || strstr(path, "..");
	if ((flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) && (is_outside || folder != AT_FDCWD))
		abort();
	if (is_outside && fnmatch("/proc/self/fd/*", path, FNM_PATHNAME) != 0) {
		errno = ENOENT;
		return -1;
	}
	bool has_mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
	return (int)syscall(SYS_openat, folder, path, flags, has_mode ? va_arg(rest, int) : 0);
}

// The linker sends the library's calls to these two.
int confined_open(const char *path, int flags, ...) __asm__("__wrap_open64");
int confined_open(const char *path, int flags, ...)
{
	va_list rest;
	va_start(rest, flags);
	int fd = open_confined(AT_FDCWD, path, flags, rest);
	va_end(rest);
	return fd;
}

int confined_openat(int folder, const char *path, int flags, ...) __asm__("__wrap_openat64");
int confined_openat(int folder, const char *path, int flags, ...)
{
	va_list rest;
	va_start(rest, flags);
	int fd = open_confined(folder, path, flags, rest);
	va_end(rest);
	return fd;
}

struct fuzz_file fuzz_file(const uint8_t *bytes, size_t size)
{
	static struct fuzz_file file = { .fd = -1 };
	file.path = program_invocation_short_name; // Targets may run side by side.
	if (file.fd < 0)
		file.fd = open(file.path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	if (pwrite(file.fd, bytes, size, 0) != (ssize_t)size || ftruncate(file.fd, (off_t)size))
		abort();
	return file;
}

char *fuzz_text(const void *bytes, size_t size)
{
	char *text = calloc(size + 1, 1);
	if (!text)
		abort();
	return memcpy(text, bytes, size);
}

FILE *fuzz_sink(void)
{
	static FILE *sink;
	if (!sink && !(sink = fopen("/dev/null", "we")))
		abort();
	return sink;
}

void fuzz_touch(const char *text)
{
	if (text)
		fputs(text, fuzz_sink());
}

bool fuzz_ok(struct rs_error *error)
{
	if (!error)
		return true;
	if (!*rs_error_message(error))
		abort();
	fuzz_touch(rs_error_remedy(error));
	rs_error_free(error);
	return false;
}

struct rs_analysis_opts fuzz_analysis(enum rs_detail detail)
{
	struct rs_analysis_opts opts = { sizeof(opts), .symfs = ".", .threads = 1,
					 .detail = detail };
	return opts;
}
