// The room that a summary has.
#pragma once

#include <sys/ioctl.h>
#include <unistd.h>

// The terminal's size. Elsewhere, a usual height and a width of 0, for no limit.
static inline struct winsize screen_size(void)
{
	struct winsize size = {};
	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !size.ws_row)
		size = (struct winsize){ .ws_row = 40 };
	return size;
}
