// Generated code between native frames: one function with a frame pointer, or with TRAMPOLINE one
// that only aligns the stack, as Python's do.
#include <string.h>
#include <sys/mman.h>

#include "spin.h"

#if defined(__aarch64__)
// stp x29, x30, [sp, -32]!; mov x29, sp; blr x0; ldp x29, x30, [sp], 32; ret
static const unsigned code[] = { 0xa9be7bfd, 0x910003fd, 0xd63f0000, 0xa8c27bfd, 0xd65f03c0 };
#elif defined(TRAMPOLINE)
// sub $8, %rsp; call *%rdi; add $8, %rsp; ret
static const char code[] = "\x48\x83\xec\x08\xff\xd7\x48\x83\xc4\x08\xc3";
#else
// push %rbp; mov %rsp, %rbp; sub $32, %rsp; call *%rdi; leave; ret
static const char code[] = "\x55\x48\x89\xe5\x48\x83\xec\x20\xff\xd7\xc9\xc3";
#endif

FRAME static void callback(void)
{
	spin();
	STAY();
}

FRAME static void enter(void (*generated)(void (*)(void)))
{
	generated(callback);
	STAY();
}

int main(void)
{
	char *page = mmap(NULL, sizeof(code), PROT_READ | PROT_WRITE | PROT_EXEC,
			  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	memcpy(page, code, sizeof(code));
	__builtin___clear_cache(page, page + sizeof(code));
	while (time_left(1))
		enter((void (*)(void (*)(void)))page);
	return 0;
}
