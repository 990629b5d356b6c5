#include "format/repack.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>

#include "base/error.h"
#include "base/file.h"
#include "format/read/state.h"
#include "format/write/state.h"

struct rs_repack {
	struct rs_buf source, target, stand_in; // Paths.
	const char *folder;                     // Of a recording in directory format, or NULL.
	struct stat status, folder_status;
	bool replaces, guards_sigbus;
	int in;
	struct rs_output out;
};

static bool is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static struct rs_error *open_source(struct rs_repack *repack, const char *input)
{
	if (strcmp(input, "-") == 0)
		return rs_error_with_remedy(rs_error_invalid("a stream cannot be packed"),
					    "save it in a file first");
	if (stat(input, &repack->folder_status) == 0 && S_ISDIR(repack->folder_status.st_mode))
		repack->folder = input;
	rs_buf_printf(&repack->source, "%s%s", input, repack->folder ? "/data" : "");
	const char *path = rs_buf_string(&repack->source);
	RS_TRY(rs_buf_check(&repack->source));
	return rs_open_regular(AT_FDCWD, path, &repack->status, &repack->in);
}

static struct rs_error *open_stand_in(struct rs_repack *repack, const char *path)
{
	struct stat status;
	// NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): it takes a new error for NULL
	bool exists = lstat(path, &status) == 0;
	if ((exists && !S_ISREG(status.st_mode)) || strcmp(path, "-") == 0)
		return rs_error_with_remedy(
			rs_error_unsupported("%s is a link, or not an ordinary file", path),
			"name a file with -o");
	repack->replaces = exists && is_same_file(&status, &repack->status);
	RS_AUTO_BUF name = {};
	rs_buf_text(&repack->target, path);
	rs_buf_printf(&name, "%.*s.ringside-XXXXXX", (int)(basename(path) - path), path);
	rs_buf_string(&repack->target);
	rs_buf_string(&name);
	RS_TRY_ALLOC(!name.failed && !repack->target.failed && (repack->out.name = strdup(path)));
	repack->out.fd = mkostemp(name.bytes, O_CLOEXEC);
	if (repack->out.fd < 0)
		return rs_error_with_remedy(rs_error_os(errno, "cannot create %s", path),
					    "name another place with -o");
	repack->out.owns_fd = true;
	repack->stand_in = name;
	name = (struct rs_buf){};
	return nullptr;
}

struct rs_error *rs_repack_open(const char *input, const char *output, struct rs_repack **ret)
{
	RS_AUTO(rs_repack) *repack = malloc(sizeof(*repack));
	RS_TRY_ALLOC(repack);
	*repack = (struct rs_repack){ .in = -1, .out.lock = PTHREAD_MUTEX_INITIALIZER };
	RS_TRY(open_source(repack, input));
	if (repack->folder && output)
		return rs_error_with_remedy(
			rs_error_unsupported("%s is a directory, which is packed in place", input),
			"copy it with cp -a, and pack the copy");
	RS_TRY(open_stand_in(repack, output ? output : repack->source.bytes));
	*ret = RS_MOVE(repack);
	return nullptr;
}

void rs_repack_close(struct rs_repack *repack)
{
	if (!repack)
		return;
	if (repack->stand_in.size)
		unlink(repack->stand_in.bytes);
	rs_output_close(&repack->out);
	rs_drop_fd(&repack->in);
	rs_buf_free(&repack->source);
	rs_buf_free(&repack->target);
	rs_buf_free(&repack->stand_in);
	free(repack);
}

static struct rs_error *put(struct rs_repack *repack, const void *bytes, size_t size)
{
	RS_AUTO(rs_error) *error =
		rs_output_whole(&repack->out, &(struct iovec){ (void *)bytes, size }, 1, nullptr);
	return error ? rs_error_os(repack->out.failure, "cannot write %s", repack->out.name)
		     : nullptr;
}

static struct rs_error *copy(struct rs_repack *repack, uint64_t start, uint64_t end)
{
	const size_t most = 256 * RS_KIB;
	RS_AUTO_FREE char *block = malloc(most);
	RS_TRY_ALLOC(block);
	for (uint64_t at = start; at < end; at += most) {
		size_t size = RS_MIN(most, end - at);
		RS_TRY(rs_read_exactly(repack->in, repack->source.bytes, at, block, size));
		RS_TRY(put(repack, block, size));
	}
	return nullptr;
}

static bool is_closing_note(const struct rs_raw_record *raw)
{
	struct rs_note note;
	if (raw->type != RS_RECORD_EVENT_TYPE || raw->size < sizeof(note))
		return false;
	memcpy(&note, raw->bytes, sizeof(note));
	return memcmp(note.magic, RS_PRIVATE_MAGIC, sizeof(note.magic)) == 0 &&
	       (note.kind == RS_NOTE_PIECE || note.kind == RS_NOTE_END);
}

struct extent {
	uint64_t end;     // Of the last whole record before any private section.
	uint64_t closing; // Where the build ids that end them start.
};

