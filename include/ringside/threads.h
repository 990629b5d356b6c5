/** Sets of threads, in the order added, without duplicates. */
#pragma once

#include <ringside/base.h>
#include <sys/types.h>

RS_BEGIN_DECLS

/** Whatever runs on the CPU. */
#define RS_ALL_THREADS (-1)
#define RS_THIS_THREAD 0

/** Every call that reads a set takes NULL as the empty one. */
struct rs_threads;

/** `tids` may be NULL if `count` is 0. */
RS_API RS_MUST_USE struct rs_error *rs_threads_new(const pid_t *tids, size_t count,
						   struct rs_threads **ret);
RS_API void rs_threads_free(struct rs_threads *threads);
RS_DEFINE_AUTO(rs_threads, rs_threads_free)

/** Each of these appends those that are new, so calling again finds threads born since. */
RS_API RS_MUST_USE struct rs_error *rs_threads_add(struct rs_threads *threads, pid_t tid);
/** Fails with errno ESRCH if there is no such process. */
RS_API RS_MUST_USE struct rs_error *rs_threads_add_process(struct rs_threads *threads, pid_t pid);
/** Of the caller's own processes, it leaves out those that the caller may not observe. */
RS_API RS_MUST_USE struct rs_error *rs_threads_add_user(struct rs_threads *threads, uid_t uid);

RS_API size_t rs_threads_count(const struct rs_threads *threads);
/** RS_ALL_THREADS past the end. */
RS_API pid_t rs_threads_at(const struct rs_threads *threads, size_t index);
/** The thread's position, or -1. */
RS_API ptrdiff_t rs_threads_index(const struct rs_threads *threads, pid_t tid);

RS_END_DECLS
