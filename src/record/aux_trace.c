#include "record/aux_trace.h"

#include "base/error.h"
#include "base/file.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

// As AUXTRACE_INFO numbers them.
enum trace_kind { UNKNOWN_TRACE, INTEL_PT, INTEL_BTS, ARM_SPE = 4 };

static enum trace_kind kind_of(const char *pmu)
{
	if (strcmp(pmu, "intel_pt") == 0)
		return INTEL_PT;
	if (strcmp(pmu, "intel_bts") == 0)
		return INTEL_BTS;
	return strncmp(pmu, "arm_spe", strlen("arm_spe")) == 0 ? ARM_SPE : UNKNOWN_TRACE;
}

struct rs_error *rs_aux_trace_check(const struct rs_plan *plan)
{
	size_t traces = 0;
	RS_VEC_EACH (channel, &plan->channels) {
		if (!rs_event_has_aux(channel->event))
			continue;
		if (!kind_of(rs_event_pmu(channel->event)))
			return rs_error_with_remedy(
				rs_error_unsupported("the trace of %s cannot be recorded",
						     rs_event_name(channel->event)),
				"intel_pt, intel_bts and arm_spe can; use perf for others");
		if (++traces > 1 || channel->attr->write_backward)
			return rs_error_invalid(
				"a recording holds one hardware trace, in forward rings");
	}
	return nullptr;
}

static void add_header(struct rs_buf *into, uint32_t type, size_t words)
{
	struct perf_event_header header = { .type = type, .size = (uint16_t)(8 + words * 8) };
	rs_buf_add(into, &header, sizeof(header));
}

static void add_info(struct rs_buf *into, enum trace_kind kind, const uint64_t *words, size_t count)
{
	add_header(into, RS_RECORD_AUXTRACE_INFO, 1 + count);
	rs_buf_u32(into, kind);
	rs_buf_u32(into, 0);
	rs_buf_add(into, words, count * sizeof(*words));
}

static void add_intel_pt_settings(uint64_t *words, bool per_cpu)
{
	// The config bits are those of the RTIT_CTL register.
	enum {
		CYC = 1 << 1,
		MTC = 1 << 9,
		TSC = 1 << 10,
		NORETCOMP = 1 << 11,
		MTC_PERIOD = 15 << 14
	};
	enum { SWITCH_RECORDS = 3, CRYSTAL_LEAF = 0x15 };
	unsigned crystal[4] = {};
#ifdef __x86_64__
	__get_cpuid(CRYSTAL_LEAF, &crystal[0], &crystal[1], &crystal[2], &crystal[3]);
#endif
	int64_t base_ratio;
	if (!rs_read_number(&base_ratio,
			    "/sys/bus/event_source/devices/intel_pt/max_nonturbo_ratio"))
		base_ratio = 0;
	const uint64_t settings[] = { TSC,
				      NORETCOMP,
				      per_cpu ? SWITCH_RECORDS : 0,
				      false,
				      per_cpu,
				      MTC,
				      MTC_PERIOD,
				      crystal[1],
				      crystal[0],
				      CYC,
				      (uint64_t)base_ratio };
	memcpy(words, settings, sizeof(settings));
}

void rs_aux_trace_info(const char *pmu, uint32_t type, const struct rs_ring_slot *slot,
		       const struct perf_event_mmap_page *control, struct rs_buf *into)
{
	// Both of Intel's start with the clock. BTS ends with "no snapshot", PT with "no filter".
	enum { CLOCK_WORDS = 5, BTS_WORDS = 6, PT_WORDS = 17 };
	uint64_t words[PT_WORDS] = { type, control->time_shift, control->time_mult,
				     control->time_zero, control->cap_user_time_zero };
	enum trace_kind kind = kind_of(pmu);
	if (kind == INTEL_PT)
		add_intel_pt_settings(words + CLOCK_WORDS, slot->per_cpu);
	if (kind == ARM_SPE)
		add_info(into, kind, (uint64_t[]){ type, slot->per_cpu }, 2);
	else
		add_info(into, kind, words, kind == INTEL_PT ? PT_WORDS : BTS_WORDS);
}

