// A recursion that grows to three times the kernel's copy and shrinks again, working on the way.
// Two callers take turns to enter it, below ABOVE of its own frames. The leaf tells which is true.
#include "spin.h"

#ifndef ABOVE
#define ABOVE 0
#endif
#ifndef SIDES
#define SIDES 2
#endif
// Whether frames differ from one turn to the next, as in real programs.
#ifndef STAMPED
#define STAMPED 0
#endif
#ifndef ROUNDS
#define ROUNDS 20000
#endif

static unsigned turn;

struct side {
	void (*enter)(const struct side *side);
	void (*spin)(void);
};

FRAME static void spin_left(void)
{
	BURN(ROUNDS);
}

FRAME static void spin_right(void)
{
	BURN(ROUNDS + 1);
}

FRAME static void descend(const struct side *side, int depth)
{
	volatile char room[64];
	room[0] = STAMPED ? (char)turn : 0;
	bool works = depth > 0 && depth % 200 == 0;
	if (works)
		side->spin();
	if (depth == -1)
		side->enter(side);
	else if (depth < 2000)
		descend(side, depth + 1);
	if (works)
		side->spin();
	room[1] = room[0];
}

FRAME static void left(const struct side *side)
{
	descend(side, 1);
	STAY();
}

FRAME static void right(const struct side *side)
{
	descend(side, 1);
	STAY();
}

int main(void)
{
	static const struct side sides[] = { { left, spin_left }, { right, spin_right } };
	for (; time_left(1); turn++) {
		const struct side *side = &sides[turn % SIDES];
		if (ABOVE)
			descend(side, -ABOVE);
		else
			side->enter(side);
	}
	return 0;
}
