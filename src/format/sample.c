// PERF_RECORD_SAMPLE, field by field in the kernel's order.
#include "format/fields.h"

constexpr uint64_t TIMES = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
constexpr uint64_t COUNTER_EXTRAS = PERF_FORMAT_ID | PERF_FORMAT_LOST;
// The fields after the raw payload, which most events lack.
constexpr uint64_t LATE_FIELDS =
	PERF_SAMPLE_BRANCH_STACK | PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER |
	PERF_SAMPLE_WEIGHT_TYPE | PERF_SAMPLE_DATA_SRC | PERF_SAMPLE_TRANSACTION |
	PERF_SAMPLE_REGS_INTR | PERF_SAMPLE_PHYS_ADDR | PERF_SAMPLE_CGROUP |
	PERF_SAMPLE_DATA_PAGE_SIZE | PERF_SAMPLE_CODE_PAGE_SIZE | PERF_SAMPLE_AUX;

// The size of the whole PERF_SAMPLE_READ field.
static size_t reads_size(uint64_t format, uint64_t count)
{
	return (format & PERF_FORMAT_GROUP ? 8 : 0) + rs_words_size(format & TIMES) +
	       count * (8 + rs_words_size(format & COUNTER_EXTRAS));
}

size_t rs_counter_word(const struct perf_event_attr *attr, uint32_t index)
{
	return attr->read_format & PERF_FORMAT_GROUP ? reads_size(attr->read_format, index) / 8 : 0;
}

struct rs_sample_counter rs_sample_counter(const struct perf_event_attr *attr,
					   const struct rs_sample *sample, uint32_t index)
{
	uint64_t format = attr->read_format;
	const uint64_t *value = sample->reads + rs_counter_word(attr, index);
	const uint64_t *word = sample->reads + 1;
	struct rs_sample_counter counter = { .value = *value };
	if (format & PERF_FORMAT_TOTAL_TIME_ENABLED)
		counter.time_enabled = *word++;
	if (format & PERF_FORMAT_TOTAL_TIME_RUNNING)
		counter.time_running = *word++;
	if (format & PERF_FORMAT_GROUP)
		word = value + 1;
	if (format & PERF_FORMAT_ID)
		counter.id = *word++;
	if (format & PERF_FORMAT_LOST)
		counter.lost = *word;
	return counter;
}

static inline uint64_t word_if(struct rs_cursor *body, uint64_t present)
{
	return present ? rs_cursor_u64(body) : 0;
}

static void decode_registers(struct rs_cursor *body, uint64_t mask, struct rs_registers *ret)
{
	*ret = (struct rs_registers){ .abi = rs_cursor_u64(body) };
	if (ret->abi == PERF_SAMPLE_REGS_ABI_NONE)
		return;
	// A later ABI value may bring more words, and so hides where the next field starts.
	if (ret->abi > PERF_SAMPLE_REGS_ABI_64)
		rs_cursor_fail(body);
	ret->mask = mask;
	ret->values = rs_cursor_take_array(body, __builtin_popcountll(mask), 8);
}

static void decode_branches(struct rs_cursor *body, uint64_t kinds, struct rs_sample *sample)
{
	uint64_t count = rs_cursor_u64(body);
	sample->branch_hw_index = word_if(body, kinds & PERF_SAMPLE_BRANCH_HW_INDEX);
	sample->branches = rs_cursor_take_array(body, count, sizeof(*sample->branches));
	sample->branch_count = count;
	if (kinds & RS_BRANCH_COUNTERS)
		sample->branch_counters = rs_cursor_take_array(body, count, 8);
}

static void decode_stack(struct rs_cursor *body, struct rs_sample *sample)
{
	uint64_t room = rs_cursor_u64(body);
	sample->stack = room ? rs_cursor_take(body, room) : nullptr;
	uint64_t copied = word_if(body, room);
	sample->stack_size = RS_MIN(copied, room);
	if (room % 8)
		rs_cursor_fail(body);
}

