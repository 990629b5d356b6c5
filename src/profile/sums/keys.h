// The columns that a table can have, and how each names a sample.
#pragma once

#include <ringside/table.h>

#include "base/buf.h"

// The one thing that a key's value depends on.
enum rs_scope {
	RS_SCOPE_FIGURE, // Not a key.
	RS_SCOPE_FUNCTION,
	RS_SCOPE_ADDRESS,
	RS_SCOPE_SOURCE, // An address, named by its innermost inlined frame.
	RS_SCOPE_THREAD,
	RS_SCOPE_STATE,
	RS_SCOPE_CPU,
	RS_SCOPE_SLICE,
	RS_SCOPE_CGROUP,
	RS_SCOPE_PAYLOAD,
	RS_SCOPE_BRANCH,
	RS_SCOPE_ACCESS,
};

// Adds the text for `value` and returns its rs_cell_marks. The value is a frame for the three
// scopes of code, and otherwise the sum's field. Bytes after a NUL keep equal texts apart.
typedef uint32_t rs_describer(struct rs_buf *text, const struct rs_profile *profile,
			      uint64_t value);

struct rs_key {
	const char *name, *title;
	enum rs_scope scope;
	rs_describer *describe;
	enum rs_column_kind figure;
};

enum { RS_MOST_COLUMNS = 40 };

struct rs_keys {
	const struct rs_key *items[RS_MOST_COLUMNS];
	size_t count;
};

RS_MUST_USE struct rs_error *rs_keys_parse(const char *columns, struct rs_keys *ret);

static inline bool rs_key_names_code(const struct rs_key *key)
{
	return key->scope >= RS_SCOPE_FUNCTION && key->scope <= RS_SCOPE_SOURCE;
}

// The value that `describe` takes, for a key that does not name code.
uint64_t rs_key_value(const struct rs_key *key, const struct rs_profile_sum *sum);
// The same as key->describe(), but also for a value that was not recorded.
uint32_t rs_key_describe(const struct rs_key *key, struct rs_buf *text,
			 const struct rs_profile *profile, uint64_t value);
