// What /proc says of a thread's waiting.
#pragma once

#include <ringside/sample.h>
#include <ringside/threads.h>

#include "base/common.h"

// The stack pointer and, in the next bit, the program counter.
#ifdef __aarch64__
constexpr uint64_t RS_PLACE_REGISTERS = UINT64_C(3) << 31;
#else
constexpr uint64_t RS_PLACE_REGISTERS = UINT64_C(3) << 7;
#endif

struct rs_thread_status {
	int32_t pid;
	bool is_blocked;
};

// False if the thread has ended.
RS_MUST_USE bool rs_read_thread_status(int32_t tid, struct rs_thread_status *ret);
// How long it has waited for a CPU since it was born. False if that cannot be read.
RS_MUST_USE bool rs_read_run_delay(int32_t pid, int32_t tid, uint64_t *ret);

enum { RS_PEEK_PAGE = 4096, RS_PEEK_PAGES = 256 };

struct rs_peek {
	uint64_t registers[2];
	char stack[RS_PEEK_PAGE * RS_PEEK_PAGES];
};

// Gives the sample a blocked thread's registers and stack, kept in `peek`. The
// thread is not stopped. False if it runs, has no user stack, or may not be read.
RS_MUST_USE bool rs_peek_at(struct rs_peek *peek, struct rs_sample *sample);

// Appends the threads of a cgroup and those below it; without one, of the whole machine.
RS_MUST_USE struct rs_error *rs_add_threads_under(struct rs_threads *threads, const char *cgroup);
