// The browser's list of threads to choose from.
#include <inttypes.h>
#include <stdlib.h>

#include "terminal/state.h"

struct choice {
	uint64_t period;
	const struct rs_profile_thread *thread;
	char text[128];
};

static int compare_heaviest_first(const void *left, const void *right)
{
	const struct choice *first = left, *second = right;
	if (first->period != second->period)
		return first->period < second->period ? 1 : -1;
	return (first->thread > second->thread) - (first->thread < second->thread);
}

// Both arrays have room for each thread, after the entry for all of them.
static void offer(struct browser *browser, struct choice *choices, struct list_line *lines)
{
	const struct rs_profile *profile = browser->profile;
	for (size_t i = 0; i < profile->thread_count; i++)
		choices[i + 1].thread = &profile->threads[i];
	for (size_t i = 0; i < profile->sum_count; i++)
		if (profile->sums[i].event == browser->outline.event)
			choices[profile->sums[i].thread + 1].period += profile->sums[i].period;
	qsort(choices + 1, profile->thread_count, sizeof(*choices), compare_heaviest_first);

	lines[0].text = " 100.00%                      all threads";
	size_t count = 1;
	for (; count <= profile->thread_count && choices[count].period; count++) {
		struct choice *choice = &choices[count];
		double percent =
			percent_of(choice->period, profile->events[browser->outline.event].period);
		snprintf(choice->text, sizeof(choice->text),
			 "%7.2f%% %9" PRId32 " %9" PRId32 "  %s", percent, choice->thread->pid,
			 choice->thread->tid, choice->thread->comm);
		lines[count] = (struct list_line){ choice->text, percent };
	}
	struct scroll scroll = {};
	if (screen_list("Threads", "   Share   Process    Thread  Name", "Enter choose  q back",
			lines, count, &scroll) != '\n')
		return;
	browser->one_thread = scroll.selected > 0;
	browser->tid = browser->one_thread ? choices[scroll.selected].thread->tid : 0;
}

struct rs_error *choose_thread(struct browser *browser)
{
	struct choice *choices = calloc(browser->profile->thread_count + 1, sizeof(*choices));
	struct list_line *lines = calloc(browser->profile->thread_count + 1, sizeof(*lines));
	bool allocated = choices && lines;
	if (allocated)
		offer(browser, choices, lines);
	free(choices);
	free(lines);
	return allocated ? nullptr : rs_error_no_memory();
}
