#include "export/script/fields.h"

#include "base/buf.h"
#include "base/error.h"

constexpr uint64_t PLACE = RS_FIELD_IP | RS_FIELD_SYM | RS_FIELD_SYMOFF | RS_FIELD_DSO;
constexpr uint64_t CHAIN_SOURCES = PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_STACK_USER;

static const struct field {
	const char *name;
	uint32_t bit;
	uint64_t needs; // Any of these sample fields; 0 for nothing.
} known[] = {
	{ "comm", RS_FIELD_COMM },
	{ "pid", RS_FIELD_PID, PERF_SAMPLE_TID },
	{ "tid", RS_FIELD_TID, PERF_SAMPLE_TID },
	{ "cpu", RS_FIELD_CPU, PERF_SAMPLE_CPU },
	{ "misc", RS_FIELD_MISC },
	{ "time", RS_FIELD_TIME, PERF_SAMPLE_TIME },
	{ "period", RS_FIELD_PERIOD },
	{ "event", RS_FIELD_EVENT },
	{ "trace", RS_FIELD_TRACE },
	{ "addr", RS_FIELD_ADDR, PERF_SAMPLE_ADDR },
	{ "data_src", RS_FIELD_DATA_SRC, PERF_SAMPLE_DATA_SRC },
	{ "weight", RS_FIELD_WEIGHT, PERF_SAMPLE_WEIGHT_TYPE },
	{ "ins_lat", RS_FIELD_INS_LAT, PERF_SAMPLE_WEIGHT_STRUCT },
	{ "retire_lat", RS_FIELD_RETIRE_LAT, PERF_SAMPLE_WEIGHT_STRUCT },
	{ "cgroup", RS_FIELD_CGROUP, PERF_SAMPLE_CGROUP },
	{ "ip", RS_FIELD_IP, PERF_SAMPLE_IP | CHAIN_SOURCES },
	{ "sym", RS_FIELD_SYM },
	{ "symoff", RS_FIELD_SYMOFF },
	{ "dso", RS_FIELD_DSO },
	{ "dsoff", RS_FIELD_DSOFF },
	{ "srcline", RS_FIELD_SRCLINE },
	{ "iregs", RS_FIELD_IREGS, PERF_SAMPLE_REGS_INTR },
	{ "uregs", RS_FIELD_UREGS, PERF_SAMPLE_REGS_USER },
	{ "brstack", RS_FIELD_BRSTACK, PERF_SAMPLE_BRANCH_STACK },
	{ "brstacksym", RS_FIELD_BRSTACKSYM, PERF_SAMPLE_BRANCH_STACK },
	{ "brstackoff", RS_FIELD_BRSTACKOFF, PERF_SAMPLE_BRANCH_STACK },
	{ "phys_addr", RS_FIELD_PHYS_ADDR, PERF_SAMPLE_PHYS_ADDR },
	{ "data_page_size", RS_FIELD_DATA_PAGE_SIZE, PERF_SAMPLE_DATA_PAGE_SIZE },
	{ "code_page_size", RS_FIELD_CODE_PAGE_SIZE, PERF_SAMPLE_CODE_PAGE_SIZE },
};

static const char *const type_names[PERF_TYPE_MAX + 1] = {
	[PERF_TYPE_HARDWARE] = "hw",      [PERF_TYPE_SOFTWARE] = "sw",
	[PERF_TYPE_TRACEPOINT] = "trace", [PERF_TYPE_RAW] = "raw",
	[PERF_TYPE_BREAKPOINT] = "break",
};

static bool spells(const char *name, const char *text, size_t length)
{
	return name && strlen(name) == length && memcmp(name, text, length) == 0;
}

static struct rs_error *find_field(const char *text, size_t length, uint32_t *ret)
{
	RS_AUTO_BUF names = {};
	for (size_t i = 0; i < RS_COUNT_OF(known); i++) {
		if (spells(known[i].name, text, length)) {
			*ret = known[i].bit;
			return nullptr;
		}
		rs_buf_printf(&names, "%s%s", i ? "," : "", known[i].name);
	}
	return rs_error_with_remedy(
		rs_error_invalid("script does not support the field '%.*s'", (int)length, text),
		"the fields are %s", rs_buf_string(&names));
}

