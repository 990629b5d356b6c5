// The history as a profile, by way of a snapshot in memory.
#include <errno.h>
#include <ringside/serve.h>
#include <stdio.h>
#include <sys/mman.h>

#include "base/common.h"

struct rs_error *rs_flight_profile(struct rs_flight *flight, uint64_t ns,
				   const struct rs_profile_opts *opts, struct rs_profile **ret)
{
	RS_AUTO_CLOSE int fd = memfd_create("history", MFD_CLOEXEC);
	if (fd < 0)
		return rs_error_os(errno, "cannot make a file in memory");
	RS_TRY(rs_flight_write(flight, ns, fd));
	char path[32];
	snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	return rs_profile_load((const char *[]){ path }, 1, opts, ret);
}
