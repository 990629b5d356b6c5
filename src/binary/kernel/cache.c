#include "binary/kernel/cache.h"

#include <fcntl.h>
#include <sys/resource.h>

#include "base/arena.h"
#include "base/file.h"
#include "base/map.h"

#define FILE_NAME "kernel-symbols-1"
enum { LONGEST_NAME = 512 }; // The kernel's own limit.

// Entries follow, and then names.
struct header {
	char boot[40];
	uint32_t count, names_size;
};

struct entry {
	uint32_t distance, name;
};

struct rs_symbol_cache {
	int fd;
	uint32_t count;
	struct entry *entries;
	struct rs_map names; // Those read so far, by their offsets.
	struct rs_arena arena;
};

static bool is_private(const struct stat *status)
{
	return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

// Under sudo the home folder may be another user's, and nothing is made or trusted there.
static int descend(int parent, const char *name, bool create)
{
	RS_AUTO_CLOSE int outer = parent;
	struct stat status;
	if (outer < 0 || fstat(outer, &status) < 0 || status.st_uid != geteuid())
		return -1;
	if (create)
		mkdirat(outer, name, 0700);
	return openat(outer, name, O_PATH | O_DIRECTORY | O_CLOEXEC);
}

static int open_folder(bool create)
{
	const char *chosen = secure_getenv("XDG_CACHE_HOME");
	bool is_chosen = chosen && chosen[0] == '/';
	const char *top = is_chosen ? chosen : secure_getenv("HOME");
	int above = top ? open(top, O_PATH | O_DIRECTORY | O_CLOEXEC) : -1;
	RS_AUTO_CLOSE int folder =
		descend(is_chosen ? above : descend(above, ".cache", create), "ringside", create);
	struct stat status;
	return folder >= 0 && !fstat(folder, &status) && is_private(&status) ? rs_move_fd(&folder)
									     : -1;
}

static bool read_boot(struct header *header)
{
	RS_AUTO_CLOSE int fd = open("/proc/sys/kernel/random/boot_id", O_RDONLY | O_CLOEXEC);
	return fd >= 0 && read(fd, header->boot, sizeof(header->boot)) > 0;
}

struct rs_symbol_cache *rs_symbol_cache_open(void)
{
	RS_AUTO_CLOSE int folder = open_folder(false);
	RS_AUTO(rs_symbol_cache) *cache = folder >= 0 ? malloc(sizeof(*cache)) : nullptr;
	if (!cache)
		return nullptr;
	*cache = (struct rs_symbol_cache){ .fd = -1 };
	struct stat status;
	RS_AUTO(rs_error) *error = rs_open_regular(folder, FILE_NAME, &status, &cache->fd);
	struct header header;
	struct header now = {};
	if (error || !is_private(&status) || !read_boot(&now) ||
	    rs_read_at(cache->fd, 0, sizeof(header), &header) != sizeof(header) ||
	    memcmp(header.boot, now.boot, sizeof(now.boot)) != 0)
		return nullptr;
	size_t size = header.count * sizeof(struct entry);
	cache->count = header.count;
	if (!size || sizeof(header) + size + header.names_size != (uint64_t)status.st_size ||
	    !(cache->entries = malloc(size)) ||
	    rs_read_at(cache->fd, sizeof(header), size, cache->entries) != (ssize_t)size)
		return nullptr;
	return RS_MOVE(cache);
}

void rs_symbol_cache_close(struct rs_symbol_cache *cache)
{
	if (!cache)
		return;
	rs_drop_fd(&cache->fd);
	rs_map_free(&cache->names);
	rs_arena_free(&cache->arena);
	free(cache->entries);
	free(cache);
}

static int compare_with_entry(const void *key, const void *item)
{
	uint64_t distance = *(const uint64_t *)key;
	const struct entry *entry = item;
	return distance < entry->distance ? -1 : distance >= entry[1].distance;
}

bool rs_symbol_cache_at(struct rs_symbol_cache *cache, uint64_t distance, struct rs_symbol *ret)
{
	const struct entry *entry = bsearch(&distance, cache->entries, cache->count - 1,
					    sizeof(*entry), compare_with_entry);
	struct rs_map_entry *name = entry ? rs_map_insert(&cache->names, entry->name) : nullptr;
	if (!name)
		return false;
	char text[LONGEST_NAME + 1] = {};
	uint64_t offset = sizeof(struct header) + cache->count * sizeof(*entry) + entry->name;
	if (!name->pointer && rs_read_at(cache->fd, offset, LONGEST_NAME, text) > 0 && text[0])
		name->pointer = rs_arena_strdup(&cache->arena, text);
	*ret = (struct rs_symbol){ name->pointer, entry->distance, entry[1].distance };
	return ret->name;
}

void rs_symbol_cache_add(struct rs_symbol_cache_draft *draft, uint32_t distance, const char *name)
{
	struct entry entry = { distance, (uint32_t)draft->names.size };
	rs_buf_add(&draft->entries, &entry, sizeof(entry));
	rs_buf_add(&draft->names, name, strlen(name) + 1);
}

static void write_draft(int folder, const struct rs_symbol_cache_draft *draft)
{
	struct header header = { .count = (uint32_t)(draft->entries.size / sizeof(struct entry)),
				 .names_size = (uint32_t)draft->names.size };
	char name[64];
	snprintf(name, sizeof(name), FILE_NAME ".%d", gettid());
	RS_AUTO_CLOSE int fd = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	if (fd >= 0 && (!read_boot(&header) || rs_write_all(fd, &header, sizeof(header)) ||
			rs_write_all(fd, draft->entries.bytes, draft->entries.size) ||
			rs_write_all(fd, draft->names.bytes, draft->names.size) ||
			renameat(folder, name, folder, FILE_NAME)))
		unlinkat(folder, name, 0);
}

// Writing past the limit on file sizes would raise a signal.
static bool may_write(size_t size)
{
	struct rlimit limit;
	return getrlimit(RLIMIT_FSIZE, &limit) == 0 &&
	       sizeof(struct header) + size <= limit.rlim_cur;
}

void rs_symbol_cache_save(struct rs_symbol_cache_draft *draft)
{
	bool whole = draft->entries.size && !draft->entries.failed && !draft->names.failed;
	RS_AUTO_CLOSE int folder = whole && may_write(draft->entries.size + draft->names.size)
					   ? open_folder(true)
					   : -1;
	if (folder >= 0)
		write_draft(folder, draft);
	rs_buf_free(&draft->entries);
	rs_buf_free(&draft->names);
}
