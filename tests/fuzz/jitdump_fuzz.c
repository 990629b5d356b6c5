// A runtime's jit-PID.dump.
#include "jit_log.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	fuzz_jit_log(rs_jitdump_read, bytes, size);
	return 0;
}
