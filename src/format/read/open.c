// Opening a recording, wherever it is: a file, a directory or a pipe.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>

#include "base/error.h"
#include "base/file.h"
#include "base/opts.h"
#include "format/read/state.h"

constexpr uint64_t DEFAULT_CHUNK_BYTES = 512 * RS_KIB;

static struct rs_error *open_file(struct rs_reader *reader, int fd, const struct stat *status)
{
	reader->header.size = status->st_size;
	reader->header.written_ns = rs_timespec_ns(status->st_mtim);
	reader->header.can_rewind = true;
	return rs_read_file_header(reader, fd, status->st_size);
}

// File format has its tables at the end, so it cannot be read as it streams by.
static struct rs_error *spool(struct rs_reader *reader, struct rs_input *input)
{
	RS_AUTO_CLOSE int fd = rs_open_temporary();
	int failure = fd < 0 ? errno : 0;
	for (input->keeps_all = false; !failure && rs_input_left(input);) {
		failure = rs_write_all(fd, input->at, rs_input_left(input));
		input->at = input->end;
		RS_TRY(rs_input_want(input, 1));
	}
	struct stat status;
	// NOLINTNEXTLINE(*.StdCLibraryFunctions): a failure to open sets errno.
	if (failure || fstat(fd, &status) != 0)
		return rs_error_with_remedy(rs_error_os(failure ? failure : errno,
							"cannot copy %s to %s", input->name,
							rs_temporary_folder()),
					    "name the file with -i, or set TMPDIR");
	return open_file(reader, fd, &status);
}

static struct rs_error *open_pipe(struct rs_reader *reader, int fd)
{
	if (isatty(fd))
		return rs_error_with_remedy(
			rs_error_invalid("%s is a terminal", reader->header.name),
			"pipe a recording in, or name one with -i");
	[[gnu::cleanup(rs_input_close)]] struct rs_input input = {};
	RS_TRY(rs_input_open_pipe(&input, fd, reader->header.name));
	RS_TRY(rs_input_want(&input, RS_PIPE_HEADER_SIZE));
	RS_TRY(rs_read_magic(reader, input.at, rs_input_left(&input)));
	if (reader->header.layout != RS_LAYOUT_PIPE)
		return spool(reader, &input);
	struct rs_stream *stream = rs_add_stream(reader);
	RS_TRY_ALLOC(stream);
	input.start = RS_PIPE_HEADER_SIZE;
	rs_input_rewind(&input);
	stream->input = input;
	input = (struct rs_input){};
	reader->takes_attrs = true;
	reader->header.written_ns = rs_clock_ns(CLOCK_REALTIME);
	return nullptr;
}

static struct rs_error *add_ring_file(struct rs_reader *reader, int folder, const char *name)
{
	struct stat status;
	RS_AUTO_CLOSE int fd = -1;
	struct rs_error *error = rs_open_regular(folder, name, &status, &fd);
	if (error)
		return rs_error_with_context(error, "%s", reader->header.name);
	struct rs_stream *stream = rs_add_stream(reader);
	RS_TRY_ALLOC(stream);
	reader->header.size += status.st_size;
	return rs_input_open_range(&stream->input, fd, reader->header.name, 0, status.st_size,
				   reader->opts.guard_sigbus);
}

static int is_ring_file(const struct dirent *entry)
{
	const char *name = entry->d_name;
	return strncmp(name, "data.", 5) == 0 && name[5] &&
	       !name[5 + strspn(name + 5, "0123456789")];
}

static struct rs_error *add_ring_files(struct rs_reader *reader, int folder)
{
	struct dirent **entries;
	int count = scandirat(folder, ".", &entries, is_ring_file, versionsort);
	if (count < 0)
		return rs_error_os(errno, "cannot list %s", reader->header.name);
	struct rs_error *error = nullptr;
	for (int i = 0; i < count; i++) {
		if (!error)
			error = add_ring_file(reader, folder, entries[i]->d_name);
		free(entries[i]);
	}
	free(entries);
	if (!count && rs_has_feature(reader->feature_bits, RS_FEATURE_DIRECTORY))
		rs_reader_note_damage(reader, rs_error_corrupt("its data.N files are missing"));
	return error;
}