[[gnu::noinline]] static bool decode_late(const struct perf_event_attr *attr, const void *at,
					  size_t left, struct rs_sample *sample)
{
	struct rs_cursor body = rs_cursor_over(at, left);
	uint64_t fields = attr->sample_type;
	if (fields & PERF_SAMPLE_BRANCH_STACK)
		decode_branches(&body, attr->branch_sample_type, sample);
	if (fields & PERF_SAMPLE_REGS_USER)
		decode_registers(&body, attr->sample_regs_user, &sample->user_regs);
	if (fields & PERF_SAMPLE_STACK_USER)
		decode_stack(&body, sample);
	sample->weight = word_if(&body, fields & PERF_SAMPLE_WEIGHT_TYPE);
	sample->data_src = word_if(&body, fields & PERF_SAMPLE_DATA_SRC);
	sample->transaction = word_if(&body, fields & PERF_SAMPLE_TRANSACTION);
	if (fields & PERF_SAMPLE_REGS_INTR)
		decode_registers(&body, attr->sample_regs_intr, &sample->intr_regs);
	sample->phys_addr = word_if(&body, fields & PERF_SAMPLE_PHYS_ADDR);
	sample->cgroup = word_if(&body, fields & PERF_SAMPLE_CGROUP);
	sample->data_page_size = word_if(&body, fields & PERF_SAMPLE_DATA_PAGE_SIZE);
	sample->code_page_size = word_if(&body, fields & PERF_SAMPLE_CODE_PAGE_SIZE);
	if (fields & PERF_SAMPLE_AUX) {
		uint64_t size = rs_cursor_u64(&body);
		sample->aux = rs_cursor_take(&body, size);
		sample->aux_size = size;
	}
	return !body.overrun && (uintptr_t)at % 8 == 0;
}

[[gnu::always_inline]] static inline void decode_reads(struct rs_cursor *body, uint64_t format,
						       struct rs_sample *sample)
{
	struct rs_cursor ahead = *body;
	uint64_t count = format & PERF_FORMAT_GROUP ? rs_cursor_u64(&ahead) : 1;
	sample->counter_count = RS_MIN(count, RS_RECORD_MAX);
	sample->reads = rs_cursor_take(body, reads_size(format, sample->counter_count));
}

// In short pieces, which compile to vector stores; one long one would be a slow `rep stos`.
static inline void clear(struct rs_sample *sample)
{
	const size_t piece = 48;
#pragma GCC unroll 8
	for (size_t at = 0; at < sizeof(*sample); at += piece) {
		memset((char *)sample + at, 0, RS_MIN(piece, sizeof(*sample) - at));
		__asm__("" : "+r"(sample));
	}
}

// Steps over a word that is known to be there, or else leaves *into alone.
static inline void take_if(const uint8_t **at, uint64_t present, void *into, size_t size)
{
	if (RS_LIKELY(present)) {
		memcpy(into, *at, size);
		*at += sizeof(uint64_t);
	}
}

// Counted without a loop: their bits are two runs of four, and the identifier's.
static inline size_t count_words(uint64_t fields)
{
	static const uint8_t bits[16] = { 0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4 };
	return bits[fields / PERF_SAMPLE_IP % 16] + bits[fields / PERF_SAMPLE_ID % 16] +
	       !!(fields & PERF_SAMPLE_IDENTIFIER);
}

