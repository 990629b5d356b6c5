// The kernel's list of its symbols. Making it takes the kernel tens of milliseconds, so it is read
// only as questions need it, and is cached. Safe from any thread.
#pragma once

#include <ringside/binary.h>

struct rs_kallsyms;

// A NULL path means the running kernel's. Nothing is read yet. NULL without memory.
RS_MUST_USE struct rs_kallsyms *rs_kallsyms_new(const char *path,
						const struct rs_listener *listener);
// Another reference to `list`, if it is the one at `path`; else NULL.
struct rs_kallsyms *rs_kallsyms_share(struct rs_kallsyms *list, const char *path);
void rs_kallsyms_free(struct rs_kallsyms *list);
RS_DEFINE_AUTO(rs_kallsyms, rs_kallsyms_free)

// Reads a little more; false when there is no use in going on.
bool rs_kallsyms_read_ahead(struct rs_kallsyms *list);
// 0 if the name is not listed, or addresses are hidden.
uint64_t rs_kallsyms_address(struct rs_kallsyms *list, const char *name);
// *module is like "[ext4]", or NULL in the kernel itself.
bool rs_kallsyms_at(struct rs_kallsyms *list, uint64_t address, struct rs_symbol *ret,
		    const char **module);
