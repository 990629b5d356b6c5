#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <mntent.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/vfs.h>

#include "base/common.h"
#include "base/error.h"
#include "event/cgroup.h"
#include "event/refusal.h"

static int open_folder(const char *path)
{
	RS_AUTO_CLOSE int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	struct statfs filesystem;
	if (folder < 0 || fstatfs(folder, &filesystem) ||
	    (filesystem.f_type != CGROUP2_SUPER_MAGIC && filesystem.f_type != CGROUP_SUPER_MAGIC))
		return -1;
	return rs_move_fd(&folder);
}

// Perf events use the unified hierarchy, unless a version 1 mount has claimed them.
static void find_mount(char path[PATH_MAX])
{
	FILE *mounts = setmntent("/proc/self/mounts", "re");
	if (!mounts)
		return;
	struct mntent mount;
	char text[2 * PATH_MAX];
	while (getmntent_r(mounts, &mount, text, sizeof(text))) {
		bool claims = !strcmp(mount.mnt_type, "cgroup") && hasmntopt(&mount, "perf_event");
		if (claims || (!*path && !strcmp(mount.mnt_type, "cgroup2")))
			snprintf(path, PATH_MAX, "%s", mount.mnt_dir);
	}
	endmntent(mounts);
}

// On a hierarchy where no controller was ever enabled, cgroups lack even the implicit one for perf
// events. The kernel then answers ENOENT, just as for an event that the machine does not have.
static bool lacks_controller(int folder)
{
	const struct perf_event_attr dummy = { .type = PERF_TYPE_SOFTWARE,
					       .size = sizeof(dummy),
					       .config = PERF_COUNT_SW_DUMMY,
					       .disabled = 1 };
	const struct rs_place place = { RS_ALL_THREADS, sched_getcpu(), -1, folder };
	RS_AUTO_CLOSE int fd = rs_attr_open(dummy, &place);
	return fd < 0 && errno == ENOENT;
}

struct rs_error *rs_cgroup_open(const char *name, int *ret)
{
	char mount[PATH_MAX] = "", path[2 * PATH_MAX];
	find_mount(mount);
	if (!*mount)
		return rs_error_with_remedy(
			rs_error_unsupported("no cgroup file system is mounted"),
			"mount -t cgroup2 none /sys/fs/cgroup");
	snprintf(path, sizeof(path), "%s/%s", mount, name);
	RS_AUTO_CLOSE int folder = open_folder(path);
	if (folder < 0)
		folder = open_folder(name);
	if (folder < 0)
		return rs_error_not_found("there is no cgroup '%s' under %s", name, mount);
	if (lacks_controller(folder))
		return rs_error_with_remedy(
			rs_error_unsupported("the cgroup '%s' has no perf_event controller", name),
			"enabling any controller brings it in: echo +pids "
			">%s/cgroup.subtree_control",
			mount);
	*ret = rs_move_fd(&folder);
	return nullptr;
}
