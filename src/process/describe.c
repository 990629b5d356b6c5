// Records for what was running before the recording began.
#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <ringside/process.h>
#include <stdio.h>
#include <sys/mman.h>

#include "base/error.h"
#include "base/file.h"

struct description {
	int32_t pid;
	uint64_t time;
	rs_record_visitor *visit;
	void *context;
	bool with_data;
};

static struct rs_record new_record(const struct description *job, uint32_t type, int32_t tid)
{
	return (struct rs_record){
		.type = type,
		.misc = job->pid == -1 ? PERF_RECORD_MISC_KERNEL : PERF_RECORD_MISC_USER,
		.trailer = { .pid = job->pid, .tid = tid, .time = job->time },
	};
}

static struct rs_error *ignore_if_unreadable(struct rs_error *error)
{
	int cause = error ? rs_error_errno(error) : 0;
	if (cause != ENOENT && cause != ESRCH && cause != EACCES && cause != EPERM)
		return error;
	rs_error_free(error);
	return nullptr;
}

static struct rs_error *read_task_file(const struct description *job, int32_t tid, const char *name,
				       struct rs_buf *into)
{
	RS_TRY(ignore_if_unreadable(
		rs_read_file(into, "/proc/%d/task/%d/%s", job->pid, tid, name)));
	rs_buf_string(into);
	return rs_buf_check(into);
}

static struct rs_error *describe_name(const struct description *job, int32_t tid)
{
	RS_AUTO_BUF name = {};
	RS_TRY(read_task_file(job, tid, "comm", &name));
	if (!name.size)
		return nullptr;
	name.size--; // The newline.
	struct rs_record record = new_record(job, PERF_RECORD_COMM, tid);
	record.comm = (struct rs_comm_record){ job->pid, tid, rs_buf_string(&name) };
	return job->visit(job->context, &record);
}

// The kernel writes a newline in a path as \012.
static void restore_newlines(char *path)
{
	for (char *at = path; (at = strstr(at, "\\012"));) {
		*at++ = '\n';
		memmove(at, at + 3, strlen(at + 3) + 1);
	}
}

static struct rs_error *describe_mapping(const struct description *job, char *line)
{
	const char *rights = strchr(line, ' ');
	if (!rights || strnlen(rights, 5) < 5 || (rights[3] != 'x' && !job->with_data))
		return nullptr;
	struct rs_record record = new_record(job, PERF_RECORD_MMAP2, job->pid);
	struct rs_mmap_record *mmap = &record.mmap;
	uint64_t end;
	int path_at = 0;
	// NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the kernel wrote them.
	if (sscanf(line, "%" SCNx64 "-%" SCNx64 " %*s %" SCNx64 " %x:%x %" SCNu64 " %n",
		   &mmap->start, &end, &mmap->pgoff, &mmap->major, &mmap->minor, &mmap->inode,
		   &path_at) != 6)
		return nullptr;
	char *path = line + path_at;
	restore_newlines(path);
	mmap->pid = mmap->tid = job->pid;
	mmap->length = end - mmap->start;
	mmap->path = *path && strncmp(path, "[anon:", 6) != 0 ? path : "//anon";
	record.misc |= rights[3] == 'x' ? 0 : PERF_RECORD_MISC_MMAP_DATA;
	mmap->prot = (rights[3] == 'x' ? PROT_EXEC : 0) | (rights[1] == 'r' ? PROT_READ : 0) |
		     (rights[2] == 'w' ? PROT_WRITE : 0);
	mmap->flags = rights[4] == 's' ? MAP_SHARED : MAP_PRIVATE;
	return job->visit(job->context, &record);
}

static struct rs_error *describe_threads(const struct description *job, DIR *tasks)
{
	RS_AUTO_BUF maps = {};
	for (const struct dirent *entry; (entry = readdir(tasks));) {
		int32_t tid = (int32_t)strtol(entry->d_name, nullptr, 10);
		if (tid <= 0)
			continue;
		RS_TRY(describe_name(job, tid));
		if (!maps.size) // A leader that has exited shows no mappings.
			RS_TRY(read_task_file(job, tid, "maps", &maps));
	}
	for (char *rest = maps.size ? maps.bytes : nullptr, *line; (line = strsep(&rest, "\n"));)
		RS_TRY(describe_mapping(job, line));
	return nullptr;
}

static struct rs_error *describe_process(const struct description *job)
{
	char path[32];
	snprintf(path, sizeof(path), "/proc/%d/task", job->pid);
	DIR *tasks = opendir(path);
	if (!tasks)
		return ignore_if_unreadable(rs_error_os(errno, "cannot list %s", path));
	struct rs_error *error = describe_threads(job, tasks);
	closedir(tasks);
	return error;
}

struct rs_error *rs_process_describe(int32_t pid, uint64_t time, rs_record_visitor *visit,
				     void *context)
{
	return describe_process(&(struct description){ pid, time, visit, context, false });
}

struct rs_error *rs_process_describe_with_data(int32_t pid, uint64_t time, rs_record_visitor *visit,
					       void *context)
{
	return describe_process(&(struct description){ pid, time, visit, context, true });
}

static struct rs_error *describe_kernel_code(void *context, const struct rs_code_source *source)
{
	const struct description *job = context;
	struct rs_record record = new_record(job, PERF_RECORD_MMAP2, 0);
	record.mmap = (struct rs_mmap_record){
		.pid = -1,
		.start = source->start,
		.length = source->length,
		.pgoff = source->pgoff,
		.path = source->path,
		.prot = PROT_READ | PROT_EXEC,
		.build_id_size = RS_MIN(source->build_id_size, RS_BUILD_ID_MAX),
	};
	if (record.mmap.build_id_size) {
		memcpy(record.mmap.build_id, source->build_id, record.mmap.build_id_size);
		record.misc |= PERF_RECORD_MISC_MMAP_BUILD_ID;
	}
	return job->visit(job->context, &record);
}

struct rs_error *rs_kernel_describe(uint64_t time, rs_record_visitor *visit, void *context)
{
	return rs_kernel_code_each(describe_kernel_code,
				   &(struct description){ -1, time, visit, context });
}