static struct rs_error *measure_records(const struct rs_repack *repack, uint64_t start,
					struct extent *ret)
{
	uint64_t size = repack->status.st_size;
	[[gnu::cleanup(rs_stream_close)]] struct rs_stream stream = {};
	RS_TRY(rs_input_open_range(&stream.input, repack->in, repack->source.bytes, start, size,
				   repack->guards_sigbus));
	*ret = (struct extent){ start, start };
	for (struct rs_raw_record raw;;) {
		RS_TRY(rs_stream_next(&stream, &raw));
		uint64_t end = rs_input_offset(&stream.input);
		if (!raw.bytes || is_closing_note(&raw) || stream.aux_left > size - end)
			return nullptr;
		ret->end = end + stream.aux_left;
		ret->closing = raw.type == RS_RECORD_BUILD_ID ? ret->closing : ret->end;
		rs_mapping_pass(&stream.input.mapping, stream.input.at);
	}
}

// A sealed file of ringside's that lost its tables is in pipe format again, but for its header.
static struct rs_error *write_pipe(struct rs_repack *repack, bool was_sealed,
				   const struct rs_buf *private)
{
	RS_AUTO_BUF head = {}, ending = {};
	if (was_sealed)
		rs_add_pipe_header(&head);
	RS_TRY(rs_buf_check(&head));
	struct extent extent;
	RS_TRY(measure_records(repack, RS_MAX(head.size, RS_PIPE_HEADER_SIZE), &extent));
	RS_TRY(put(repack, head.bytes, head.size));
	RS_TRY(copy(repack, head.size, extent.end));
	rs_add_pipe_ending(&ending, private, extent.end - extent.closing);
	RS_TRY(rs_buf_check(&ending));
	return put(repack, ending.bytes, ending.size);
}

struct layout {
	struct rs_disk_header header;
	struct rs_section old[RS_FEATURE_COUNT], table[RS_FEATURE_COUNT];
	size_t count;
	uint64_t table_at, kept; // Bytes before `kept` stay where they are.
};

// Finds the sections that the reader found whole.
static struct rs_error *read_layout(const struct rs_repack *repack, const struct rs_reader *reader,
				    struct layout *layout)
{
	struct rs_section *data = &layout->header.data;
	uint64_t size = layout->kept = repack->status.st_size;
	uint64_t entry = layout->table_at = data->offset + data->size;
	if (data->offset > size || data->size > size - data->offset ||
	    (!data->size && reader->tally.damaged)) {
		struct extent extent;
		RS_TRY(measure_records(repack, RS_MIN(data->offset, size), &extent));
		data->size = extent.end - data->offset;
		layout->table_at = layout->kept = extent.end;
		memset(layout->header.features, 0, sizeof(layout->header.features));
	}
	uint64_t whole[RS_COUNT_OF(reader->feature_bits)] = {};
	for (unsigned feature = 0; feature < RS_FEATURE_COUNT; feature++) {
		if (!rs_has_feature(layout->header.features, feature))
			continue;
		struct rs_section *place = &layout->old[feature];
		if (entry + sizeof(*place) <= size)
			RS_TRY(rs_read_exactly(repack->in, repack->source.bytes, entry, place,
					       sizeof(*place)));
		if (place->offset && place->offset <= size && place->size <= size - place->offset)
			rs_set_feature(whole, feature);
		entry += sizeof(*place);
	}
	rs_set_feature(whole, RS_FEATURE_PRIVATE);
	memcpy(layout->header.features, whole, sizeof(whole));
	for (size_t i = 0; i < RS_COUNT_OF(whole); i++)
		layout->count += __builtin_popcountll(whole[i]);
	return nullptr;
}

static struct rs_error *overwrite(struct rs_repack *repack, uint64_t offset, const void *bytes,
				  size_t size)
{
	int cause = lseek(repack->out.fd, (off_t)offset, SEEK_SET) < 0
			    ? errno
			    : rs_write_all(repack->out.fd, bytes, size);
	return cause ? rs_error_os(cause, "cannot write %s", repack->out.name) : nullptr;
}