static struct rs_error *parse_list(const char *list, struct rs_field_choice *choice)
{
	struct rs_field_choice plain = { .is_listed = !*list };
	bool adjusts = false;
	for (const char *at = list; *at; at += strspn(at, ",")) {
		bool adds = *at == '+';
		bool removes = *at == '-';
		at += adds || removes;
		size_t length = strcspn(at, ",");
		uint32_t bit = 0;
		RS_TRY(find_field(at, length, &bit));
		at += length;
		adjusts |= adds || removes;
		plain.is_listed |= !adds && !removes;
		plain.listed |= bit;
		choice->added = removes ? choice->added & ~bit : choice->added | bit;
		choice->removed = removes ? choice->removed | bit : choice->removed & ~bit;
	}
	if (adjusts && plain.is_listed)
		return rs_error_invalid("'%s' mixes a list of fields with + and -", list);
	if (plain.is_listed)
		*choice = plain;
	return nullptr;
}

struct rs_error *rs_fields_parse(const char *const *lists, struct rs_field_choices *ret)
{
	*ret = (struct rs_field_choices){};
	for (; lists && *lists; lists++) {
		const char *colon = strchr(*lists, ':');
		bool applied = false;
		for (size_t type = 0; type < RS_COUNT_OF(ret->by_type); type++) {
			if (colon && !spells(type_names[type], *lists, (size_t)(colon - *lists)))
				continue;
			RS_TRY(parse_list(colon ? colon + 1 : *lists, &ret->by_type[type]));
			applied = true;
		}
		if (!applied)
			return rs_error_invalid(
				"'%s' starts with none of hw:, sw:, trace:, raw: and break:",
				*lists);
	}
	return nullptr;
}

static uint32_t default_fields(uint32_t type, bool has_chain)
{
	uint32_t fields =
		RS_FIELD_COMM | RS_FIELD_TID | RS_FIELD_CPU | RS_FIELD_TIME | RS_FIELD_EVENT;
	if (type == PERF_TYPE_TRACEPOINT)
		return fields | RS_FIELD_TRACE | (has_chain ? PLACE : 0);
	if (type == PERF_TYPE_RAW)
		fields |= RS_FIELD_ADDR | RS_FIELD_DATA_SRC | RS_FIELD_WEIGHT | RS_FIELD_INS_LAT |
			  RS_FIELD_RETIRE_LAT | RS_FIELD_PHYS_ADDR | RS_FIELD_DATA_PAGE_SIZE |
			  RS_FIELD_CODE_PAGE_SIZE;
	return fields | RS_FIELD_PERIOD | PLACE;
}

static uint32_t recorded_fields(uint64_t sample_type)
{
	uint32_t fields = 0;
	for (size_t i = 0; i < RS_COUNT_OF(known); i++)
		if (!known[i].needs || (known[i].needs & sample_type))
			fields |= known[i].bit;
	return fields;
}

struct rs_error *rs_fields_resolve(const struct rs_field_choices *choices,
				   const struct rs_file_header *header, bool wants_chains,
				   uint32_t *fields)
{
	uint32_t asked = 0;
	uint32_t recorded = 0;
	uint64_t leader_fields = 0;
	for (size_t i = 0; i < header->event_count; i++) {
		const struct perf_event_attr *attr = header->events[i].attr;
		// The members of a group that is read with each sample show their leader's fields.
		if (attr->sample_period)
			leader_fields =
				attr->sample_type & PERF_SAMPLE_READ ? attr->sample_type : 0;
		uint64_t sample_type = attr->sample_type | leader_fields;
		bool has_chain = wants_chains && (sample_type & CHAIN_SOURCES);
		const struct rs_field_choice *choice =
			&choices->by_type[RS_MIN(attr->type, PERF_TYPE_MAX)];
		uint32_t base =
			choice->is_listed ? choice->listed : default_fields(attr->type, has_chain);
		asked |= (choice->listed | choice->added) & ~choice->removed;
		recorded |= recorded_fields(sample_type);
		fields[i] =
			(base | choice->added) & ~choice->removed & recorded_fields(sample_type);
		if (attr->type != PERF_TYPE_TRACEPOINT)
			fields[i] &= ~(uint32_t)RS_FIELD_TRACE;
		if (fields[i] & RS_FIELD_DSOFF)
			fields[i] |= RS_FIELD_DSO;
		if (has_chain && (fields[i] & RS_FIELD_IP))
			fields[i] |= RS_FIELD_CHAIN;
	}
	for (size_t i = 0; i < RS_COUNT_OF(known); i++)
		if (known[i].bit & asked & ~recorded)
			return rs_error_not_found("the samples of %s do not have the field '%s'",
						  header->name, known[i].name);
	return nullptr;
}
