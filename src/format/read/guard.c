#include "format/read/guard.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>

#include "base/common.h"
#include "base/error.h"
#include "base/thread.h"

// Guards are reused and never freed, so that the handler can walk them without a lock.
struct rs_guard {
	_Atomic uintptr_t start, end; // Unused while `end` is 0.
	atomic_bool was_hit;
	struct rs_guard *next;
};

static struct {
	pthread_mutex_t lock;
	_Atomic(struct rs_guard *) first;
	struct sigaction earlier;
	uintptr_t page_size;
	size_t in_use;
	bool is_installed;
} guards = { .lock = PTHREAD_MUTEX_INITIALIZER };

static bool fill_with_zeros(uintptr_t address)
{
	for (struct rs_guard *guard = guards.first; guard; guard = guard->next) {
		uintptr_t end = guard->end, page = address & ~(guards.page_size - 1);
		if (address >= end || address < guard->start)
			continue;
		guard->was_hit = true;
		return mmap((void *)page, end - page, PROT_READ,
			    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED;
	}
	return false;
}

static void on_sigbus(int number, siginfo_t *info, void *context)
{
	int saved = errno;
	bool is_mended = info->si_code > 0 && fill_with_zeros((uintptr_t)info->si_addr);
	errno = saved;
	if (is_mended)
		return;
	if (guards.earlier.sa_handler == SIG_DFL || guards.earlier.sa_handler == SIG_IGN) {
		sigaction(number, &guards.earlier, nullptr);
		raise(number);
	} else if (guards.earlier.sa_flags & SA_SIGINFO) {
		guards.earlier.sa_sigaction(number, info, context);
	} else {
		guards.earlier.sa_handler(number);
	}
}

static struct rs_error *install(void)
{
	struct sigaction ours = { .sa_sigaction = on_sigbus, .sa_flags = SA_SIGINFO };
	if (guards.is_installed)
		return nullptr;
	guards.page_size = sysconf(_SC_PAGESIZE);
	if (sigaction(SIGBUS, &ours, &guards.earlier) != 0)
		return rs_error_os(errno, "cannot handle SIGBUS");
	guards.is_installed = true;
	return nullptr;
}

// A handler that came after ours passes faults on to it, so then ours has to stay.
static void uninstall(void)
{
	struct sigaction now;
	if (sigaction(SIGBUS, nullptr, &now) == 0 && now.sa_sigaction == on_sigbus)
		guards.is_installed = sigaction(SIGBUS, &guards.earlier, nullptr) != 0;
}

struct rs_error *rs_guard_add(const void *start, size_t size, struct rs_guard **ret)
{
	RS_LOCKED(&guards.lock);
	RS_TRY(install());
	struct rs_guard *guard = guards.first;
	while (guard && guard->end)
		guard = guard->next;
	if (!guard) {
		RS_TRY_ALLOC(guard = calloc(1, sizeof(*guard)));
		guard->next = guards.first;
		guards.first = guard;
	}
	guard->was_hit = false;
	guard->start = (uintptr_t)start;
	guard->end = (uintptr_t)start + size;
	guards.in_use++;
	*ret = guard;
	return nullptr;
}

bool rs_guard_was_hit(const struct rs_guard *guard)
{
	return guard && guard->was_hit;
}

void rs_guard_remove(struct rs_guard *guard)
{
	if (!guard)
		return;
	RS_LOCKED(&guards.lock);
	guard->end = 0;
	if (--guards.in_use == 0)
		uninstall();
}
