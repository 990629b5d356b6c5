// A runtime's /tmp/perf-PID.map.
#include "jit_log.h"

static struct rs_error *read_map(struct rs_jit_log *log, int fd, uint64_t size)
{
	return rs_perf_map_read(log, fd, size, size % 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
	fuzz_jit_log(read_map, bytes, size);
	return 0;
}
