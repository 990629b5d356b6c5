// ELF symbol tables, sorted by linked address. Names are read only when they are asked for.
#pragma once

#include "base/arena.h"
#include "binary/elf/file.h"
#include "binary/ranges.h"

// A zeroed table is empty.
struct rs_symbols {
	rs_ranges ranges; // Each value indexes `facts`.
	RS_VEC(struct rs_symbol_facts) facts;
	RS_VEC(struct rs_section *) strings;
};

// `table` may be NULL.
RS_MUST_USE struct rs_error *rs_symbols_add(struct rs_symbols *symbols, struct rs_section *table);
void rs_symbols_finish(struct rs_symbols *symbols);
void rs_symbols_free(struct rs_symbols *symbols);

// *sized is false for a label, whose end is only the start of whatever has a name next.
bool rs_symbols_at(const struct rs_symbols *symbols, uint64_t linked, struct rs_symbol *ret,
		   bool *sized);
// Code whose stored name is `name` or, if `demangled`, whose short or full name is.
bool rs_symbols_named(const struct rs_symbols *symbols, const char *name, bool demangled,
		      struct rs_symbol *ret);
// The stored name of a function that is `name` in some scope, or is spelt nearly so; or NULL.
const char *rs_symbols_nearest(const struct rs_symbols *symbols, const char *name);

// The stubs through which code calls other libraries, as "name@plt". A zeroed one is empty.
struct rs_plt {
	rs_ranges ranges; // Each value indexes `names`.
	RS_VEC(const char *) names;
	struct rs_arena arena;
};

bool rs_plt_holds(const struct rs_elf *elf, uint64_t linked);
// `symbols` names the stubs of functions that pick their code at load time.
RS_MUST_USE struct rs_error *rs_plt_load(struct rs_plt *plt, const struct rs_elf *elf,
					 const struct rs_symbols *symbols);
bool rs_plt_at(const struct rs_plt *plt, uint64_t linked, struct rs_symbol *ret);
void rs_plt_free(struct rs_plt *plt);
