#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <linux/magic.h>
#include <linux/mount.h>
#include <sys/syscall.h>
#include <sys/vfs.h>

#include "base/error.h"
#include "base/file.h"
#include "base/vec.h"
#include "event/tracefs.h"

static int open_if_mounted(const char *path)
{
	RS_AUTO_CLOSE int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	struct statfs filesystem;
	if (folder < 0 || fstatfs(folder, &filesystem) || filesystem.f_type != TRACEFS_MAGIC)
		return -1;
	return rs_move_fd(&folder);
}

// A mount that is attached nowhere, and ends with its last descriptor.
static int open_detached(void)
{
	RS_AUTO_CLOSE int context = (int)syscall(SYS_fsopen, "tracefs", FSOPEN_CLOEXEC);
	if (context < 0 || syscall(SYS_fsconfig, context, FSCONFIG_CMD_CREATE, nullptr, nullptr, 0))
		return -1;
	RS_AUTO_CLOSE int mount = (int)syscall(SYS_fsmount, context, FSMOUNT_CLOEXEC, 0);
	return mount < 0 ? -1 : openat(mount, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

static struct rs_error *with_access_remedy(struct rs_error *error)
{
	return rs_error_with_remedy(error, "run as root, or have tracefs mounted at "
					   "/sys/kernel/tracing and readable by your group");
}

struct rs_error *rs_tracefs_open(int *ret)
{
	int folder = open_if_mounted("/sys/kernel/tracing");
	if (folder < 0)
		folder = open_detached();
	int cause = errno;
	if (folder < 0)
		folder = open_if_mounted("/sys/kernel/debug/tracing");
	if (folder < 0)
		return with_access_remedy(rs_error_os(cause, "cannot reach the kernel's tracefs"));
	*ret = folder;
	return nullptr;
}

static struct rs_error *read_at(int tracefs, const char *path, struct rs_buf *into)
{
	RS_AUTO_CLOSE int fd = openat(tracefs, path, O_RDONLY | O_CLOEXEC);
	if (fd >= 0)
		return rs_read_to_end(fd, path, into);
	int cause = errno;
	struct rs_error *error = rs_error_os(cause, "cannot read %s in tracefs", path);
	return cause == EACCES ? with_access_remedy(error) : error;
}

struct rs_error *rs_tracefs_read(const char *path, char **ret)
{
	RS_AUTO_CLOSE int tracefs = -1;
	RS_TRY(rs_tracefs_open(&tracefs));
	RS_AUTO_BUF text = {};
	RS_TRY(read_at(tracefs, path, &text));
	char *copy = strdup(rs_buf_string(&text));
	RS_TRY_ALLOC(copy);
	*ret = copy;
	return nullptr;
}

struct rs_error *rs_tracepoint_id(int tracefs, const char *tracepoint, uint64_t *ret)
{
	char path[PATH_MAX];
	snprintf(path, sizeof(path), "events/%s/id", tracepoint);
	RS_AUTO_BUF text = {};
	RS_TRY(read_at(tracefs, path, &text));
	*ret = strtoull(rs_buf_string(&text), nullptr, 10);
	return nullptr;
}

static int compare_names(const void *first, const void *second)
{
	return strcmp(*(char *const *)first, *(char *const *)second);
}

struct rs_error *rs_tracepoints_each(const char *pattern, rs_event_visitor *visit, void *context)
{
	RS_AUTO_FREE char *text = nullptr;
	RS_TRY(rs_tracefs_read("available_events", &text));
	RS_AUTO_VEC RS_VEC(char *) names = {};
	for (char *rest = text, *name; (name = strsep(&rest, "\n"));)
		if (*name && !fnmatch(pattern, name, 0))
			RS_TRY_ALLOC(rs_vec_push(&names, name));
	rs_vec_sort(&names, compare_names);
	RS_VEC_EACH (name, &names)
		RS_TRY(visit(context, *name, nullptr));
	return nullptr;
}
