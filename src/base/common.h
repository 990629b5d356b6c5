// Small tools that every layer uses.
#pragma once

#include <ringside/base.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

constexpr size_t RS_CACHE_LINE = 64;

#define RS_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define RS_MIN(a, b) ((a) < (b) ? (a) : (b))
#define RS_MAX(a, b) ((a) > (b) ? (a) : (b))
// For qsort: -1, 0 or 1, with no overflow.
#define RS_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define RS_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define RS_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

constexpr uint64_t RS_KIB = 1024;
constexpr uint64_t RS_MIB = 1024 * RS_KIB;
constexpr uint64_t RS_GIB = 1024 * RS_MIB;
constexpr uint64_t RS_NS_PER_US = 1000;
constexpr uint64_t RS_NS_PER_MS = 1'000'000;
constexpr uint64_t RS_NS_PER_S = 1'000'000'000;

// `RS_AUTO_FREE char *text = nullptr;` and `RS_AUTO_CLOSE int fd = -1;` end with their scope.
#define RS_AUTO_FREE [[gnu::cleanup(rs_drop_memory)]]
#define RS_AUTO_CLOSE [[gnu::cleanup(rs_drop_fd)]]

static inline void rs_drop_memory(void *variable)
{
	free(*(void **)variable);
}

static inline int rs_move_fd(int *fd)
{
	int moved = *fd;
	*fd = -1;
	return moved;
}

static inline void rs_drop_fd(int *fd)
{
	if (*fd >= 0)
		close(rs_move_fd(fd));
}

// `alignment` is a power of two.
static inline uint64_t rs_align_up(uint64_t value, uint64_t alignment)
{
	return (value + alignment - 1) & ~(alignment - 1);
}

static inline uint64_t rs_timespec_ns(struct timespec time)
{
	return (uint64_t)time.tv_sec * RS_NS_PER_S + (uint64_t)time.tv_nsec;
}

static inline uint64_t rs_clock_ns(clockid_t clock)
{
	struct timespec now = {};
	clock_gettime(clock, &now);
	return rs_timespec_ns(now);
}
