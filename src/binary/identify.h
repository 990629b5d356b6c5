// What kind of code a mapping holds, and what it is called.
#pragma once

#include "base/buf.h"
#include "binary/binary.h"

// Text that is equal for mappings of the same binary. Recordings store it: keep its form.
void rs_identity_key(const struct rs_code_source *source, struct rs_buf *key);
// Fills in a new binary's kind, path, name, id, anchor and mapping.
RS_MUST_USE struct rs_error *rs_identify(const struct rs_code_source *source,
					 struct rs_binary *binary);
bool rs_is_jitdump(const char *path);
