// The two ends of a recording: the preamble in pipe format, and the ending in either format.
#include "base/error.h"
#include "base/opts.h"
#include "format/write/state.h"

static void add_empty_record(struct rs_buf *out, uint32_t type)
{
	rs_end_record(out, rs_begin_record(out, type, 0));
}

static void add_note(struct rs_buf *out, enum rs_note_kind kind, uint64_t value, const void *bytes,
		     size_t size)
{
	size_t start = rs_begin_record(out, RS_RECORD_EVENT_TYPE, 0);
	rs_buf_text(out, RS_PRIVATE_MAGIC);
	rs_buf_u64(out, kind);
	rs_buf_u64(out, value);
	rs_buf_add(out, bytes, size);
	rs_end_record(out, start);
}

static void add_attr(struct rs_buf *out, const struct rs_written_event *event)
{
	size_t start = rs_begin_record(out, RS_RECORD_ATTR, 0);
	rs_buf_add(out, &event->any, event->any.attr.size);
	rs_buf_add(out, event->ids.items, RS_MIN(event->ids.count, RS_IDS_IN_PREAMBLE) * 8);
	rs_end_record(out, start);
}

static void add_name(struct rs_buf *out, const struct rs_written_event *event)
{
	size_t start = rs_begin_record(out, RS_RECORD_EVENT_UPDATE, 0);
	rs_buf_u64(out, RS_EVENT_UPDATE_NAME);
	rs_buf_u64(out, event->ids.items[0]);
	rs_buf_add(out, event->name, strlen(event->name) + 1);
	rs_end_record(out, start);
}

static void add_feature(struct rs_buf *out, enum rs_feature feature, const struct rs_buf *body)
{
	size_t start = rs_begin_record(out, RS_RECORD_FEATURE, 0);
	rs_buf_u64(out, feature);
	rs_buf_add(out, body->bytes, body->size);
	rs_end_record(out, start);
}

static void add_tracing_data(struct rs_buf *out, const struct rs_buf *body)
{
	size_t start = rs_begin_record(out, RS_RECORD_TRACING_DATA, 0);
	rs_buf_u32(out, rs_align_up(body->size, 8));
	rs_end_record(out, start);
	rs_buf_add(out, body->bytes, body->size);
	rs_buf_fill(out, 0, -body->size % 8);
}

static struct rs_error *write_whole(struct rs_writer *writer, const struct rs_buf *bytes)
{
	RS_TRY(rs_buf_check(bytes));
	return rs_output_whole(&writer->output, &(struct iovec){ bytes->bytes, bytes->size }, 1,
			       nullptr);
}

void rs_add_pipe_header(struct rs_buf *out)
{
	rs_buf_text(out, RS_MAGIC);
	rs_buf_u64(out, RS_PIPE_HEADER_SIZE);
	// Sealing overwrites only this note, so a sealed file that loses its end still has a
	// preamble.
	char zeros[sizeof(struct rs_disk_header) - RS_PIPE_HEADER_SIZE - sizeof(struct rs_note)] =
		"";
	add_note(out, RS_NOTE_PADDING, 0, zeros, sizeof(zeros));
}

struct rs_error *rs_write_preamble(struct rs_writer *writer)
{
	RS_AUTO_BUF out = {};
	rs_add_pipe_header(&out);
	add_note(&out, RS_NOTE_BEGIN, 0, nullptr, 0);
	for (size_t i = 0; i < writer->event_count; i++)
		add_attr(&out, &writer->events[i]);
	for (unsigned feature = RS_FEATURE_HOSTNAME; feature < RS_FEATURE_FIRST_UNKNOWN; feature++)
		if (rs_has_feature(writer->feature_bits, feature))
			add_feature(&out, feature, &writer->features[feature]);
	if (rs_has_feature(writer->feature_bits, RS_FEATURE_TRACING_DATA))
		add_tracing_data(&out, &writer->features[RS_FEATURE_TRACING_DATA]);
	for (size_t i = 0; i < writer->event_count; i++)
		add_name(&out, &writer->events[i]);
	uint64_t data_offset = out.size;
	add_empty_record(&out,
			 RS_RECORD_FINISHED_ROUND); // Tells a reader that the preamble is over.
	RS_TRY(rs_buf_check(&out));
	RS_TRY(rs_output_create(&writer->output));
	RS_TRY(write_whole(writer, &out));
	writer->data_offset = data_offset;
	return nullptr;
}

