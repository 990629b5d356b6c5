// Records other than samples. One table of their fields drives both decoding and encoding.
#include <sys/mman.h>

#include "format/fields.h"

const char *rs_record_name(uint32_t type)
{
	// clang-format off
	static const char *const names[RS_RECORD_TYPE_COUNT] = {
		[PERF_RECORD_MMAP] = "MMAP", "LOST", "COMM", "EXIT", "THROTTLE", "UNTHROTTLE",
		"FORK", "READ", "SAMPLE", "MMAP2", "AUX", "ITRACE_START", "LOST_SAMPLES", "SWITCH",
		"SWITCH_CPU_WIDE", "NAMESPACES", "KSYMBOL", "BPF_EVENT", "CGROUP", "TEXT_POKE",
		"AUX_OUTPUT_HW_ID", "CALLCHAIN_DEFERRED",
		[RS_RECORD_ATTR] = "ATTR", "EVENT_TYPE", "TRACING_DATA", "BUILD_ID",
		"FINISHED_ROUND", "ID_INDEX", "AUXTRACE_INFO", "AUXTRACE", "AUXTRACE_ERROR",
		"THREAD_MAP", "CPU_MAP", "STAT_CONFIG", "STAT", "STAT_ROUND", "EVENT_UPDATE",
		"TIME_CONV", "FEATURE", "COMPRESSED", "FINISHED_INIT", "COMPRESSED2",
		"BPF_METADATA", "SCHEDSTAT_CPU", "SCHEDSTAT_DOMAIN",
	};
	// clang-format on
	return type < RS_COUNT_OF(names) ? names[type] : nullptr;
}

size_t rs_id_offset(const struct perf_event_attr *attr, uint32_t type, size_t size)
{
	uint64_t fields = attr->sample_type;
	if (!(fields & (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_ID)))
		return 0;
	bool is_outermost = fields & PERF_SAMPLE_IDENTIFIER;
	if (type == PERF_RECORD_SAMPLE) {
		uint64_t before = RS_BEFORE_TIME | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR;
		size_t offset = 8 + (is_outermost ? 0 : rs_words_size(fields & before));
		return offset + 8 <= size ? offset : 0;
	}
	uint64_t after = is_outermost ? 0 : PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU;
	size_t back = 8 + rs_words_size(fields & after);
	return rs_trailer_size(attr, type) && back + 8 <= size ? size - back : 0;
}

size_t rs_time_offset(const struct perf_event_attr *attr, uint32_t type, size_t size)
{
	uint64_t fields = attr->sample_type;
	if (!(fields & PERF_SAMPLE_TIME))
		return 0;
	if (type == PERF_RECORD_SAMPLE) {
		size_t offset = 8 + rs_words_size(fields & RS_BEFORE_TIME);
		return offset + 8 <= size ? offset : 0;
	}
	size_t trailer = rs_trailer_size(attr, type);
	if (!trailer || trailer + 8 > size)
		return 0;
	return size - trailer + (fields & PERF_SAMPLE_TID ? 8 : 0);
}

static uint64_t word_at(const struct perf_event_header *record, size_t offset)
{
	uint64_t word = 0;
	if (offset)
		memcpy(&word, (const char *)record + offset, sizeof(word));
	return word;
}

uint64_t rs_record_id(const struct perf_event_attr *attr, const struct perf_event_header *record)
{
	return word_at(record, rs_id_offset(attr, record->type, record->size));
}

uint64_t rs_record_time(const struct perf_event_attr *attr, const struct perf_event_header *record)
{
	uint64_t time = word_at(record, rs_time_offset(attr, record->type, record->size));
	return time == UINT64_MAX ? 0 : time; // perf's other way to say "none".
}

// A stretch of struct rs_record that has the same bytes as the record. Size 0 is a text.
struct stretch {
	uint8_t offset, size;
};

#define AT(member) offsetof(struct rs_record, member)
#define SPAN(first, last)                                                                          \
	{ AT(first), AT(last) + sizeof(((struct rs_record *)0)->last) - AT(first) }
constexpr int MAX_STRETCHES = 3;