// The table of features must follow the records. Where it grows over a section, that one moves to
// the end. So does the private one, which can thus be replaced without leaving dead bytes.
static struct rs_error *write_file(struct rs_repack *repack, const struct rs_reader *reader,
				   const struct rs_buf *private)
{
	struct layout layout = { reader->disk };
	RS_TRY(read_layout(repack, reader, &layout));
	size_t table_size = layout.count * sizeof(*layout.table);
	uint64_t table_end = layout.table_at + table_size;
	struct rs_section attrs = layout.header.attrs, earlier = layout.old[RS_FEATURE_PRIVATE];
	if (layout.header.data.offset < sizeof(layout.header) ||
	    layout.header.size < sizeof(layout.header) ||
	    (attrs.offset < table_end && attrs.offset + attrs.size > layout.table_at))
		return rs_error_unsupported("the layout of %s has no room for names",
					    repack->source.bytes);
	if (earlier.offset >= table_end && earlier.offset + earlier.size == layout.kept)
		layout.kept = earlier.offset;
	RS_TRY(copy(repack, 0, layout.kept));
	RS_TRY(put(repack, layout.table, table_end - RS_MIN(layout.kept, table_end)));
	struct rs_section *entry = layout.table, *ours = nullptr;
	for (unsigned feature = 0; feature < RS_FEATURE_COUNT; feature++) {
		if (!rs_has_feature(layout.header.features, feature))
			continue;
		struct rs_section place = *entry = layout.old[feature];
		if (feature == RS_FEATURE_PRIVATE) {
			ours = entry;
		} else if (place.offset < table_end && place.offset >= layout.table_at) {
			entry->offset = repack->out.size;
			RS_TRY(copy(repack, place.offset, place.offset + place.size));
		}
		entry++;
	}
	if (ours)
		*ours = (struct rs_section){ repack->out.size, private->size };
	RS_TRY(put(repack, private->bytes, private->size));
	RS_TRY(overwrite(repack, layout.table_at, layout.table, table_size));
	return overwrite(repack, 0, &layout.header, sizeof(layout.header));
}

static struct rs_error *make_private(const struct rs_reader *reader, const struct iovec *parts,
				     struct rs_buf *out)
{
	rs_add_private_header(out);
	struct rs_blob earlier = reader->features[RS_FEATURE_PRIVATE];
	if (earlier.size &&
	    (earlier.size < out->size || memcmp(earlier.bytes, out->bytes, out->size) != 0))
		return rs_error_unsupported("%s has a private section that packing would lose",
					    reader->header.name);
	for (unsigned tag = 1; tag < RS_PRIVATE_TAG_COUNT; tag++) {
		struct rs_blob part = reader->private_parts[tag];
		if (parts[tag].iov_base)
			part = (struct rs_blob){ parts[tag].iov_base, parts[tag].iov_len };
		if (tag == RS_PRIVATE_DAMAGED && reader->tally.damaged)
			part = (struct rs_blob){ "" };
		rs_add_private_part(out, tag, part.bytes, part.size);
	}
	if (out->size > RS_MAX_SECTION)
		return rs_error_unsupported("the names and stacks of %s take over 512 MiB",
					    reader->header.name);
	return rs_buf_check(out);
}

static struct rs_error *check_unchanged(const struct rs_repack *repack)
{
	struct stat now;
	if (stat(repack->source.bytes, &now) == 0 && is_same_file(&now, &repack->status) &&
	    now.st_size == repack->status.st_size &&
	    memcmp(&now.st_mtim, &repack->status.st_mtim, sizeof(now.st_mtim)) == 0)
		return nullptr;
	return rs_error_with_remedy(
		rs_error_corrupt("%s changed while it was packed", repack->source.bytes),
		"wait for its recorder to finish");
}

// The copy keeps the input's time, which is what tells a rebuilt binary from the one that ran.
static struct rs_error *commit(struct rs_repack *repack)
{
	const struct stat *status = &repack->status;
	int fd = repack->out.fd;
	RS_TRY(check_unchanged(repack));
	// Only root may give a file away, and only the owner's group may have its rights.
	if (repack->replaces && fchown(fd, status->st_uid, status->st_gid) == 0)
		fchmod(fd, status->st_mode & 0777);
	struct timespec times[2] = { { .tv_nsec = UTIME_OMIT }, status->st_mtim };
	if (futimens(fd, times) != 0 || fsync(fd) != 0 ||
	    rename(repack->stand_in.bytes, repack->target.bytes) != 0)
		return rs_error_os(errno, "cannot write %s", repack->out.name);
	repack->stand_in.size = 0;
	times[1] = repack->folder_status.st_mtim;
	if (repack->folder && utimensat(AT_FDCWD, repack->folder, times, 0) != 0)
		return rs_error_os(errno, "cannot keep the time of %s", repack->folder);
	return nullptr;
}

struct rs_error *rs_repack_write(struct rs_repack *repack, const struct rs_reader *reader,
				 const struct iovec parts[RS_PRIVATE_TAG_COUNT])
{
	const struct rs_file_header *header = &reader->header;
	if (header->is_swapped)
		return rs_error_unsupported("%s is of the other byte order, and cannot be packed",
					    header->name);
	if (repack->replaces && reader->tally.damaged)
		return rs_error_with_remedy(
			rs_error_corrupt("%s is damaged or unfinished, so it is not replaced",
					 header->name),
			"write a packed copy with -o");
	repack->guards_sigbus = reader->opts.guard_sigbus;
	RS_AUTO_BUF private = {};
	RS_TRY(make_private(reader, parts, &private));
	RS_TRY(reader->takes_attrs ? write_pipe(repack, header->layout != RS_LAYOUT_PIPE, &private)
				   : write_file(repack, reader, &private));
	return commit(repack);
}
