#include "format/read/swap.h"

#include "format/fields.h"

// Reverses the next `size` bytes, and returns their value.
static uint64_t flip(struct rs_cursor *in, size_t size)
{
	uint8_t *bytes = (uint8_t *)rs_cursor_take(in, size);
	uint64_t value = 0;
	for (size_t i = 0; bytes && i < size; i++)
		value = value << 8 | bytes[i];
	if (bytes)
		memcpy(bytes, &value, size);
	return value;
}

static void flip_words(struct rs_cursor *in, uint64_t count)
{
	for (; count && !in->overrun; count--)
		flip(in, 8);
}

// A digit is an integer of that many bytes; '.' is 8 bytes to leave; '*' is words to the end.
static void flip_layout(struct rs_cursor *in, const char *layout)
{
	for (; *layout; layout++) {
		if (*layout == '*')
			flip_words(in, in->left / 8);
		else if (*layout == '.')
			rs_cursor_take(in, 8);
		else
			flip(in, *layout - '0');
	}
}

void rs_swap_words(uint64_t *words, size_t count)
{
	for (size_t i = 0; i < count; i++)
		words[i] = bswap_64(words[i]);
}

// Bit fields fill a word from its other end. `widths` ends with 0; later fields are single bits.
static uint64_t mirror_fields(uint64_t word, const uint8_t *widths)
{
	uint64_t mirrored = 0;
	for (unsigned at = 0, width; at < 64; at += width) {
		width = *widths ? *widths++ : 1;
		mirrored |= (word >> (64 - at - width) & ((UINT64_C(1) << width) - 1)) << at;
	}
	return mirrored;
}

void rs_swap_attr(union rs_any_attr *any)
{
	static const uint8_t up_to_precise_ip[] = { 1, 1, 1, 1, 1, 1, 1, 1, 1,
						    1, 1, 1, 1, 1, 1, 2, 0 };
	struct rs_cursor in = rs_cursor_over(any, sizeof(*any));
	flip_layout(&in, "448888844888844842244*");
	any->words[RS_ATTR_FLAGS_WORD] =
		mirror_fields(any->words[RS_ATTR_FLAGS_WORD], up_to_precise_ip);
}

// The fields that samples and trailers have in common, and that lie between those.
static void flip_identity(struct rs_cursor *in, uint64_t fields)
{
	if (fields & PERF_SAMPLE_TID)
		flip_layout(in, "44");
	uint64_t words =
		PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID;
	flip_words(in, __builtin_popcountll(fields & words));
	if (fields & PERF_SAMPLE_CPU)
		flip_layout(in, "44");
}

static void flip_words_of(struct rs_cursor *in, uint64_t mask)
{
	flip_words(in, __builtin_popcountll(mask));
}

static void flip_reads(struct rs_cursor *in, uint64_t format)
{
	uint64_t count = format & PERF_FORMAT_GROUP ? flip(in, 8) : 1;
	flip_words_of(in,
		      format & (PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING));
	for (; count && !in->overrun; count--)
		flip_words(in,
			   1 + __builtin_popcountll(format & (PERF_FORMAT_ID | PERF_FORMAT_LOST)));
}

static void flip_branches(struct rs_cursor *in, uint64_t kinds)
{
	static const uint8_t flag_widths[] = { 1, 1, 1, 1, 16, 4, 2, 4, 3, 0 };
	uint64_t count = flip(in, 8);
	flip_words_of(in, kinds & PERF_SAMPLE_BRANCH_HW_INDEX);
	for (uint64_t i = 0; i < count && !in->overrun; i++) {
		flip_words(in, 2);
		void *place = (void *)in->at;
		uint64_t flags = mirror_fields(flip(in, 8), flag_widths);
		if (!in->overrun)
			memcpy(place, &flags, sizeof(flags));
	}
	flip_words(in, kinds & RS_BRANCH_COUNTERS ? count : 0);
}

