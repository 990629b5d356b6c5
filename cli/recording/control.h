// perf's --control protocol: a command on each line, and "ack" for each.
#pragma once

#include <ringside/base.h>

struct control {
	int fd, ack_fd; // Or -1.
	char line[64];
	size_t length;
};

#define AUTO_CONTROL [[gnu::cleanup(control_close)]] struct control
#define NO_CONTROL { .fd = -1, .ack_fd = -1 }

// `spec` is "fifo:CTL[,ACK]" or "fd:CTL[,ACK]".
RS_MUST_USE struct rs_error *control_open(struct control *control, const char *spec);
void control_close(struct control *control);
// Call it when `fd` is readable. Lends a command once its line is whole, and else gives NULL.
// At the end of the input, `fd` becomes -1.
const char *control_read(struct control *control);
void control_acknowledge(const struct control *control);