static const struct stretch bodies[][MAX_STRETCHES] = {
	[PERF_RECORD_MMAP] = { SPAN(mmap.pid, mmap.pgoff), { AT(mmap.path) } },
	[PERF_RECORD_MMAP2] = { SPAN(mmap.pid, mmap.pgoff),
				SPAN(mmap.major, mmap.flags),
				{ AT(mmap.path) } },
	[PERF_RECORD_COMM] = { SPAN(comm.pid, comm.tid), { AT(comm.name) } },
	[PERF_RECORD_FORK] = { SPAN(task.pid, task.time) },
	[PERF_RECORD_EXIT] = { SPAN(task.pid, task.time) },
	[PERF_RECORD_LOST] = { SPAN(lost.id, lost.count) },
	[PERF_RECORD_LOST_SAMPLES] = { SPAN(lost.count, lost.count) },
	[PERF_RECORD_THROTTLE] = { SPAN(throttle.time, throttle.stream_id) },
	[PERF_RECORD_UNTHROTTLE] = { SPAN(throttle.time, throttle.stream_id) },
	[PERF_RECORD_KSYMBOL] = { SPAN(ksymbol.start, ksymbol.flags), { AT(ksymbol.name) } },
	[PERF_RECORD_SWITCH_CPU_WIDE] = { SPAN(context_switch.other_pid,
					       context_switch.other_tid) },
	[PERF_RECORD_CGROUP] = { SPAN(cgroup.id, cgroup.id), { AT(cgroup.path) } },
	[PERF_RECORD_NAMESPACES] = { SPAN(namespaces.pid, namespaces.count) },
	[PERF_RECORD_AUX] = { SPAN(aux.offset, aux.flags) },
};

// The stretch of this type at `index`, or NULL after the last.
static const struct stretch *stretch_of(uint32_t type, size_t index)
{
	bool exists = type < RS_COUNT_OF(bodies) && index < MAX_STRETCHES;
	return exists && bodies[type][index].offset ? &bodies[type][index] : nullptr;
}

// What MMAP2 has in place of the device and inode.
struct inline_build_id {
	uint8_t size, reserved[3];
	uint8_t bytes[RS_BUILD_ID_MAX];
};

static void decode_trailer(struct rs_cursor tail, uint64_t fields, struct rs_trailer *ret)
{
	if (fields & PERF_SAMPLE_TID) {
		ret->pid = rs_cursor_u32(&tail);
		ret->tid = rs_cursor_u32(&tail);
	}
	if (fields & PERF_SAMPLE_TIME)
		ret->time = rs_cursor_u64(&tail);
	if (ret->time == UINT64_MAX)
		ret->time = 0;
	if (fields & PERF_SAMPLE_ID)
		ret->id = rs_cursor_u64(&tail);
	if (fields & PERF_SAMPLE_STREAM_ID)
		ret->stream_id = rs_cursor_u64(&tail);
	if (fields & PERF_SAMPLE_CPU) {
		ret->cpu = rs_cursor_u32(&tail);
		rs_cursor_u32(&tail);
	}
	if (fields & PERF_SAMPLE_IDENTIFIER)
		ret->id = rs_cursor_u64(&tail);
}

static void take_build_id(struct rs_mmap_record *mmap)
{
	struct inline_build_id id;
	void *place = (char *)mmap + offsetof(struct rs_mmap_record, major);
	memcpy(&id, place, sizeof(id));
	memset(place, 0, sizeof(id));
	mmap->build_id_size = RS_MIN(id.size, RS_BUILD_ID_MAX);
	memcpy(mmap->build_id, id.bytes, mmap->build_id_size);
}

static void decode_rest(struct rs_cursor *body, struct rs_record *record)
{
	switch (record->type) {
	case PERF_RECORD_MMAP:
		record->mmap.prot =
			PROT_READ | (record->misc & PERF_RECORD_MISC_MMAP_DATA ? 0 : PROT_EXEC);
		break;
	case PERF_RECORD_MMAP2:
		if (record->misc & PERF_RECORD_MISC_MMAP_BUILD_ID)
			take_build_id(&record->mmap);
		break;
	case PERF_RECORD_LOST_SAMPLES:
		record->lost.id = record->trailer.id;
		break;
	case PERF_RECORD_SWITCH:
		record->context_switch = (struct rs_switch_record){ -1, -1 };
		break;
	case PERF_RECORD_NAMESPACES:
		record->namespaces.links = rs_cursor_take_array(body, record->namespaces.count,
								sizeof(struct perf_ns_link_info));
		break;
	}
}

