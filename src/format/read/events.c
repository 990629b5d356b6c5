// A recording's events: which one a record belongs to, and names for those that have none.
#include <inttypes.h>

#include "base/error.h"
#include "format/fields.h"
#include "format/read/state.h"
#include "format/read/swap.h"

struct rs_error *rs_events_add_id(struct rs_reader *reader, size_t event, uint64_t id)
{
	struct rs_map_entry *entry = rs_map_insert(&reader->event_by_id, id);
	RS_TRY_ALLOC(entry);
	entry->value = event;
	return nullptr;
}

struct rs_error *rs_events_add(struct rs_reader *reader, struct rs_cursor attr,
			       struct rs_cursor ids)
{
	if (reader->events.count == RS_MAX_EVENTS)
		return rs_error_corrupt("%s has over %d events", reader->header.name,
					RS_MAX_EVENTS);
	size_t id_count = ids.left / 8;
	union rs_any_attr *any = rs_arena_alloc(&reader->arena, sizeof(*any) + id_count * 8);
	RS_TRY_ALLOC(any);
	memset(any, 0, sizeof(*any));
	memcpy(any, attr.at, RS_MIN(attr.left, sizeof(*any)));
	if (attr.swapped)
		rs_swap_attr(any);
	// What lies between the attr's own size and the table's stride is not part of it.
	size_t size = RS_MIN(RS_MAX(any->attr.size, PERF_ATTR_SIZE_VER0), sizeof(*any));
	memset((char *)any + size, 0, sizeof(*any) - size);
	any->attr.size = size;
	uint64_t *list = (uint64_t *)(any + 1);
	for (size_t i = 0; i < id_count; i++) {
		list[i] = rs_cursor_u64(&ids);
		RS_TRY(rs_events_add_id(reader, reader->events.count, list[i]));
	}
	struct rs_file_event event = { .attr = &any->attr, .ids = list, .id_count = id_count };
	RS_TRY_ALLOC(rs_vec_push(&reader->events, event));
	return nullptr;
}

size_t rs_event_of(const struct rs_reader *reader, uint32_t type, const void *record, size_t size,
		   bool is_swapped)
{
	size_t offset =
		reader->events.count > 1 ? rs_id_offset(reader->events.items->attr, type, size) : 0;
	if (!offset)
		return 0;
	uint64_t id;
	memcpy(&id, (const char *)record + offset, sizeof(id));
	size_t event = rs_event_of_id(reader, is_swapped ? bswap_64(id) : id);
	return event == RS_NO_EVENT && type != PERF_RECORD_SAMPLE ? 0 : event;
}

#define PICK(names, index) ((index) < RS_COUNT_OF(names) ? (names)[index] : nullptr)

static const char *generic_name(const struct perf_event_attr *attr)
{
	// clang-format off
	static const char *const hardware[] = {
		"cycles", "instructions", "cache-references", "cache-misses", "branches",
		"branch-misses", "bus-cycles", "stalled-cycles-frontend", "stalled-cycles-backend",
		"ref-cycles",
	};
	static const char *const software[] = {
		"cpu-clock", "task-clock", "page-faults", "context-switches", "cpu-migrations",
		"minor-faults", "major-faults", "alignment-faults", "emulation-faults", "dummy",
		"bpf-output", "cgroup-switches",
	};
	// clang-format on
	uint32_t config = attr->config; // The top half names the PMU of a hybrid CPU.
	if (attr->type == PERF_TYPE_HARDWARE)
		return PICK(hardware, config);
	return attr->type == PERF_TYPE_SOFTWARE ? PICK(software, config) : nullptr;
}

static bool add_cache_name(struct rs_buf *out, uint64_t config)
{
	static const char *const caches[] = { "L1-dcache", "L1-icache", "LLC", "dTLB",
					      "iTLB",      "branch",    "node" };
	static const char *const accesses[] = { "loads", "stores", "prefetches" };
	static const char *const misses[] = { "load-misses", "store-misses", "prefetch-misses" };
	uint8_t cache = config, operation = config >> 8, is_miss = config >> 16;
	if (cache >= RS_COUNT_OF(caches) || operation >= RS_COUNT_OF(accesses))
		return false;
	rs_buf_printf(out, "%s-%s", caches[cache], (is_miss ? misses : accesses)[operation]);
	return true;
}