struct rs_error *rs_announce_compression(struct rs_writer *writer)
{
	RS_AUTO_BUF out = {};
	struct rs_error *error = nullptr;
	pthread_rwlock_wrlock(&writer->lock);
	if (!rs_has_feature(writer->feature_bits, RS_FEATURE_COMPRESSED)) {
		rs_features_of_compression(writer);
		add_feature(&out, RS_FEATURE_COMPRESSED, &writer->features[RS_FEATURE_COMPRESSED]);
		out.failed |= writer->features[RS_FEATURE_COMPRESSED].failed;
		error = write_whole(writer, &out);
	}
	pthread_rwlock_unlock(&writer->lock);
	return error;
}

void rs_add_pipe_ending(struct rs_buf *out, const struct rs_buf *private, uint64_t written)
{
	const size_t piece = 32 * RS_KIB;
	for (size_t at = 0; at < private->size; at += piece)
		add_note(out, RS_NOTE_PIECE, 0, private->bytes + at,
			 RS_MIN(piece, private->size - at));
	add_note(out, RS_NOTE_END, written + out->size, nullptr, 0);
}

static struct rs_error *end_as_pipe(struct rs_writer *writer)
{
	const struct rs_buf *ids = &writer->features[RS_FEATURE_BUILD_ID];
	RS_AUTO_BUF out = {};
	rs_buf_add(&out, ids->bytes, ids->size);
	rs_add_pipe_ending(&out, &writer->features[RS_FEATURE_PRIVATE], 0);
	return write_whole(writer, &out);
}

static void add_section(struct rs_buf *out, uint64_t *offset, uint64_t size)
{
	rs_buf_u64(out, *offset);
	rs_buf_u64(out, size);
	*offset += size;
}

// Appends the feature table and bodies to `out`, whose first byte will be at `base` in the file.
static void add_features(struct rs_buf *out, uint64_t base, const struct rs_writer *writer)
{
	uint64_t offset = base + out->size;
	for (size_t i = 0; i < RS_COUNT_OF(writer->feature_bits); i++)
		offset += __builtin_popcountll(writer->feature_bits[i]) * sizeof(struct rs_section);
	for (unsigned feature = 0; feature < RS_FEATURE_COUNT; feature++)
		if (rs_has_feature(writer->feature_bits, feature))
			add_section(out, &offset, writer->features[feature].size);
	for (unsigned feature = 0; feature < RS_FEATURE_COUNT; feature++)
		rs_buf_add(out, writer->features[feature].bytes, writer->features[feature].size);
}

// The same for the ids and then the attr table, whose place is returned.
static struct rs_section add_attrs(struct rs_buf *out, uint64_t base,
				   const struct rs_writer *writer)
{
	uint64_t ids_offset = base + out->size;
	for (size_t i = 0; i < writer->event_count; i++)
		rs_buf_add(out, writer->events[i].ids.items, writer->events[i].ids.count * 8);
	size_t start = out->size;
	for (size_t i = 0; i < writer->event_count; i++) {
		rs_buf_add(out, &writer->events[i].any, writer->attr_size);
		add_section(out, &ids_offset, writer->events[i].ids.count * 8);
	}
	return (struct rs_section){ base + start, out->size - start };
}

static struct rs_error *end_as_file(struct rs_writer *writer)
{
	// Should we die between the two writes, these make perf deliver every record before it
	// stumbles on the tables, and make our reader stop short of them.
	RS_AUTO_BUF out = {};
	add_empty_record(&out, RS_RECORD_FINISHED_ROUND);
	add_empty_record(&out, RS_RECORD_FINISHED_ROUND);
	add_note(&out, RS_NOTE_END, 0, nullptr, 0);

	uint64_t base = writer->output.size;
	struct rs_disk_header header = {
		.magic = RS_MAGIC,
		.size = sizeof(header),
		.attr_stride = writer->attr_size + sizeof(struct rs_section),
		.data = { writer->data_offset, base + out.size - writer->data_offset },
	};
	memcpy(header.features, writer->feature_bits, sizeof(header.features));
	add_features(&out, base, writer);
	header.attrs = add_attrs(&out, base, writer);
	RS_TRY(write_whole(writer, &out));
	return rs_output_overwrite_start(&writer->output, &header, sizeof(header));
}

struct rs_error *rs_writer_seal(struct rs_writer *writer, const struct rs_writer_ending *ending)
{
	struct rs_writer_ending known;
	RS_TRY(rs_opts_import(&known, ending));
	if (!writer->data_offset || rs_has_feature(writer->feature_bits, RS_FEATURE_PRIVATE))
		return rs_error_invalid("a recording is sealed once, after it has started");
	rs_features_of_names(writer, true);
	rs_features_of_ending(writer, &known);
	RS_TRY(rs_features_check(writer));
	return writer->output.can_seal ? end_as_file(writer) : end_as_pipe(writer);
}