static void flip_sample(struct rs_cursor *in, const struct perf_event_attr *attr)
{
	uint64_t fields = attr->sample_type;
	flip_words_of(in, fields & (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP));
	flip_identity(in, fields);
	flip_words_of(in, fields & PERF_SAMPLE_PERIOD);
	if (fields & PERF_SAMPLE_READ)
		flip_reads(in, attr->read_format);
	if (fields & PERF_SAMPLE_CALLCHAIN)
		flip_words(in, flip(in, 8));
	if (fields & PERF_SAMPLE_RAW)
		rs_cursor_take(in, flip(in, 4));
	if (fields & PERF_SAMPLE_BRANCH_STACK)
		flip_branches(in, attr->branch_sample_type);
	if (fields & PERF_SAMPLE_REGS_USER && flip(in, 8))
		flip_words_of(in, attr->sample_regs_user);
	uint64_t stack_size = fields & PERF_SAMPLE_STACK_USER ? flip(in, 8) : 0;
	if (stack_size && rs_cursor_take(in, stack_size))
		flip(in, 8);
	flip_words_of(in, fields & (PERF_SAMPLE_WEIGHT_TYPE | PERF_SAMPLE_DATA_SRC |
				    PERF_SAMPLE_TRANSACTION));
	if (fields & PERF_SAMPLE_REGS_INTR && flip(in, 8))
		flip_words_of(in, attr->sample_regs_intr);
	flip_words_of(in, fields & (PERF_SAMPLE_PHYS_ADDR | PERF_SAMPLE_CGROUP |
				    PERF_SAMPLE_DATA_PAGE_SIZE | PERF_SAMPLE_CODE_PAGE_SIZE |
				    PERF_SAMPLE_AUX));
}

static const char *layout_of(const struct perf_event_header *record)
{
	static const char *const layouts[RS_RECORD_TYPE_COUNT] = {
		[PERF_RECORD_MMAP] = "44888",
		[PERF_RECORD_LOST] = "*",
		[PERF_RECORD_COMM] = "44",
		[PERF_RECORD_EXIT] = "44448",
		[PERF_RECORD_THROTTLE] = "*",
		[PERF_RECORD_UNTHROTTLE] = "*",
		[PERF_RECORD_FORK] = "44448",
		[PERF_RECORD_READ] = "44*",
		[PERF_RECORD_MMAP2] = "44888448844",
		[PERF_RECORD_AUX] = "*",
		[PERF_RECORD_ITRACE_START] = "44",
		[PERF_RECORD_LOST_SAMPLES] = "*",
		[PERF_RECORD_SWITCH] = "",
		[PERF_RECORD_SWITCH_CPU_WIDE] = "44",
		[PERF_RECORD_NAMESPACES] = "44*",
		[PERF_RECORD_KSYMBOL] = "8422",
		[PERF_RECORD_BPF_EVENT] = "224",
		[PERF_RECORD_CGROUP] = "8",
		[PERF_RECORD_TEXT_POKE] = "822",
		[PERF_RECORD_AUX_OUTPUT_HW_ID] = "*",
		[RS_RECORD_CALLCHAIN_DEFERRED] = "*",
		[RS_RECORD_FINISHED_ROUND] = "",
		[RS_RECORD_ID_INDEX] = "*",
		[RS_RECORD_AUXTRACE_INFO] = "44*",
		[RS_RECORD_AUXTRACE] = "8884444",
		[RS_RECORD_STAT_CONFIG] = "*",
		[RS_RECORD_STAT] = "844*",
		[RS_RECORD_STAT_ROUND] = "*",
		[RS_RECORD_TIME_CONV] = "88888",
		[RS_RECORD_FINISHED_INIT] = "",
	};
	if (record->type == PERF_RECORD_MMAP2 && record->misc & PERF_RECORD_MISC_MMAP_BUILD_ID)
		return "44888...44";
	return record->type < RS_COUNT_OF(layouts) ? layouts[record->type] : nullptr;
}

bool rs_swap_body(const struct perf_event_attr *attr, struct perf_event_header *record)
{
	struct rs_cursor rest = rs_record_body(record);
	if (record->type == PERF_RECORD_SAMPLE) {
		flip_sample(&rest, attr);
		return true;
	}
	const char *layout = layout_of(record);
	if (!layout)
		return false;
	size_t trailer = rs_trailer_size(attr, record->type);
	struct rs_cursor body =
		rs_cursor_split(&rest, rest.left - (trailer <= rest.left ? trailer : 0));
	flip_layout(&body, layout);
	flip_identity(&rest, attr->sample_type & RS_TRAILER_FIELDS);
	flip_layout(&rest, "*");
	return true;
}
