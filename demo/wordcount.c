// The program that `make demo` profiles: it finds the commonest word of a made-up text, and spends
// its time somewhere that is not obvious from the source.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STEP __attribute__((noinline)) static

enum { WORDS = 400000, LONGEST = 8, ROUNDS = 10 };

typedef char word[LONGEST];

STEP void invent_words(word *words, unsigned seed)
{
	for (size_t i = 0; i < WORDS; i++)
		snprintf(words[i], LONGEST, "w%x", rand_r(&seed) % (1 + rand_r(&seed) % 50000));
}

static int compare_words(const void *first, const void *second)
{
	return strcmp(first, second);
}

STEP size_t count_commonest(word *words)
{
	qsort(words, WORDS, sizeof(word), compare_words);
	size_t most = 0;
	for (size_t i = 1, run = 1; i < WORDS; i++) {
		run = strcmp(words[i], words[i - 1]) == 0 ? run + 1 : 1;
		most = run > most ? run : most;
	}
	return most;
}

int main(void)
{
	word *words = malloc(WORDS * sizeof(word));
	if (!words)
		return 1;
	size_t total = 0;
	for (unsigned round = 0; round < ROUNDS; round++) {
		invent_words(words, round);
		total += count_commonest(words);
	}
	printf("The commonest word comes %zu times on average.\n", total / ROUNDS);
	free(words);
	return 0;
}
