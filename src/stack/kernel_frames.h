// The kernel's call chains do not mark the frame that a trap stopped, whose address is exact.
#pragma once

#include "base/common.h"

// Only there can it change the name. Testing for the usual alignment spares most frames a lookup.
static inline bool rs_may_start_kernel_function(uint64_t address)
{
	return address >> 63 && address % 8 == 0;
}