// The fields of one word each, which come first. One check of their size serves them all.
[[gnu::always_inline]] static inline bool decode_words(struct rs_cursor *body, uint64_t fields,
						       struct rs_sample *ret)
{
	const uint8_t *at = rs_cursor_take(body, 8 * count_words(fields));
	if (!at)
		return false;
	take_if(&at, fields & PERF_SAMPLE_IDENTIFIER, &ret->id, 8);
	take_if(&at, fields & PERF_SAMPLE_IP, &ret->ip, 8);
	static_assert(offsetof(struct rs_sample, tid) == offsetof(struct rs_sample, pid) + 4);
	take_if(&at, fields & PERF_SAMPLE_TID, (char *)ret + offsetof(struct rs_sample, pid), 8);
	take_if(&at, fields & PERF_SAMPLE_TIME, &ret->time, 8);
	if (RS_UNLIKELY(fields & (PERF_SAMPLE_ADDR | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID))) {
		take_if(&at, fields & PERF_SAMPLE_ADDR, &ret->addr, 8);
		take_if(&at, fields & PERF_SAMPLE_ID, &ret->id, 8);
		take_if(&at, fields & PERF_SAMPLE_STREAM_ID, &ret->stream_id, 8);
	}
	take_if(&at, fields & PERF_SAMPLE_CPU, &ret->cpu, 4);
	take_if(&at, fields & PERF_SAMPLE_PERIOD, &ret->period, 8);
	return true;
}

[[gnu::always_inline]] static inline bool decode(const struct perf_event_attr *attr,
						 const struct perf_event_header *record,
						 struct rs_sample *ret)
{
	struct rs_cursor body = rs_record_body(record);
	uint64_t fields = attr->sample_type;
	ret->misc = record->misc;
	if (!decode_words(&body, fields, ret))
		return false;
	if (RS_UNLIKELY(fields & PERF_SAMPLE_READ))
		decode_reads(&body, attr->read_format, ret);
	if (fields & PERF_SAMPLE_CALLCHAIN) {
		uint64_t count = rs_cursor_u64(&body);
		ret->chain = rs_cursor_take_array(&body, count, 8);
		ret->chain_count = count;
	}
	if (fields & PERF_SAMPLE_RAW) {
		ret->raw_size = rs_cursor_u32(&body);
		ret->raw = rs_cursor_take(&body, ret->raw_size);
	}
	if (body.overrun)
		return false;
	return !(fields & LATE_FIELDS) || decode_late(attr, body.at, body.left, ret);
}

bool rs_sample_decode(const struct perf_event_attr *attr, const struct perf_event_header *record,
		      struct rs_sample *ret)
{
	clear(ret);
	ret->fields = attr->sample_type;
	ret->pid = ret->tid = ret->cpu = -1;
	ret->period = attr->freq || !attr->sample_period ? 1 : attr->sample_period;
	return decode(attr, record, ret);
}

bool rs_sample_decode_next(const struct perf_event_attr *attr,
			   const struct perf_event_header *record, struct rs_sample *sample)
{
	return decode(attr, record, sample);
}

static inline void put_if(struct rs_pen *pen, uint64_t present, uint64_t value)
{
	if (present)
		rs_pen_u64(pen, value);
}

static void encode_registers(struct rs_pen *pen, uint64_t mask, const struct rs_registers *regs)
{
	bool has_values = regs->values && regs->mask == mask;
	rs_pen_u64(pen, has_values ? regs->abi : PERF_SAMPLE_REGS_ABI_NONE);
	if (has_values && regs->abi)
		rs_pen_put(pen, regs->values, rs_words_size(mask));
}

static void encode_branches(struct rs_pen *pen, uint64_t kinds, const struct rs_sample *sample)
{
	rs_pen_u64(pen, sample->branch_count);
	put_if(pen, kinds & PERF_SAMPLE_BRANCH_HW_INDEX, sample->branch_hw_index);
	rs_pen_put(pen, sample->branches, sample->branch_count * sizeof(*sample->branches));
	for (uint32_t i = 0; (kinds & RS_BRANCH_COUNTERS) && i < sample->branch_count; i++)
		rs_pen_u64(pen, sample->branch_counters ? sample->branch_counters[i] : 0);
}

static void encode_bytes(struct rs_pen *pen, const void *bytes, uint32_t size)
{
	rs_pen_u64(pen, rs_align_up(size, 8));
	rs_pen_put(pen, bytes, size);
	rs_pen_align(pen);
}

