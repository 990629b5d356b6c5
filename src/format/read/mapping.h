// A mapped file whose pages are given back once the reader has passed them and no chunk needs them.
#pragma once

#include <stdatomic.h>

#include "format/read/guard.h"

struct rs_mapping {
	const uint8_t *bytes; // NULL if nothing is mapped.
	size_t size;
	void *reservation;
	size_t reservation_size;
	_Atomic int32_t *pins; // By granule: its chunks, less one once the reader has passed.
	size_t passed;         // Granules.
	struct rs_guard *guard;
};

// Leaves `bytes` NULL, with no error, where the file cannot be mapped.
RS_MUST_USE struct rs_error *rs_mapping_open(struct rs_mapping *mapping, int fd, size_t size,
					     bool guarded);
void rs_mapping_close(struct rs_mapping *mapping);

// For the reading thread.
void rs_mapping_pass(struct rs_mapping *mapping, const uint8_t *cursor);
void rs_mapping_rewind(struct rs_mapping *mapping);
// For any thread.
void rs_mapping_pin(const struct rs_mapping *mapping, const void *start, const void *end);
void rs_mapping_unpin(const struct rs_mapping *mapping, const void *start, const void *end);

static inline bool rs_mapping_holds(const struct rs_mapping *mapping, const void *pointer)
{
	return (uintptr_t)pointer - (uintptr_t)mapping->bytes < mapping->size;
}
