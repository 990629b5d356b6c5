// From an address to its lines and inlined frames.
#include "binary/binary.h"

size_t rs_binary_source(struct rs_binary *binary, uint64_t address, uint64_t time,
			struct rs_source_frame frames[RS_MAX_INLINE_DEPTH])
{
	(void)time;
	return rs_stored_source(binary->stored, address, frames);
}

void rs_binary_prepare_source(struct rs_binary *binary, const uint64_t *addresses, size_t count,
			      unsigned threads)
{
	(void)binary, (void)addresses, (void)count, (void)threads;
}