static void encode_reads(struct rs_pen *pen, uint64_t format, const struct rs_sample *sample)
{
	if (sample->reads) {
		rs_pen_put(pen, sample->reads, reads_size(format, sample->counter_count));
		return;
	}
	for (size_t left = reads_size(format, !(format & PERF_FORMAT_GROUP)); left; left -= 8)
		rs_pen_u64(pen, 0);
}

static void encode_late(struct rs_pen *pen, const struct perf_event_attr *attr,
			const struct rs_sample *sample)
{
	uint64_t fields = attr->sample_type;
	if (fields & PERF_SAMPLE_BRANCH_STACK)
		encode_branches(pen, attr->branch_sample_type, sample);
	if (fields & PERF_SAMPLE_REGS_USER)
		encode_registers(pen, attr->sample_regs_user, &sample->user_regs);
	if (fields & PERF_SAMPLE_STACK_USER) {
		encode_bytes(pen, sample->stack, sample->stack_size);
		put_if(pen, sample->stack_size, sample->stack_size);
	}
	put_if(pen, fields & PERF_SAMPLE_WEIGHT_TYPE, sample->weight);
	put_if(pen, fields & PERF_SAMPLE_DATA_SRC, sample->data_src);
	put_if(pen, fields & PERF_SAMPLE_TRANSACTION, sample->transaction);
	if (fields & PERF_SAMPLE_REGS_INTR)
		encode_registers(pen, attr->sample_regs_intr, &sample->intr_regs);
	put_if(pen, fields & PERF_SAMPLE_PHYS_ADDR, sample->phys_addr);
	put_if(pen, fields & PERF_SAMPLE_CGROUP, sample->cgroup);
	put_if(pen, fields & PERF_SAMPLE_DATA_PAGE_SIZE, sample->data_page_size);
	put_if(pen, fields & PERF_SAMPLE_CODE_PAGE_SIZE, sample->code_page_size);
	if (fields & PERF_SAMPLE_AUX)
		encode_bytes(pen, sample->aux, sample->aux_size);
}

size_t rs_sample_encode(const struct perf_event_attr *attr, const struct rs_sample *sample,
			void *out, size_t capacity)
{
	struct rs_pen pen = rs_pen_begin(out, capacity);
	uint64_t fields = attr->sample_type;
	put_if(&pen, fields & PERF_SAMPLE_IDENTIFIER, sample->id);
	put_if(&pen, fields & PERF_SAMPLE_IP, sample->ip);
	if (fields & PERF_SAMPLE_TID)
		rs_pen_pair(&pen, sample->pid, sample->tid);
	put_if(&pen, fields & PERF_SAMPLE_TIME, sample->time);
	put_if(&pen, fields & PERF_SAMPLE_ADDR, sample->addr);
	put_if(&pen, fields & PERF_SAMPLE_ID, sample->id);
	put_if(&pen, fields & PERF_SAMPLE_STREAM_ID, sample->stream_id);
	if (fields & PERF_SAMPLE_CPU)
		rs_pen_pair(&pen, sample->cpu, 0);
	put_if(&pen, fields & PERF_SAMPLE_PERIOD, sample->period);
	if (fields & PERF_SAMPLE_READ)
		encode_reads(&pen, attr->read_format, sample);
	if (fields & PERF_SAMPLE_CALLCHAIN) {
		rs_pen_u64(&pen, sample->chain_count);
		rs_pen_put(&pen, sample->chain, sample->chain_count * sizeof(*sample->chain));
	}
	if (fields & PERF_SAMPLE_RAW) {
		uint32_t padded =
			rs_align_up(sample->raw_size + sizeof(padded), 8) - sizeof(padded);
		rs_pen_put(&pen, &padded, sizeof(padded));
		rs_pen_put(&pen, sample->raw, sample->raw_size);
		rs_pen_align(&pen);
	}
	if (fields & LATE_FIELDS)
		encode_late(&pen, attr, sample);
	return rs_pen_finish(&pen, PERF_RECORD_SAMPLE, sample->misc);
}
