#include "binary/elf/image.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>

#include "base/error.h"
#include "base/file.h"

static struct rs_image *new_image(struct rs_image_pool *pool, const char *path)
{
	struct rs_image *image = malloc(sizeof(*image));
	char *copy = strdup(path);
	if (image && copy) {
		*image = (struct rs_image){ .pool = pool, .path = copy, .fd = -1 };
		return image;
	}
	free(image);
	free(copy);
	return nullptr;
}

struct rs_error *rs_image_open(struct rs_image_pool *pool, const char *path, struct rs_image **ret)
{
	RS_AUTO(rs_image) *image = new_image(pool, path);
	RS_TRY_ALLOC(image);
	RS_TRY(rs_open_regular(AT_FDCWD, path, &image->status, &image->fd));
	image->size = (uint64_t)image->status.st_size;
	uint32_t generation[2] = {}; // Declared as a long, but filled in as an int.
	if (ioctl(image->fd, FS_IOC_GETVERSION, generation) == 0)
		image->generation = generation[0];
	if (pool->spare_descriptors-- <= 0)
		rs_image_release_descriptor(image);
	*ret = RS_MOVE(image);
	return nullptr;
}

struct rs_error *rs_image_copy(struct rs_image_pool *pool, const char *name, const void *bytes,
			       size_t size, struct rs_image **ret)
{
	RS_AUTO(rs_image) *image = new_image(pool, name);
	RS_TRY_ALLOC(image && (image->memory = malloc(size + 1)));
	memcpy(image->memory, bytes, size);
	image->size = size;
	*ret = RS_MOVE(image);
	return nullptr;
}

void rs_image_release_descriptor(struct rs_image *image)
{
	if (image->fd >= 0)
		image->pool->spare_descriptors++;
	rs_drop_fd(&image->fd);
}

void rs_image_close(struct rs_image *image)
{
	if (!image)
		return;
	rs_image_release_descriptor(image);
	free(image->memory);
	free(image->path);
	free(image);
}

static bool is_unchanged(const struct rs_image *image, int fd, struct stat now)
{
	if (now.st_size != image->status.st_size)
		return false;
	if (now.st_ino == image->status.st_ino &&
	    rs_timespec_ns(now.st_mtim) == rs_timespec_ns(image->status.st_mtim))
		return true;
	struct rs_build_id id = { .size = image->id.size };
	return id.size && rs_read_at(fd, image->id_offset, id.size, id.bytes) == id.size &&
	       rs_build_id_equal(&id, &image->id);
}

struct rs_error *rs_image_check(const struct rs_image *image, uint64_t offset, uint64_t size)
{
	if (offset > image->size || size > image->size - offset)
		return rs_error_corrupt("%s is cut short or damaged", image->path);
	return nullptr;
}

struct rs_error *rs_image_read(const struct rs_image *image, uint64_t offset, size_t size,
			       void *into)
{
	RS_TRY(rs_image_check(image, offset, size));
	if (image->memory) {
		memcpy(into, image->memory + offset, size);
		return nullptr;
	}
	RS_AUTO_CLOSE int reopened = -1;
	if (image->fd < 0)
		RS_TRY(rs_open_regular(AT_FDCWD, image->path, nullptr, &reopened));
	int fd = RS_MAX(image->fd, reopened);
	ssize_t got = rs_read_at(fd, offset, size, into);
	struct stat now;
	// NOLINTNEXTLINE(*.StdCLibraryFunctions): one of the two is open.
	if (got < 0 || fstat(fd, &now) < 0)
		return rs_error_os(errno, "cannot read %s", image->path);
	if ((size_t)got < size || !is_unchanged(image, fd, now))
		return rs_error_corrupt("%s changed while it was in use", image->path);
	return nullptr;
}

struct rs_error *rs_image_load(const struct rs_image *image, uint64_t offset, uint64_t size,
			       uint8_t **ret)
{
	RS_TRY(rs_image_check(image, offset, size));
	RS_AUTO_FREE uint8_t *bytes = malloc(size + 1);
	RS_TRY_ALLOC(bytes);
	RS_TRY(rs_image_read(image, offset, size, bytes));
	bytes[size] = '\0';
	*ret = RS_MOVE(bytes);
	return nullptr;
}

bool rs_image_report(struct rs_image *image, struct rs_error *problem)
{
	if (!problem)
		return true;
	if (atomic_exchange(&image->warned, true))
		rs_error_free(problem);
	else
		rs_warn(image->pool->listener,
			rs_error_with_context(problem, "names may be missing, and stacks cut"));
	return false;
}

struct rs_build_id rs_build_id_of(const void *bytes, size_t size)
{
	struct rs_build_id id = { .size = bytes ? RS_MIN(size, RS_MAX_BUILD_ID) : 0 };
	if (id.size)
		memcpy(id.bytes, bytes, id.size);
	return rs_build_id_equal(&id, &(struct rs_build_id){}) ? (struct rs_build_id){} : id;
}

bool rs_build_id_equal(const struct rs_build_id *a, const struct rs_build_id *b)
{
	return memcmp(a->bytes, b->bytes, sizeof(a->bytes)) == 0;
}

struct rs_build_id_text rs_build_id_text(const struct rs_build_id *id)
{
	struct rs_build_id_text text = {};
	for (size_t i = 0; i < 2 * (size_t)id->size; i++)
		text.hex[i] = "0123456789abcdef"[(id->bytes[i / 2] >> (i % 2 ? 0 : 4)) & 15];
	return text;
}
