// Copies a recording byte for byte, but for parts of its private section.
#pragma once

#include <ringside/reader.h>
#include <sys/uio.h>

struct rs_repack;

// Checks both ends before any work is done. A NULL `output` is the input's own place.
RS_MUST_USE struct rs_error *rs_repack_open(const char *input, const char *output,
					    struct rs_repack **ret);
// `reader` has read the input to its end. Where a part is NULL, the input's own stays.
RS_MUST_USE struct rs_error *rs_repack_write(struct rs_repack *repack,
					     const struct rs_reader *reader,
					     const struct iovec parts[RS_PRIVATE_TAG_COUNT]);
// Removes a copy that was not finished.
void rs_repack_close(struct rs_repack *repack);
RS_DEFINE_AUTO(rs_repack, rs_repack_close)
