// The feature sections that callers see: the machine, event names, build ids, and our own.
#include "base/error.h"
#include "format/read/state.h"

bool rs_feature_is_known(unsigned feature)
{
	return (feature && feature < RS_FEATURE_FIRST_UNKNOWN) ||
	       feature == RS_FEATURE_SIMPLEPERF_META || feature == RS_FEATURE_PRIVATE;
}

static struct rs_cursor up_to_nul(struct rs_cursor bytes)
{
	return bytes.left ? rs_cursor_over(bytes.at, strnlen((const char *)bytes.at, bytes.left))
			  : rs_cursor_over("", 0);
}

struct rs_cursor rs_feature_string(struct rs_cursor *in)
{
	return up_to_nul(rs_cursor_split(in, rs_cursor_u32(in)));
}

static struct rs_error *copy_string(struct rs_reader *reader, struct rs_cursor *in,
				    const char **ret)
{
	struct rs_cursor text = rs_feature_string(in);
	RS_TRY_ALLOC(*ret = rs_arena_copy(&reader->arena, text.at, text.left));
	return nullptr;
}

static struct rs_error *parse_texts(struct rs_reader *reader)
{
	struct rs_file_header *header = &reader->header;
	const char **places[] = {
		[RS_FEATURE_HOSTNAME] = &header->hostname,
		[RS_FEATURE_OS_RELEASE] = &header->os_release,
		[RS_FEATURE_VERSION] = &header->version,
		[RS_FEATURE_ARCH] = &header->arch,
		[RS_FEATURE_CPU_DESCRIPTION] = &header->cpu_description,
		[RS_FEATURE_CPU_ID] = &header->cpu_id,
	};
	for (unsigned feature = 0; feature < RS_COUNT_OF(places); feature++) {
		struct rs_cursor in = rs_feature_body(reader, feature);
		if (places[feature])
			RS_TRY(copy_string(reader, &in, places[feature]));
	}
	return nullptr;
}

static void parse_numbers(struct rs_reader *reader)
{
	struct rs_file_header *header = &reader->header;
	struct rs_cursor in = rs_feature_body(reader, RS_FEATURE_CPU_COUNTS);
	header->cpus_available = rs_cursor_u32(&in);
	header->cpus_online = rs_cursor_u32(&in);
	in = rs_feature_body(reader, RS_FEATURE_TOTAL_MEMORY);
	header->memory_kib = rs_cursor_u64(&in);
	in = rs_feature_body(reader, RS_FEATURE_SAMPLE_TIME);
	header->first_time = rs_cursor_u64(&in);
	header->last_time = rs_cursor_u64(&in);
	in = rs_feature_body(reader, RS_FEATURE_CLOCK_DATA);
	rs_cursor_u32(&in);
	header->clock_id = rs_cursor_u32(&in);
	header->wall_clock_ns = rs_cursor_u64(&in);
	header->sample_clock_ns = rs_cursor_u64(&in);
	header->is_compressed |= rs_has_feature(reader->feature_bits, RS_FEATURE_COMPRESSED);
}

static struct rs_error *parse_command(struct rs_reader *reader)
{
	struct rs_cursor in = rs_feature_body(reader, RS_FEATURE_COMMAND);
	size_t count = rs_cursor_u32(&in);
	count = RS_MIN(count, RS_MIN(in.left / sizeof(uint32_t), RS_MIB));
	const char **words = rs_arena_alloc(&reader->arena, (count + 1) * sizeof(*words));
	RS_TRY_ALLOC(words);
	for (size_t i = 0; i < count; i++)
		RS_TRY(copy_string(reader, &in, &words[i]));
	words[count] = nullptr;
	reader->header.command = words;
	reader->header.command_count = count;
	return nullptr;
}

static struct rs_error *parse_event_names(struct rs_reader *reader)
{
	struct rs_cursor in = rs_feature_body(reader, RS_FEATURE_EVENT_NAMES);
	uint32_t count = rs_cursor_u32(&in), attr_size = rs_cursor_u32(&in);
	for (uint32_t i = 0; i < RS_MIN(count, RS_MAX_EVENTS) && !in.overrun; i++) {
		const char *name;
		rs_cursor_take(&in, attr_size);
		uint64_t id_count = rs_cursor_u32(&in);
		RS_TRY(copy_string(reader, &in, &name));
		struct rs_cursor ids = rs_cursor_split(&in, id_count * 8);
		const struct rs_map_entry *by_id =
			rs_map_find(&reader->event_by_id, rs_cursor_u64(&ids));
		size_t event = by_id ? by_id->value : i;
		if (!in.overrun && *name && event < reader->events.count &&
		    !reader->events.items[event].name)
			reader->events.items[event].name = name;
	}
	return nullptr;
}

// simpleperf has pairs of texts, one of them lines of "name,type,config" in the events' order.
static struct rs_error *parse_simpleperf_names(struct rs_reader *reader)
{
	struct rs_cursor in = rs_feature_body(reader, RS_FEATURE_SIMPLEPERF_META);
	const char *line = "";
	while (in.left && !*line) {
		bool is_wanted = strcmp(rs_cursor_text(&in), "event_type_info") == 0;
		const char *value = rs_cursor_text(&in);
		line = is_wanted ? value : "";
	}
	RS_VEC_EACH (event, &reader->events) {
		size_t length = strcspn(line, ",\n");
		if (length && !event->name)
			RS_TRY_ALLOC(event->name = rs_arena_copy(&reader->arena, line, length));
		line = strchrnul(line, '\n');
		line += *line != 0;
	}
	return nullptr;
}

