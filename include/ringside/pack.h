/** Makes a recording stand alone, so that it reads the same once its binaries are gone. */
#pragma once

#include <ringside/analysis.h>

RS_BEGIN_DECLS

struct rs_pack_opts {
	size_t size;
	/** Says where binaries are. Its filter, detail and max_stack are not used. */
	const struct rs_analysis_opts *analysis;
	/** NULL replaces the input, which must then be undamaged. A symbolic link is refused. */
	const char *output;
};

/** Counts of the distinct addresses on the samples' stacks. */
struct rs_pack_account {
	size_t size; /**< Set by the caller. */
	uint64_t addresses, with_names, with_lines;
};

/**
 * Adds to the private section of the recording at `path` the names, lines and inlined frames of
 * every address that its samples hold, and the call chains of its raw stacks. Its records are
 * copied as they are. The result appears whole or not at all. `account` may be NULL.
 */
RS_API RS_MUST_USE struct rs_error *rs_pack(const char *path, const struct rs_pack_opts *opts,
					    struct rs_pack_account *account);

RS_END_DECLS
