#include "format/read/mapping.h"

#include <ringside/sample.h>
#include <sys/mman.h>

#include "base/common.h"
#include "base/error.h"

// One page table's worth. A fault may map its neighbours too, but never past these bounds, so
// pages that were given back in such units stay away.
constexpr uint64_t GRANULE = 2 * RS_MIB;

struct rs_error *rs_mapping_open(struct rs_mapping *mapping, int fd, size_t size, bool guarded)
{
	// Zeros follow the file, so a record whose size changes under us still ends in our memory.
	size_t reserved = rs_align_up(size, GRANULE) + 2 * GRANULE;
	void *place = mmap(nullptr, reserved, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (place == MAP_FAILED)
		return nullptr;
	void *bytes = (void *)rs_align_up((uintptr_t)place, GRANULE);
	if (mmap(bytes, size, PROT_READ, MAP_SHARED | MAP_FIXED, fd, 0) == MAP_FAILED) {
		munmap(place, reserved);
		return nullptr;
	}
	*mapping = (struct rs_mapping){ bytes, size, place, reserved };
	RS_TRY_ALLOC(mapping->pins = calloc(size / GRANULE + 1, sizeof(*mapping->pins)));
	return guarded ? rs_guard_add(bytes, rs_align_up(size, RS_RECORD_MAX), &mapping->guard)
		       : nullptr;
}

void rs_mapping_close(struct rs_mapping *mapping)
{
	rs_guard_remove(mapping->guard);
	if (mapping->bytes)
		munmap(mapping->reservation, mapping->reservation_size);
	free(mapping->pins);
}

static size_t granule_of(const struct rs_mapping *mapping, const void *pointer)
{
	return ((const uint8_t *)pointer - mapping->bytes) / GRANULE;
}

static void unpin_granule(const struct rs_mapping *mapping, size_t granule)
{
	if (mapping->pins[granule]-- == 0)
		madvise((void *)(mapping->bytes + granule * GRANULE), GRANULE, MADV_DONTNEED);
}

void rs_mapping_pass(struct rs_mapping *mapping, const uint8_t *cursor)
{
	while (mapping->bytes && mapping->passed < granule_of(mapping, cursor))
		unpin_granule(mapping, mapping->passed++);
}

void rs_mapping_rewind(struct rs_mapping *mapping)
{
	while (mapping->passed)
		mapping->pins[--mapping->passed]++;
}

void rs_mapping_pin(const struct rs_mapping *mapping, const void *start, const void *end)
{
	for (size_t at = granule_of(mapping, start); at <= granule_of(mapping, end); at++)
		mapping->pins[at]++;
}

void rs_mapping_unpin(const struct rs_mapping *mapping, const void *start, const void *end)
{
	for (size_t at = granule_of(mapping, start); at <= granule_of(mapping, end); at++)
		unpin_granule(mapping, at);
}