// As perf spells them, so that both give an unnamed event the same name.
static void add_modifiers(struct rs_buf *out, const struct perf_event_attr *attr)
{
	bool is_limited = attr->exclude_kernel || attr->exclude_user || attr->exclude_hv;
	bool shows_host =
		attr->exclude_host || attr->exclude_guest == (is_limited || attr->precise_ip);
	size_t start = out->size;
	rs_buf_char(out, ':');
	rs_buf_fill(out, 'k', is_limited && !attr->exclude_kernel);
	rs_buf_fill(out, 'u', is_limited && !attr->exclude_user);
	rs_buf_fill(out, 'h', is_limited && !attr->exclude_hv);
	rs_buf_fill(out, 'p', attr->precise_ip);
	rs_buf_fill(out, 'H', shows_host && !attr->exclude_host);
	rs_buf_fill(out, 'G', shows_host && !attr->exclude_guest);
	if (out->size == start + 1)
		out->size = start;
}

static void add_name(struct rs_buf *out, const struct perf_event_attr *attr)
{
	uint64_t config = attr->config;
	if (generic_name(attr))
		rs_buf_text(out, generic_name(attr));
	else if (attr->type == PERF_TYPE_RAW)
		rs_buf_printf(out, "raw 0x%" PRIx64, config);
	else if (attr->type == PERF_TYPE_BREAKPOINT)
		rs_buf_printf(out, "mem:0x%" PRIx64, (uint64_t)attr->bp_addr);
	else if (attr->type == PERF_TYPE_TRACEPOINT)
		rs_buf_printf(out, "tracepoint-%" PRIu64, config);
	else if (attr->type != PERF_TYPE_HW_CACHE || !add_cache_name(out, config))
		rs_buf_printf(out, "pmu-%" PRIu32 "/config=0x%" PRIx64 "/", attr->type, config);
	if (attr->type != PERF_TYPE_TRACEPOINT)
		add_modifiers(out, attr);
}

static struct rs_error *finish_event(struct rs_reader *reader, struct rs_file_event *event)
{
	const struct perf_event_attr *attr = event->attr;
	const struct rs_trace_format *format = nullptr;
	if (attr->type == PERF_TYPE_TRACEPOINT)
		format = rs_map_pointer(&reader->tracing.formats, attr->config);
	if (format) {
		event->trace_system = format->system;
		event->trace_format = format->text;
	}
	if (event->name)
		return nullptr;
	RS_AUTO_BUF name = {};
	if (format)
		rs_buf_printf(&name, "%s:%s", format->system, format->name);
	else
		add_name(&name, attr);
	RS_TRY_ALLOC(event->name = rs_arena_strdup(&reader->arena, rs_buf_string(&name)));
	return rs_buf_check(&name);
}

struct rs_error *rs_events_finish(struct rs_reader *reader)
{
	reader->sample_time_offset =
		rs_time_offset(reader->events.items->attr, PERF_RECORD_SAMPLE, RS_RECORD_MAX);
	RS_VEC_EACH (event, &reader->events) {
		const union rs_any_attr *any = (const void *)event->attr;
		RS_TRY(finish_event(reader, event));
		if (rs_time_offset(event->attr, PERF_RECORD_SAMPLE, RS_RECORD_MAX) !=
		    reader->sample_time_offset)
			reader->sample_time_offset = 0;
		reader->has_deferred |=
			!!(any->words[RS_ATTR_FLAGS_WORD] & RS_ATTR_DEFER_CALLCHAIN);
		reader->has_deltas |=
			reader->opts.counter_deltas && any->attr.sample_type & PERF_SAMPLE_READ;
	}
	reader->header.events = reader->events.items;
	reader->header.event_count = reader->events.count;
	return nullptr;
}
