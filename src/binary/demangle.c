#include <libiberty/demangle.h>
#include <ringside/binary.h>
#include <setjmp.h>

#include "base/buf.h"
#include "base/thread.h"

enum {
	// libiberty works on the stack, and so refuses longer C++ names unless told otherwise.
	LONGEST_ON_OWN_STACK = 1000,
	STACK_PER_BYTE = 1024,
	LONGEST_MANGLED = 256 * 1024,
	LONGEST_PLAIN = 4 * 1024 * 1024, // Back references can make a name grow exponentially.
};

struct job {
	const char *mangled;
	int options;
	bool done;
	struct rs_buf plain;
	jmp_buf give_up;
};

static void append(const char *text, size_t size, void *context)
{
	struct job *job = context;
	if (job->plain.size + size > LONGEST_PLAIN || job->plain.failed)
		longjmp(job->give_up, 1);
	rs_buf_add(&job->plain, text, size);
}

static void run(struct job *job, int (*demangler)(const char *, int, demangle_callbackref, void *))
{
	job->plain.size = 0;
	if (!setjmp(job->give_up))
		job->done = demangler(job->mangled, job->options, append, job);
}

static void *run_unlimited(void *context)
{
	struct job *job = context;
	job->options |= DMGL_NO_RECURSE_LIMIT;
	run(job, cplus_demangle_v3_callback);
	return nullptr;
}

static void run_on_large_stack(struct job *job, size_t length)
{
	pthread_attr_t attributes;
	pthread_t thread;
	if (pthread_attr_init(&attributes))
		return;
	if (!pthread_attr_setstacksize(&attributes, 8 * RS_MIB + length * STACK_PER_BYTE) &&
	    !pthread_create(&thread, &attributes, run_unlimited, job))
		pthread_join(thread, nullptr);
	pthread_attr_destroy(&attributes);
}

char *rs_demangle(const char *name, enum rs_name_style style)
{
	size_t length = strcspn(name, "@"); // "@plt" or a version may follow.
	if (name[0] != '_' || (name[1] != 'Z' && name[1] != 'R') || length > LONGEST_MANGLED)
		return strdup(name);
	RS_AUTO_FREE char *mangled = strndup(name, length);
	if (!mangled)
		return nullptr;
	bool full = style == RS_NAME_FULL;
	// Rust's older mangling is also valid C++, so Rust goes first.
	struct job job = { .mangled = mangled, .options = full ? DMGL_VERBOSE : 0 };
	if (name[1] == 'R' || strstr(mangled, "17h"))
		run(&job, rust_demangle_callback);
	if (!job.done && name[1] == 'Z') {
		job.options = full ? DMGL_PARAMS | DMGL_ANSI : 0;
		if (length <= LONGEST_ON_OWN_STACK)
			run(&job, cplus_demangle_v3_callback);
		else
			run_on_large_stack(&job, length);
	}
	if (!job.done)
		job.plain.size = length = 0;
	rs_buf_add(&job.plain, name + length, strlen(name + length) + 1);
	if (job.plain.failed)
		rs_buf_free(&job.plain);
	return job.plain.bytes;
}
