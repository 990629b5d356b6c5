#pragma once

#include <ringside/base.h>

uint64_t rs_hash_bytes(const void *bytes, size_t size);

// Spreads every input bit over both halves of the result.
static inline uint64_t rs_hash_word(uint64_t word)
{
	unsigned __int128 product = (unsigned __int128)word * UINT64_C(0x9e3779b97f4a7c15);
	return (uint64_t)product ^ (uint64_t)(product >> 64);
}
