// Spends its time in functions that have several names each.
#include <time.h>

static volatile unsigned sink;

#define SPIN(name, ...)                                                                            \
	__VA_ARGS__ __attribute__((noipa)) void name(void)                                         \
	{                                                                                          \
		for (unsigned step = 0; step < 100000; step++)                                     \
			sink += step * __LINE__;                                                   \
	}

SPIN(local_with_a_long_name, static)
void global(void) __attribute__((alias("local_with_a_long_name")));

SPIN(strong, static)
void weak_with_a_long_name(void) __attribute__((weak, alias("strong")));

SPIN(plain)
void _underscored_and_long(void) __attribute__((alias("plain")));

SPIN(brief)
void the_longer_name(void) __attribute__((alias("brief")));

int main(void)
{
	while (clock() < CLOCKS_PER_SEC / 6) {
		global();
		strong();
		plain();
		brief();
	}
	return 0;
}