static struct rs_error *parse_groups(struct rs_reader *reader)
{
	struct rs_cursor in = rs_feature_body(reader, RS_FEATURE_GROUPS);
	uint32_t count = rs_cursor_u32(&in);
	for (uint32_t i = 0; i < RS_MIN(count, reader->events.count); i++) {
		const char *name;
		RS_TRY(copy_string(reader, &in, &name));
		uint64_t leader = rs_cursor_u32(&in), size = rs_cursor_u32(&in);
		if (!size || leader + size > reader->events.count)
			break;
		reader->events.items[leader].group_size = size;
		reader->events.items[leader].group_name =
			strcmp(name, "{anon_group}") ? name : nullptr;
	}
	return nullptr;
}

struct rs_error *rs_parse_build_id(struct rs_reader *reader, uint16_t misc, struct rs_cursor body)
{
	uint16_t mode = misc & PERF_RECORD_MISC_CPUMODE_MASK;
	struct rs_file_build_id id = { .is_kernel = mode == PERF_RECORD_MISC_KERNEL };
	rs_cursor_u32(&body);
	rs_cursor_read(&body, id.bytes, sizeof(id.bytes));
	uint8_t size = rs_cursor_u8(&body);
	rs_cursor_take(&body, 3);
	id.size = misc & RS_MISC_BUILD_ID_SIZE ? RS_MIN(size, RS_BUILD_ID_MAX) : RS_BUILD_ID_MAX;
	struct rs_cursor path = up_to_nul(body);
	// A guest's paths are not the host's.
	if (!path.left || mode == PERF_RECORD_MISC_GUEST_KERNEL ||
	    mode == PERF_RECORD_MISC_GUEST_USER)
		return nullptr;
	RS_TRY_ALLOC(id.path = rs_arena_copy(&reader->arena, path.at, path.left));
	RS_TRY_ALLOC(rs_vec_push(&reader->build_ids, id));
	return nullptr;
}

static struct rs_error *parse_build_ids(struct rs_reader *reader)
{
	struct rs_cursor in = rs_feature_body(reader, RS_FEATURE_BUILD_ID);
	while (in.left) {
		rs_cursor_u32(&in);
		uint16_t misc = rs_cursor_u16(&in);
		uint64_t size = rs_cursor_u16(&in) - sizeof(struct perf_event_header);
		RS_TRY(rs_parse_build_id(reader, misc, rs_cursor_split(&in, size)));
	}
	if (in.overrun)
		rs_reader_note_damage(reader,
				      rs_error_corrupt("its list of build ids is unreadable"));
	return nullptr;
}

static void copy_part(const struct rs_reader *reader, enum rs_private_tag tag, void *into,
		      size_t size)
{
	const struct rs_blob *part = &reader->private_parts[tag];
	if (part->bytes)
		memcpy(into, part->bytes, RS_MIN(size, part->size));
}

void rs_parse_private(struct rs_reader *reader, struct rs_blob section)
{
	struct rs_cursor in = rs_cursor_over(section.bytes, section.size);
	const void *magic = rs_cursor_take(&in, 8);
	if (!magic || memcmp(magic, RS_PRIVATE_MAGIC, 8) != 0)
		return; // Another tool chose the same bit.
	if (rs_cursor_u64(&in) != RS_PRIVATE_VERSION) {
		rs_warn(reader->opts.listener,
			rs_error_with_remedy(
				rs_error_unsupported("%s keeps its names in a newer form",
						     reader->header.name),
				"read it with the ringside that wrote it"));
		return;
	}
	while (in.left) {
		uint64_t tag = rs_cursor_u64(&in), size = rs_cursor_u64(&in);
		const void *bytes = rs_cursor_take(&in, size);
		rs_cursor_take(&in, -size % 8);
		if (!in.overrun && tag < RS_PRIVATE_TAG_COUNT)
			reader->private_parts[tag] = (struct rs_blob){ bytes, size };
	}
	if (in.overrun)
		rs_reader_note_damage(reader,
				      rs_error_corrupt("its private section is unreadable"));
	if (reader->private_parts[RS_PRIVATE_DAMAGED].bytes)
		rs_reader_note_damage(reader, rs_error_corrupt("it was so before it was packed"));
	struct rs_file_snapshot *snapshot = &reader->snapshot;
	copy_part(reader, RS_PRIVATE_ACCOUNT, &reader->account, sizeof(reader->account));
	copy_part(reader, RS_PRIVATE_SNAPSHOT, snapshot, sizeof(*snapshot));
	snapshot->trigger[sizeof(snapshot->trigger) - 1] = 0;
	snapshot->why_less[sizeof(snapshot->why_less) - 1] = 0;
}

static struct rs_error *parse_tracing_data(struct rs_reader *reader)
{
	const struct rs_blob *body = &reader->features[RS_FEATURE_TRACING_DATA];
	if (!body->size)
		return nullptr;
	struct rs_error *error =
		rs_tracing_data_parse(&reader->tracing, body->bytes, body->size, &reader->arena);
	if (!error || rs_error_kind(error) != RS_ERROR_CORRUPT)
		return error;
	rs_reader_note_damage(reader, error);
	return nullptr;
}

struct rs_error *rs_features_parse(struct rs_reader *reader)
{
	for (unsigned feature = 0; feature < RS_FEATURE_COUNT; feature++)
		reader->tally.unknown_features += rs_has_feature(reader->feature_bits, feature) &&
						  !rs_feature_is_known(feature);
	parse_numbers(reader);
	RS_TRY(parse_texts(reader));
	RS_TRY(parse_command(reader));
	RS_TRY(parse_event_names(reader));
	RS_TRY(parse_simpleperf_names(reader));
	RS_TRY(parse_groups(reader));
	RS_TRY(parse_build_ids(reader));
	RS_TRY(parse_tracing_data(reader));
	rs_parse_private(reader, reader->features[RS_FEATURE_PRIVATE]);
	return nullptr;
}
