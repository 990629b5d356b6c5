#include "base/opts.h"

#include <string.h>

#include "base/common.h"
#include "base/error.h"

struct rs_error *rs_sized_import(void *ours, size_t our_size, const void *theirs)
{
	memset(ours, 0, our_size);
	if (theirs) {
		size_t their_size = *(const size_t *)theirs;
		if (their_size < sizeof(size_t))
			return rs_error_with_remedy(rs_error_invalid("the options have no size"),
						    "set .size to the struct's sizeof");
		for (size_t at = our_size; at < their_size; at++)
			if (((const uint8_t *)theirs)[at])
				return rs_error_with_remedy(
					rs_error_unsupported("the option at byte %zu is unknown",
							     at),
					"upgrade libringside, which is at %s", rs_version());
		memcpy(ours, theirs, RS_MIN(our_size, their_size));
	}
	*(size_t *)ours = our_size;
	return nullptr;
}

void rs_sized_export(void *theirs, const void *ours, size_t our_size)
{
	size_t their_size = *(size_t *)theirs;
	memset(theirs, 0, their_size);
	memcpy(theirs, ours, RS_MIN(our_size, their_size));
	*(size_t *)theirs = their_size;
}