static void add_time_conversion(struct rs_buf *into, const struct perf_event_mmap_page *control)
{
	const uint64_t words[] = { control->time_shift, control->time_mult, control->time_zero,
				   control->time_cycles, control->time_mask };
	const uint8_t flags[8] = { control->cap_user_time_zero, control->cap_user_time_short };
	add_header(into, RS_RECORD_TIME_CONV, RS_COUNT_OF(words) + 1);
	rs_buf_add(into, words, sizeof(words));
	rs_buf_add(into, flags, sizeof(flags));
}

// Says which ring, CPU and thread each of the event's ids stands for.
static void add_id_index(struct rs_buf *into, const struct rs_event *event,
			 const struct rs_ring_slot *slot)
{
	size_t count;
	const struct rs_descriptor *descriptors = rs_event_descriptors(event, &count);
	for (const struct rs_descriptor *at = descriptors; at < descriptors + count; at++) {
		if (slot->per_cpu ? at->cpu != slot->cpu : at->tid != slot->tid)
			continue;
		const uint64_t words[] = { 1, at->id, slot->index, (uint64_t)(int64_t)at->cpu,
					   (uint64_t)(int64_t)at->tid };
		add_header(into, RS_RECORD_ID_INDEX, RS_COUNT_OF(words));
		rs_buf_add(into, words, sizeof(words));
	}
}

struct rs_error *rs_aux_trace_describe(const struct rs_plan *plan, const struct rs_ring_set *rings,
				       struct rs_buf *into)
{
	const struct rs_ring *traced = nullptr;
	for (size_t i = 0; i < rs_ring_set_count(rings); i++) {
		const struct rs_ring *ring = rs_ring_set_at(rings, i, RS_RING_FORWARD);
		if (!ring)
			continue;
		RS_VEC_EACH (channel, &plan->channels)
			add_id_index(into, channel->event, rs_ring_slot(ring));
		if (rs_event_has_aux(rs_ring_slot(ring)->event))
			traced = ring;
	}
	if (!traced)
		return rs_error_unsupported("no ring got an area for the hardware trace");
	const struct rs_ring_slot *slot = rs_ring_slot(traced);
	if (rs_ring_control(traced)->cap_user_time_zero)
		add_time_conversion(into, rs_ring_control(traced));
	rs_aux_trace_info(rs_event_pmu(slot->event), rs_event_attr(slot->event)->type, slot,
			  rs_ring_control(traced), into);
	return rs_buf_check(into);
}

// A decoder completes the trace's short timestamps from this.
static uint64_t reference_time(void)
{
#ifdef __x86_64__
	return __builtin_ia32_rdtsc();
#else
	return rs_clock_ns(CLOCK_MONOTONIC_RAW);
#endif
}

void rs_aux_trace_add(const struct rs_ring_slot *slot, const struct rs_aux_chunk *chunk,
		      struct rs_buf *chunks)
{
	struct rs_aux_data data = {
		.sizes = { chunk->size },
		.offset = chunk->offset,
		.reference = reference_time(),
		.ring_index = (uint32_t)slot->index,
		.tid = slot->tid,
		.cpu = slot->cpu,
	};
	rs_buf_add(chunks, &data, sizeof(data));
	for (size_t i = 0; i < RS_COUNT_OF(chunk->spans); i++)
		rs_buf_add(chunks, chunk->spans[i].iov_base, chunk->spans[i].iov_len);
}

void rs_aux_trace_copy(struct rs_ring *ring, struct rs_buf *chunks)
{
	struct rs_aux_chunk chunk;
	if (!rs_aux_read(ring, &chunk))
		return;
	rs_aux_trace_add(rs_ring_slot(ring), &chunk, chunks);
	rs_aux_release(ring, &chunk);
}

bool rs_aux_trace_next(const struct rs_buf *chunks, size_t *at, struct rs_aux_data *ret)
{
	if (*at == chunks->size)
		return false;
	memcpy(ret, chunks->bytes + *at, sizeof(*ret));
	ret->pieces[0] = chunks->bytes + *at + sizeof(*ret);
	*at += sizeof(*ret) + ret->sizes[0];
	return true;
}
