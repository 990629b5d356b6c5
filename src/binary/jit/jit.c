// Finds a process's list of code, decides whether to trust it, and follows it as it grows.
#include "binary/jit/jit.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>

#include "base/error.h"
#include "base/file.h"
#include "binary/jit/log.h"

constexpr uid_t UNKNOWN_USER = (uid_t)-1;
constexpr int MAX_ANCESTORS = 8;

struct rs_jit {
	struct rs_binaries *registry;
	int32_t pid, inner_pid; // The second is what the process calls itself.
	uid_t user;
	uint64_t started_ns;
	_Atomic(struct rs_binary *) parent; // Whose code it began with, or NULL.
	uint64_t forked_at;

	pthread_mutex_t mutex;
	int folder; // The process's own /tmp, which outlasts its container while it is open.
	int fd;
	char *dump_path;
	uint64_t size_at_tick, last_tick, size_read;
	bool given_up, has_exited;
	struct rs_jit_log log;
};

static void close_counted(struct rs_jit *jit, int *fd)
{
	if (*fd >= 0)
		jit->registry->pool.spare_descriptors++;
	rs_drop_fd(fd);
}

static void keep_counted(struct rs_jit *jit, int *place, int fd)
{
	close_counted(jit, place);
	if (fd >= 0)
		jit->registry->pool.spare_descriptors--;
	*place = fd;
}

// The number in the given column after `label`, or the line's last one.
static uint64_t number_after(const char *text, const char *label, int column, uint64_t fallback)
{
	const char *at = strstr(text, label);
	if (!at)
		return fallback;
	uint64_t number = fallback;
	for (at += strlen(label); column-- && *at && *at != '\n'; at += strcspn(at, " \t\n")) {
		at += strspn(at, " \t");
		number = strtoull(at, nullptr, 10);
	}
	return number;
}

static void meet_process(struct rs_jit *jit)
{
	RS_AUTO_BUF text = {};
	rs_error_free(rs_read_file(&text, "/proc/%d/status", jit->pid));
	// Files are made as the last of the four users.
	jit->user = (uid_t)number_after(rs_buf_string(&text), "\nUid:", 4, UNKNOWN_USER);
	jit->inner_pid = (int32_t)number_after(rs_buf_string(&text), "\nNSpid:", INT_MAX, jit->pid);

	text.size = 0;
	rs_error_free(rs_read_file(&text, "/proc/%d/stat", jit->pid));
	const char *fields = strrchr(rs_buf_string(&text), ')');
	uint64_t ticks = fields ? number_after(fields, ")", 20, 0) : 0;
	if (ticks)
		jit->started_ns = rs_clock_ns(CLOCK_REALTIME) - rs_clock_ns(CLOCK_BOOTTIME) +
				  ticks * (RS_NS_PER_S / (uint64_t)sysconf(_SC_CLK_TCK));

	char path[64];
	snprintf(path, sizeof(path), "/proc/%d/root/tmp", jit->pid);
	if (jit->registry->pool.spare_descriptors > 0)
		keep_counted(jit, &jit->folder, open(path, O_PATH | O_DIRECTORY | O_CLOEXEC));
}

struct rs_jit *rs_jit_new(struct rs_binaries *binaries, int32_t pid)
{
	struct rs_jit *jit = malloc(sizeof(*jit));
	if (!jit)
		return nullptr;
	*jit = (struct rs_jit){ binaries, pid, pid, UNKNOWN_USER, .folder = -1, .fd = -1 };
	if (binaries->live)
		meet_process(jit);
	return jit;
}

void rs_jit_free(struct rs_jit *jit)
{
	if (!jit)
		return;
	close_counted(jit, &jit->folder);
	close_counted(jit, &jit->fd);
	rs_timeline_free(&jit->log.functions);
	rs_arena_free(&jit->log.names);
	rs_vec_free(&jit->log.marks);
	rs_map_free(&jit->log.by_index);
	rs_binary_unref(jit->parent);
	free(jit->dump_path);
	free(jit);
}

