// The bytes of a file, or of a copy in memory. They are read and never mapped, so a file that is
// cut short or overwritten gives an error, where a mapping would give SIGBUS or wrong names.
#pragma once

#include <ringside/binary.h>
#include <stdatomic.h>
#include <sys/stat.h>

#include "base/common.h"

struct rs_build_id {
	uint8_t bytes[RS_MAX_BUILD_ID];
	uint8_t size; // 0: none.
};

// What the images of one registry share.
struct rs_image_pool {
	const struct rs_listener *listener;
	atomic_long spare_descriptors;
};

struct rs_image {
	struct rs_image_pool *pool;
	char *path;
	uint64_t size;
	uint8_t *memory;
	int fd; // -1 when descriptors are scarce: each read then opens the path again.
	struct stat status;
	uint32_t generation; // Of the inode; 0 if unknown.
	// A file whose times change is still the same while its build id is in place.
	struct rs_build_id id;
	uint64_t id_offset;
	atomic_bool warned;
};

RS_MUST_USE struct rs_error *rs_image_open(struct rs_image_pool *pool, const char *path,
					   struct rs_image **ret);
RS_MUST_USE struct rs_error *rs_image_copy(struct rs_image_pool *pool, const char *name,
					   const void *bytes, size_t size, struct rs_image **ret);
void rs_image_close(struct rs_image *image);
RS_DEFINE_AUTO(rs_image, rs_image_close)

// For files that are many and read little.
void rs_image_release_descriptor(struct rs_image *image);
RS_MUST_USE struct rs_error *rs_image_check(const struct rs_image *image, uint64_t offset,
					    uint64_t size);
RS_MUST_USE struct rs_error *rs_image_read(const struct rs_image *image, uint64_t offset,
					   size_t size, void *into);
// Reads into new memory, with a NUL after it.
RS_MUST_USE struct rs_error *rs_image_load(const struct rs_image *image, uint64_t offset,
					   uint64_t size, uint8_t **ret);
// Passes on the image's first problem, and frees `problem`. Returns whether there was none.
bool rs_image_report(struct rs_image *image, struct rs_error *problem);

// Longer ids are cut, as the kernel and perf cut them.
struct rs_build_id rs_build_id_of(const void *bytes, size_t size);
// Old recordings pad every id with zeros.
bool rs_build_id_equal(const struct rs_build_id *a, const struct rs_build_id *b);

struct rs_build_id_text {
	char hex[2 * RS_MAX_BUILD_ID + 1];
};
struct rs_build_id_text rs_build_id_text(const struct rs_build_id *id);
