#include "record/flight/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/error.h"
#include "base/vec.h"

#define PARTIAL_PREFIX ".ringside-partial-"
#define SNAPSHOT_PATTERN "ringside-????????T??????.???Z-*.data"

enum { NAME_STEP_NS = 10 * RS_NS_PER_MS };

static struct rs_error *open_existing(struct rs_folder *folder, const char *path)
{
	folder->path = realpath(path, nullptr);
	if (folder->path)
		folder->fd = open(folder->path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (folder->fd < 0 || faccessat(folder->fd, ".", W_OK, AT_EACCESS) < 0)
		return rs_error_with_remedy(rs_error_os(errno, "cannot write in %s", path),
					    "name another place with -o");
	snprintf(folder->partial, sizeof(folder->partial), PARTIAL_PREFIX "%d-%d", getpid(),
		 folder->fd);
	return nullptr;
}

// Makes each missing folder of `path`, and refuses a link that another user could have planted.
static struct rs_error *make_folders(char *path)
{
	for (char *end = path; *end;) {
		end = strchrnul(end + 1, '/');
		char after = *end;
		*end = '\0';
		struct stat status;
		if ((mkdir(path, 0700) < 0 && errno != EEXIST) || lstat(path, &status) < 0)
			return rs_error_with_remedy(rs_error_os(errno, "cannot make %s", path),
						    "name another place with -o");
		if (S_ISLNK(status.st_mode) && status.st_uid != geteuid() && status.st_uid != 0)
			return rs_error_with_remedy(
				rs_error_unsupported("%s is another user's symbolic link", path),
				"name the folder itself");
		*end = after;
	}
	return nullptr;
}

struct rs_error *rs_folder_open(struct rs_folder *folder, const char *path)
{
	RS_AUTO_FREE char *copy = strdup(path);
	RS_TRY_ALLOC(copy);
	RS_TRY(make_folders(copy));
	return open_existing(folder, path);
}

struct rs_error *rs_folder_open_beside(struct rs_folder *folder, const char *output)
{
	struct stat status;
	if (strcmp(output, "-") == 0 || (lstat(output, &status) == 0 && !S_ISREG(status.st_mode)))
		return rs_error_invalid("only an ordinary file can be switched or given a "
					"timestamp, and %s is none",
					output);
	RS_AUTO_FREE char *copy = strdup(output);
	const char *slash = strrchr(output, '/');
	RS_TRY_ALLOC(copy && (folder->output = strdup(slash ? slash + 1 : output)));
	return open_existing(folder, dirname(copy));
}

void rs_folder_close(struct rs_folder *folder)
{
	rs_drop_fd(&folder->fd);
	free(folder->path);
	free(folder->output);
	rs_map_free(&folder->made);
}

void rs_folder_discard(struct rs_folder *folder)
{
	unlinkat(folder->fd, folder->partial, 0);
}

struct rs_error *rs_folder_begin(struct rs_folder *folder, int *ret)
{
	rs_folder_discard(folder);
	*ret = openat(folder->fd, folder->partial, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
	return *ret < 0 ? rs_error_os(errno, "cannot create a file in %s", folder->path) : nullptr;
}

static struct rs_error *move(const struct rs_folder *folder, const char *from, const char *to)
{
	if (renameat(folder->fd, from, folder->fd, to) < 0)
		return rs_error_os(errno, "cannot rename a file to %s/%s", folder->path, to);
	return nullptr;
}

struct rs_error *rs_folder_replace_output(struct rs_folder *folder)
{
	return move(folder, folder->partial, folder->output);
}

// perf's names have local time. Ours have UTC, so that they sort in order all year.
static void make_name(const struct rs_folder *folder, char *name, size_t size)
{
	time_t seconds = (time_t)(folder->named_ns / RS_NS_PER_S);
	unsigned ms = (unsigned)(folder->named_ns % RS_NS_PER_S / RS_NS_PER_MS);
	struct tm parts;
	char stamp[32];
	if (folder->output) {
		strftime(stamp, sizeof(stamp), "%Y%m%d%H%M%S", localtime_r(&seconds, &parts));
		snprintf(name, size, "%s.%s%02u", folder->output, stamp, ms / 10);
	} else {
		strftime(stamp, sizeof(stamp), "%Y%m%dT%H%M%S", gmtime_r(&seconds, &parts));
		snprintf(name, size, "ringside-%s.%03uZ-%d.data", stamp, ms, getpid());
	}
}

struct snapshot {
	uint64_t written_ns, bytes;
	char name[NAME_MAX + 1];
};

static uint64_t key_of(const char *name)
{
	return rs_hash_bytes(name, strlen(name));
}

// Files named as perf does are ours to remove only if this run made them.
static bool is_snapshot(const struct rs_folder *folder, const char *name)
{
	return folder->output ? rs_map_find(&folder->made, key_of(name)) != nullptr
			      : fnmatch(SNAPSHOT_PATTERN, name, 0) == 0;
}

static bool is_abandoned(const char *name)
{
	size_t length = strlen(PARTIAL_PREFIX);
	return strncmp(name, PARTIAL_PREFIX, length) == 0 &&
	       kill((pid_t)strtol(name + length, nullptr, 10), 0) < 0 && errno == ESRCH;
}

static int newest_first(const void *left, const void *right)
{
	const struct snapshot *first = left, *second = right;
	int order = RS_COMPARE(second->written_ns, first->written_ns);
	return order ? order : strcmp(second->name, first->name);
}

static void close_listing(DIR **listing)
{
	if (*listing)
		closedir(*listing);
}

static struct rs_error *prune(struct rs_folder *folder, const char *newest)
{
	[[gnu::cleanup(close_listing)]] DIR *listing = opendir(folder->path);
	if (!listing)
		return rs_error_os(errno, "cannot list %s", folder->path);
	RS_AUTO_VEC RS_VEC(struct snapshot) files = {};
	for (const struct dirent *entry; (entry = readdir(listing));) {
		struct stat status;
		if (fstatat(folder->fd, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) < 0 ||
		    !S_ISREG(status.st_mode) || status.st_uid != geteuid())
			continue;
		struct snapshot file = { rs_timespec_ns(status.st_mtim), (uint64_t)status.st_size };
		snprintf(file.name, sizeof(file.name), "%s", entry->d_name);
		if (strcmp(file.name, newest) == 0)
			file.written_ns = UINT64_MAX;
		if (is_snapshot(folder, file.name))
			RS_TRY_ALLOC(rs_vec_push(&files, file));
		else if (is_abandoned(file.name))
			unlinkat(folder->fd, file.name, 0);
	}
	rs_vec_sort(&files, newest_first);
	uint64_t bytes = 0;
	for (size_t i = 0; i < files.count; i++) {
		bytes += files.items[i].bytes;
		if (i > 0 && (i >= folder->max_count || bytes > folder->max_bytes) &&
		    unlinkat(folder->fd, files.items[i].name, 0) == 0)
			rs_map_remove(&folder->made, key_of(files.items[i].name));
	}
	return nullptr;
}

struct rs_error *rs_folder_publish(struct rs_folder *folder, const char *name)
{
	char whole[NAME_MAX + 32];
	uint64_t now = rs_clock_ns(CLOCK_REALTIME);
	do {
		folder->named_ns = RS_MAX(now, folder->named_ns + NAME_STEP_NS);
		make_name(folder, whole, sizeof(whole));
	} while (faccessat(folder->fd, whole, F_OK, AT_SYMLINK_NOFOLLOW) == 0);
	RS_TRY_ALLOC(!folder->output || rs_map_insert(&folder->made, key_of(whole)));
	RS_TRY(move(folder, name, whole));
	snprintf(folder->latest, sizeof(folder->latest), "%s/%s", folder->path, whole);
	// The snapshot stands even if this fails, and the next one tries again.
	rs_error_free(prune(folder, whole));
	return nullptr;
}