void rs_jit_inherit(struct rs_binary *child, struct rs_binary *parent, uint64_t time)
{
	unsigned ancestors = 1;
	for (const struct rs_binary *above = parent->jit->parent; above; above = above->jit->parent)
		ancestors++;
	// With pids used again, the order of their making is what keeps out a cycle.
	if (child->jit->parent || child->serial <= parent->serial || ancestors > MAX_ANCESTORS)
		return;
	child->jit->forked_at = time;
	child->jit->parent = rs_binary_ref(parent);
}

// Anyone can write to /tmp, and a file there may be left from an earlier process with this pid.
static struct rs_error *open_trusted(struct rs_jit *jit, int folder, const char *path)
{
	struct stat link;
	struct stat file;
	RS_AUTO_CLOSE int fd = -1;
	if (fstatat(folder, path, &link, AT_SYMLINK_NOFOLLOW) < 0)
		return nullptr;
	RS_TRY(rs_open_regular(folder, path, &file, &fd));
	bool vouched = jit->registry->symfs;
	if (!vouched && (link.st_ino != file.st_ino || link.st_dev != file.st_dev))
		return rs_error_corrupt("%s is a symbolic link", path);
	if (!vouched && file.st_uid && file.st_uid != geteuid() && file.st_uid != jit->user)
		return rs_error_with_remedy(
			rs_error_corrupt("%s belongs to another user (%u)", path, file.st_uid),
			"if you trust it, make it yours with chown");
	if (rs_timespec_ns(file.st_mtim) + RS_NS_PER_S >= jit->started_ns)
		keep_counted(jit, &jit->fd, rs_move_fd(&fd));
	return nullptr;
}

static struct rs_error *open_log(struct rs_jit *jit)
{
	const struct rs_binaries *binaries = jit->registry;
	char map[32];
	snprintf(map, sizeof(map), "/tmp/perf-%" PRId32 ".map", jit->inner_pid);
	if (jit->folder >= 0 && !jit->dump_path)
		return open_trusted(jit, jit->folder, basename(map));
	const char *name = jit->dump_path ? jit->dump_path : map;
	char path[PATH_MAX + 32];
	if (binaries->live) {
		snprintf(path, sizeof(path), "/proc/%d/root%s", jit->pid, name);
		RS_TRY(open_trusted(jit, AT_FDCWD, path));
	}
	if (jit->fd >= 0 || jit->inner_pid != jit->pid ||
	    !(binaries->symfs || (jit->dump_path ? !binaries->other_host : binaries->same_boot)))
		return nullptr;
	snprintf(path, sizeof(path), "%s%s", binaries->symfs ? binaries->symfs : "", name);
	return open_trusted(jit, AT_FDCWD, path);
}

struct rs_error *rs_jit_announce(struct rs_jit *jit, const struct rs_code_source *mapping)
{
	RS_LOCKED(&jit->mutex);
	if (jit->dump_path && !jit->registry->live)
		return nullptr;
	free(jit->dump_path);
	RS_TRY_ALLOC(jit->dump_path = strdup(mapping->path));
	close_counted(jit, &jit->fd);
	close_counted(jit, &jit->folder);
	rs_timeline_free(&jit->log.functions);
	jit->log.offset = jit->size_read = 0;
	jit->given_up = false;
	if (jit->registry->live) // A problem shows again at the first lookup.
		rs_error_free(open_log(jit));
	return nullptr;
}

