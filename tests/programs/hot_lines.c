// Spends its time on lines that the tests find by their marks.
#include <stdint.h>

#define APART __attribute__((noinline))

static volatile uint64_t sink = 1;

static inline __attribute__((always_inline)) void stir(int rounds)
{
	for (int i = 0; i < rounds; i++) // INLINED
		sink = sink * 3 + 1;     // INLINED
}

APART void callee(void)
{
#ifdef __x86_64__
	__asm__ volatile("jmp 1f; .byte 0x06; 1:"); // Not an instruction.
#endif
	for (int i = 0; i < 400000; i++)
		sink = sink * 5 + 1;
}

APART void caller(int depth) // NOLINT(misc-no-recursion)
{
	if (depth) {
		caller(depth - 1); // RECURSION
	} else {
		callee();     // CALL
		stir(400000); // STIR
	}
	sink++;
}

int main(void)
{
	for (int round = 0; round < 120; round++)
		caller(5);
	return 0;
}
