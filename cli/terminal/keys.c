// The browser's list of keys.
#include "terminal/state.h"

static const struct list_line keys[] = {
	{ " Up Down, k j         move" },
	{ " PgUp PgDn, g G       move by a page; go to the first or the last line" },
	{ " Enter, Right, Left   open or close a function's callees" },
	{ " c                    callers in place of callees, and back" },
	{ " /, Escape            search; end the search" },
	{ " t                    choose a thread" },
	{ " a                    annotate; there, Tab goes to the next line with samples" },
	{ " s                    order by self or by total" },
	{ " e                    the next event" },
	{ " p                    pause top" },
	{ " q                    back, or quit" },
};

void show_keys(void)
{
	screen_list("Keys", "", "q back", keys, sizeof(keys) / sizeof(*keys), &(struct scroll){});
}
