#pragma once

#include <ringside/binary.h>

// As rs_binary_prefetch(), and the debug information too.
void rs_binary_prefetch_source(struct rs_binary *binary);
// The part of that which source.c does. False if there is nothing to read lines from.
bool rs_binary_open_source(struct rs_binary *binary);