bool rs_record_decode(const struct perf_event_attr *attr, const struct perf_event_header *record,
		      struct rs_record *ret)
{
	memset(ret, 0, sizeof(*ret));
	ret->type = record->type;
	ret->misc = record->misc;
	ret->trailer.pid = ret->trailer.tid = ret->trailer.cpu = -1;
	struct rs_cursor body = rs_record_body(record), tail = body;
	const struct stretch *part;
	for (size_t i = 0; (part = stretch_of(ret->type, i)); i++) {
		char *field = (char *)ret + part->offset;
		if (part->size)
			rs_cursor_read(&body, field, part->size);
		else
			*(const char **)field = rs_cursor_text(&body);
	}
	// Some writers leave the trailer off the records that they make up.
	size_t trailer_size = rs_trailer_size(attr, ret->type);
	if (trailer_size && trailer_size <= body.left) {
		rs_cursor_take(&tail, tail.left - trailer_size);
		decode_trailer(tail, attr->sample_type, &ret->trailer);
	}
	decode_rest(&body, ret);
	return !body.overrun;
}

static void encode_trailer(struct rs_pen *pen, uint64_t fields, const struct rs_trailer *trailer)
{
	if (fields & PERF_SAMPLE_TID)
		rs_pen_pair(pen, trailer->pid, trailer->tid);
	if (fields & PERF_SAMPLE_TIME)
		rs_pen_u64(pen, trailer->time);
	if (fields & PERF_SAMPLE_ID)
		rs_pen_u64(pen, trailer->id);
	if (fields & PERF_SAMPLE_STREAM_ID)
		rs_pen_u64(pen, trailer->stream_id);
	if (fields & PERF_SAMPLE_CPU)
		rs_pen_pair(pen, trailer->cpu, 0);
	if (fields & PERF_SAMPLE_IDENTIFIER)
		rs_pen_u64(pen, trailer->id);
}

static void place_build_id(struct rs_record *record)
{
	struct inline_build_id id = { .size = RS_MIN(record->mmap.build_id_size, RS_BUILD_ID_MAX) };
	record->misc &= ~PERF_RECORD_MISC_MMAP_BUILD_ID;
	if (!id.size)
		return;
	record->misc |= PERF_RECORD_MISC_MMAP_BUILD_ID;
	memcpy(id.bytes, record->mmap.build_id, id.size);
	memcpy((char *)record + AT(mmap.major), &id, sizeof(id));
}

size_t rs_record_encode(const struct perf_event_attr *attr, const struct rs_record *record,
			void *out, size_t capacity)
{
	struct rs_pen pen = rs_pen_begin(out, capacity);
	struct rs_record stored = *record;
	if (stored.type == PERF_RECORD_MMAP2)
		place_build_id(&stored);
	if (stored.type == PERF_RECORD_LOST_SAMPLES && !stored.trailer.id)
		stored.trailer.id = stored.lost.id;
	const struct stretch *part;
	for (size_t i = 0; (part = stretch_of(stored.type, i)); i++) {
		const char *field = (const char *)&stored + part->offset;
		const char *bytes = part->size ? field : *(const char *const *)field;
		rs_pen_put(&pen, bytes, part->size ? part->size : strlen(bytes) + 1);
		rs_pen_align(&pen);
	}
	if (stored.type == PERF_RECORD_NAMESPACES)
		rs_pen_put(&pen, stored.namespaces.links,
			   stored.namespaces.count * sizeof(*stored.namespaces.links));
	if (rs_trailer_size(attr, stored.type))
		encode_trailer(&pen, attr->sample_type, &stored.trailer);
	return rs_pen_finish(&pen, stored.type, stored.misc);
}