void rs_jit_tick(struct rs_jit *jit, uint64_t now)
{
	if (jit->has_exited || pthread_mutex_trylock(&jit->mutex))
		return;
	// Asked first, since some runtimes write their file as they exit.
	jit->has_exited = kill(jit->pid, 0) < 0 && errno == ESRCH;
	if (jit->fd < 0 && jit->registry->pool.spare_descriptors > 0)
		rs_error_free(open_log(jit));
	struct stat file;
	if (jit->fd >= 0 && fstat(jit->fd, &file) == 0 &&
	    (uint64_t)file.st_size != jit->size_at_tick) {
		struct rs_jit_mark mark = { jit->size_at_tick, jit->last_tick };
		if ((uint64_t)file.st_size < mark.offset)
			jit->log.marks.count = mark.offset = 0;
		if (jit->dump_path || rs_vec_push(&jit->log.marks, mark))
			jit->size_at_tick = (uint64_t)file.st_size;
	}
	jit->last_tick = now;
	if (jit->has_exited)
		close_counted(jit, &jit->folder);
	pthread_mutex_unlock(&jit->mutex);
}

static struct rs_error *read_new_entries(struct rs_jit *jit)
{
	if (jit->fd < 0)
		RS_TRY(open_log(jit));
	struct stat file;
	if (jit->fd < 0 || fstat(jit->fd, &file) < 0 || (uint64_t)file.st_size == jit->size_read)
		return nullptr;
	jit->size_read = (uint64_t)file.st_size;
	if (!jit->dump_path && jit->size_read > jit->size_at_tick && jit->last_tick) {
		struct rs_jit_mark mark = { jit->size_at_tick, jit->last_tick };
		RS_TRY_ALLOC(rs_vec_push(&jit->log.marks, mark));
		jit->size_at_tick = jit->size_read;
	}
	struct rs_error *problem = jit->dump_path
					   ? rs_jitdump_read(&jit->log, jit->fd, jit->size_read)
					   : rs_perf_map_read(&jit->log, jit->fd, jit->size_read,
							      !jit->registry->live);
	rs_ranges_finish(&jit->log.functions.ranges);
	return problem;
}

static void catch_up(struct rs_binary *binary)
{
	struct rs_jit *jit = binary->jit;
	if (jit->given_up)
		return;
	jit->given_up = !rs_binary_complain(binary, read_new_entries(jit)) || !jit->registry->live;
	if (jit->given_up)
		close_counted(jit, &jit->fd);
}

static bool own_symbol(struct rs_binary *binary, uint64_t address, uint64_t time,
		       struct rs_symbol *ret)
{
	RS_LOCKED(&binary->jit->mutex);
	catch_up(binary);
	return rs_timeline_at(&binary->jit->log.functions, address, time,
			      binary->registry->monotonic, ret) &&
	       ret->name;
}

static bool inherited_symbol(const struct rs_jit *jit, uint64_t address, struct rs_symbol *ret)
{
	return jit->parent && rs_binary_symbol(jit->parent, address, jit->forked_at, ret);
}

bool rs_jit_symbol(struct rs_binary *binary, uint64_t address, uint64_t time, struct rs_symbol *ret)
{
	// The file may be another process's by now, and the recording has all that it held.
	if (binary->stored && binary->stored->functions.tenants.count)
		return false;
	return own_symbol(binary, address, time, ret) ||
	       inherited_symbol(binary->jit, address, ret);
}

struct rs_error *rs_jit_select(struct rs_binary *binary, const struct rs_hit *hits, size_t count,
			       struct rs_timeline *into)
{
	if (binary->stored && binary->stored->functions.tenants.count)
		return rs_timeline_select(&binary->stored->functions, hits, count, into);
	// These come first, so that the process's own take over from them.
	struct rs_symbol symbol, last = {};
	for (const struct rs_hit *hit = hits; hit < hits + count; hit++)
		if (inherited_symbol(binary->jit, hit->address, &symbol) &&
		    symbol.name != last.name)
			RS_TRY_ALLOC(rs_timeline_add(into, last = symbol, 0));
	RS_LOCKED(&binary->jit->mutex);
	catch_up(binary);
	return rs_timeline_select(&binary->jit->log.functions, hits, count, into);
}