static struct rs_error *find_kallsyms(struct rs_reader *reader, int folder)
{
	static const char place[] = "kcore_dir/kallsyms";
	if (faccessat(folder, place, R_OK, 0) != 0)
		return nullptr;
	RS_AUTO_BUF path = {};
	rs_buf_printf(&path, "%s/%s", reader->header.name, place);
	RS_TRY_ALLOC(reader->header.kallsyms =
			     rs_arena_strdup(&reader->arena, rs_buf_string(&path)));
	return rs_buf_check(&path);
}

static struct rs_error *open_directory(struct rs_reader *reader, int folder)
{
	struct stat status;
	RS_AUTO_CLOSE int fd = -1;
	struct rs_error *error = rs_open_regular(folder, "data", &status, &fd);
	if (error)
		return rs_error_with_remedy(
			rs_error_with_context(error, "%s is a directory, but not a recording",
					      reader->header.name),
			"name a file in it, or a directory that `perf record --threads` wrote");
	RS_TRY(open_file(reader, fd, &status));
	reader->header.layout = RS_LAYOUT_DIRECTORY;
	RS_TRY(find_kallsyms(reader, folder));
	return add_ring_files(reader, folder);
}

static struct rs_error *open_streams(struct rs_reader *reader, int fd)
{
	struct stat status;
	if (fstat(fd, &status) != 0)
		return rs_error_os(errno, "cannot read %s", reader->header.name);
	if (S_ISDIR(status.st_mode))
		return open_directory(reader, fd);
	RS_TRY(S_ISREG(status.st_mode) ? open_file(reader, fd, &status) : open_pipe(reader, fd));
	if (rs_has_feature(reader->feature_bits, RS_FEATURE_DIRECTORY))
		return rs_error_with_remedy(rs_error_corrupt("%s is only the header of a recording",
							     reader->header.name),
					    "name the directory that holds it");
	return nullptr;
}

struct rs_error *rs_reader_open_fd(int fd, const char *name, const struct rs_reader_opts *opts,
				   struct rs_reader **ret)
{
	RS_AUTO(rs_reader) *reader = calloc(1, sizeof(*reader));
	RS_TRY_ALLOC(reader);
	pthread_mutex_init(&reader->pool_lock, nullptr);
	RS_TRY(rs_opts_import(&reader->opts, opts));
	if (!reader->opts.chunk_bytes)
		reader->opts.chunk_bytes = DEFAULT_CHUNK_BYTES;
	RS_TRY_ALLOC(reader->header.name = rs_arena_strdup(&reader->arena, name));
	reader->header.kallsyms = "";
	RS_TRY(open_streams(reader, fd));
	RS_TRY(rs_read_preamble(reader));
	RS_TRY(rs_features_parse(reader));
	RS_TRY(rs_events_finish(reader));
	*ret = RS_MOVE(reader);
	return nullptr;
}

struct rs_error *rs_reader_open(const char *path, const struct rs_reader_opts *opts,
				struct rs_reader **ret)
{
	if (strcmp(path, "-") == 0)
		return rs_reader_open_fd(STDIN_FILENO, "standard input", opts, ret);
	RS_AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
	if (fd >= 0)
		return rs_reader_open_fd(fd, path, opts, ret);
	int cause = errno;
	struct rs_error *error = rs_error_os(cause, "cannot open %s", path);
	if (cause == EACCES)
		return rs_error_with_remedy(error,
					    "recordings are private to the user who made them: "
					    "read it as that user, or chown it");
	if (cause == ENOENT)
		return rs_error_with_remedy(error, "make one with `ringside record -- PROGRAM`, or "
						   "name another with -i");
	return error;
}
