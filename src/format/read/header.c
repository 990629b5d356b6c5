// The start of a file: its magic and, in file format, the tables of attrs and features.
#include <inttypes.h>

#include "base/error.h"
#include "format/read/state.h"
#include "format/read/swap.h"

constexpr size_t OLD_HEADER_SIZE = offsetof(struct rs_disk_header, features);

struct file {
	struct rs_reader *reader;
	int fd;
	uint64_t size;
};

static bool starts_with(const void *bytes, size_t size, const char *start)
{
	return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

static struct rs_error *refuse_foreign(const char *name, const void *bytes, size_t size)
{
	static const struct {
		const char *start, *kind, *remedy;
	} kinds[] = {
		{ "\177ELF", "a program", "record it first: ringside record -- PROGRAM" },
		{ "\x1f\x8b", "a gzip file", "unpack it: zcat FILE | ringside report -i -" },
		{ "\x28\xb5\x2f\xfd", "a zstd file",
		  "unpack it: zstdcat FILE | ringside report -i -" },
		{ "\3757zXZ", "an xz file", "unpack it: xzcat FILE | ringside report -i -" },
		{ "version https://", "a Git LFS pointer", "fetch the file itself: git lfs pull" },
	};
	for (size_t i = 0; i < RS_COUNT_OF(kinds); i++)
		if (starts_with(bytes, size, kinds[i].start))
			return rs_error_with_remedy(
				rs_error_corrupt("%s is not a perf.data file, but %s", name,
						 kinds[i].kind),
				"%s", kinds[i].remedy);
	return rs_error_with_remedy(
		rs_error_corrupt("%s is not a perf.data file: it does not start with " RS_MAGIC,
				 name),
		"name a file that `ringside record` or `perf record` wrote");
}

static struct rs_error *refuse_damaged(const struct rs_reader *reader, const char *what)
{
	return rs_error_with_remedy(
		rs_error_corrupt("%s is damaged: %s", reader->header.name, what),
		"no record can be read without that; copy or record it again");
}

struct rs_error *rs_read_magic(struct rs_reader *reader, const void *bytes, size_t size)
{
	struct rs_file_header *header = &reader->header;
	if (!size)
		return rs_error_with_remedy(rs_error_corrupt("%s is empty", header->name),
					    "its recorder stopped before writing; record it again");
	size_t shown = RS_MIN(size, 8);
	if (memcmp(bytes, RS_MAGIC, shown) != 0 && memcmp(bytes, "2ELIFREP", shown) != 0 &&
	    memcmp(bytes, "PERFFILE", shown) != 0 && memcmp(bytes, "ELIFFREP", shown) != 0)
		return refuse_foreign(header->name, bytes, size);
	if (size < RS_PIPE_HEADER_SIZE)
		return refuse_damaged(reader, "it is cut short in its header");
	// The old magic does not show the byte order, but the header's size always does.
	uint64_t header_size;
	memcpy(&header_size, (const char *)bytes + 8, sizeof(header_size));
	header->is_swapped = header_size > UINT32_MAX;
	if (header->is_swapped)
		header_size = bswap_64(header_size);
	if (header_size == RS_PIPE_HEADER_SIZE)
		header->layout = RS_LAYOUT_PIPE;
	else if (header_size < OLD_HEADER_SIZE || header_size > UINT16_MAX)
		return refuse_damaged(reader, "its header has an impossible size");
	return nullptr;
}

struct rs_stream *rs_add_stream(struct rs_reader *reader)
{
	if (!rs_vec_push(&reader->streams,
			 (struct rs_stream){ .is_swapped = reader->header.is_swapped }))
		return nullptr;
	return &reader->streams.items[reader->streams.count - 1];
}

static struct rs_error *add_range(const struct file *file, uint64_t start, uint64_t limit)
{
	struct rs_reader *reader = file->reader;
	struct rs_stream *stream = rs_add_stream(reader);
	RS_TRY_ALLOC(stream);
	return rs_input_open_range(&stream->input, file->fd, reader->header.name, start, limit,
				   reader->opts.guard_sigbus);
}

static bool is_inside(const struct file *file, struct rs_section section)
{
	return section.offset <= file->size && section.size <= file->size - section.offset;
}

static bool can_load(const struct file *file, struct rs_section section)
{
	return !section.size || (is_inside(file, section) && section.size <= RS_MAX_SECTION);
}

// Copies a section that can_load() accepts, so that it stays whatever becomes of the file.
static struct rs_error *load(const struct file *file, struct rs_section section,
			     struct rs_cursor *ret)
{
	struct rs_reader *reader = file->reader;
	void *bytes = rs_arena_alloc(&reader->arena, section.size + 1);
	RS_TRY_ALLOC(bytes);
	*ret = (struct rs_cursor){ bytes, section.size, false, reader->header.is_swapped };
	return rs_read_exactly(file->fd, reader->header.name, section.offset, bytes, section.size);
}

static struct rs_section take_section(struct rs_cursor *in)
{
	uint64_t offset = rs_cursor_u64(in);
	return (struct rs_section){ offset, rs_cursor_u64(in) };
}

static struct rs_error *read_attrs(const struct file *file)
{
	struct rs_reader *reader = file->reader;
	uint64_t stride = reader->disk.attr_stride,
		 room_for_ids = RS_MIN(file->size, RS_MAX_SECTION);
	if (stride < PERF_ATTR_SIZE_VER0 + sizeof(struct rs_section))
		return refuse_damaged(reader, "its list of events has an impossible layout");
	if (!can_load(file, reader->disk.attrs))
		return refuse_damaged(reader,
				      "it is cut short before the end of its list of events");
	struct rs_cursor table = {}, ids = {};
	RS_TRY(load(file, reader->disk.attrs, &table));
	while (table.left >= stride) {
		struct rs_cursor attr = rs_cursor_split(&table, stride - sizeof(struct rs_section));
		struct rs_section place = take_section(&table);
		if (!can_load(file, place) || place.size > room_for_ids)
			return refuse_damaged(reader, "the ids of its events lie outside it");
		room_for_ids -= place.size;
		RS_TRY(load(file, place, &ids));
		RS_TRY(rs_events_add(reader, attr, ids));
	}
	return nullptr;
}

// The bitmap is an array of the writer's `long`. The host name, which is always set, shows its
// size.
static void swap_feature_bits(uint64_t *bits)
{
	uint64_t first = bits[0];
	rs_swap_words(bits, RS_FEATURE_COUNT / 64);
	if (rs_has_feature(bits, RS_FEATURE_HOSTNAME) || !(uint32_t)first)
		return;
	for (size_t i = 0; i < RS_FEATURE_COUNT / 64; i++)
		bits[i] = bits[i] << 32 | bits[i] >> 32;
}

static bool needs_body(unsigned feature)
{
	return rs_feature_is_known(feature) && feature != RS_FEATURE_AUXTRACE &&
	       feature != RS_FEATURE_BPF_PROGRAMS && feature != RS_FEATURE_BPF_TYPES;
}

static struct rs_error *read_features(const struct file *file)
{
	struct rs_reader *reader = file->reader;
	struct rs_section place = { reader->disk.data.offset + reader->disk.data.size, 0 };
	for (unsigned feature = 0; feature < RS_FEATURE_COUNT; feature++)
		place.size += rs_has_feature(reader->disk.features, feature) * sizeof(place);
	struct rs_cursor table = {}, body;
	if (can_load(file, place))
		RS_TRY(load(file, place, &table));
	for (unsigned feature = 0; feature < RS_FEATURE_COUNT; feature++) {
		if (!rs_has_feature(reader->disk.features, feature))
			continue;
		place = take_section(&table);
		if (table.overrun || !(needs_body(feature) ? can_load : is_inside)(file, place)) {
			rs_reader_note_damage(reader,
					      rs_error_corrupt("it is cut short in the headers "
							       "that follow its records"));
			continue;
		}
		rs_set_feature(reader->feature_bits, feature);
		if (!needs_body(feature))
			continue;
		RS_TRY(load(file, place, &body));
		reader->features[feature] = (struct rs_blob){ body.at, body.left };
	}
	return nullptr;
}

static bool read_note(const struct file *file, uint64_t offset, enum rs_note_kind kind,
		      struct rs_note *note)
{
	if (!is_inside(file, (struct rs_section){ offset, sizeof(*note) }))
		return false;
	RS_AUTO(rs_error) *error = rs_read_exactly(file->fd, "", offset, note, sizeof(*note));
	return !error && note->header.type == RS_RECORD_EVENT_TYPE && note->kind == kind &&
	       memcmp(note->magic, RS_PRIVATE_MAGIC, sizeof(note->magic)) == 0;
}

static bool has_our_preamble(const struct file *file)
{
	struct rs_note begin;
	return read_note(file, sizeof(struct rs_disk_header), RS_NOTE_BEGIN, &begin);
}

// Finds what ringside put at the end of a pipe, so that names are known before the first sample.
static struct rs_error *read_pipe_ending(const struct file *file)
{
	struct rs_note end;
	uint64_t offset = file->size - sizeof(end), kind;
	if (!read_note(file, offset, RS_NOTE_END, &end) || end.value > offset)
		return nullptr;
	[[gnu::cleanup(rs_stream_close)]] struct rs_stream stream = {};
	RS_TRY(rs_input_open_range(&stream.input, file->fd, file->reader->header.name,
				   offset - end.value, file->size,
				   file->reader->opts.guard_sigbus));
	for (struct rs_raw_record raw;;) {
		RS_TRY(rs_stream_next(&stream, &raw));
		if (!raw.bytes)
			return nullptr;
		RS_TRY(rs_read_closing_record(file->reader, &raw, &kind));
	}
}

// A size of 0 is what a killed recorder leaves, but also what a recording without records has. Only
// there does a feature table follow, whose first offset cannot be taken for a record's header.
static bool was_finished(const struct file *file, struct rs_section data)
{
	uint64_t first = 0;
	if (data.size)
		return true;
	RS_AUTO(rs_error) *error =
		rs_read_exactly(file->fd, "", data.offset, &first, sizeof(first));
	if (file->reader->header.is_swapped)
		first = bswap_64(first);
	return !error && first > data.offset && first <= file->size;
}

static struct rs_error *read_tables(const struct file *file)
{
	struct rs_reader *reader = file->reader;
	struct rs_section data = reader->disk.data;
	bool is_finished = was_finished(file, data),
	     is_whole = is_finished && is_inside(file, data);
	uint64_t limit = is_whole ? data.offset + data.size : file->size;
	// ringside's tables come last. If they are cut off, the preamble still says the same.
	reader->takes_attrs = !can_load(file, reader->disk.attrs) && has_our_preamble(file);
	if (!reader->takes_attrs)
		RS_TRY(read_attrs(file));
	if (!is_finished)
		rs_reader_note_damage(reader, rs_error_corrupt("its recorder did not finish it"));
	else if (!is_whole || reader->takes_attrs)
		rs_reader_note_damage(
			reader, rs_error_corrupt("it is cut short at byte %" PRIu64, file->size));
	if (is_whole)
		RS_TRY(read_features(file));
	return add_range(file, reader->takes_attrs ? sizeof(reader->disk) : data.offset, limit);
}

struct rs_error *rs_read_file_header(struct rs_reader *reader, int fd, uint64_t size)
{
	struct file file = { reader, fd, size };
	struct rs_disk_header disk = {};
	RS_TRY(rs_read_exactly(fd, reader->header.name, 0, &disk, RS_MIN(size, sizeof(disk))));
	RS_TRY(rs_read_magic(reader, &disk, size));
	if (reader->header.layout == RS_LAYOUT_PIPE) {
		reader->takes_attrs = true;
		RS_TRY(read_pipe_ending(&file));
		// What lies before ringside's first note changes if the file is sealed meanwhile.
		return add_range(
			&file, has_our_preamble(&file) ? sizeof(disk) : RS_PIPE_HEADER_SIZE, size);
	}
	if (reader->header.is_swapped) {
		rs_swap_words((uint64_t *)&disk + 1, OLD_HEADER_SIZE / 8 - 1);
		swap_feature_bits(disk.features);
	}
	if (size < disk.size)
		return refuse_damaged(reader, "it is cut short in its header");
	if (disk.size < sizeof(disk))
		memset(disk.features, 0, sizeof(disk.features));
	reader->disk = disk;
	return read_tables(&file);
}
