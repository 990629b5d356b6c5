// Which fields each event's samples show: perf's defaults, as -F changes them.
#pragma once

#include <ringside/reader.h>

enum rs_script_field {
	RS_FIELD_COMM = 1 << 0,
	RS_FIELD_PID = 1 << 1,
	RS_FIELD_TID = 1 << 2,
	RS_FIELD_CPU = 1 << 3,
	RS_FIELD_MISC = 1 << 4,
	RS_FIELD_TIME = 1 << 5,
	RS_FIELD_PERIOD = 1 << 6,
	RS_FIELD_EVENT = 1 << 7,
	RS_FIELD_TRACE = 1 << 8,
	RS_FIELD_ADDR = 1 << 9,
	RS_FIELD_DATA_SRC = 1 << 10,
	RS_FIELD_WEIGHT = 1 << 11,
	RS_FIELD_INS_LAT = 1 << 12,
	RS_FIELD_RETIRE_LAT = 1 << 13,
	RS_FIELD_CGROUP = 1 << 14,
	RS_FIELD_IP = 1 << 15,
	RS_FIELD_SYM = 1 << 16,
	RS_FIELD_SYMOFF = 1 << 17,
	RS_FIELD_DSO = 1 << 18,
	RS_FIELD_DSOFF = 1 << 19,
	RS_FIELD_SRCLINE = 1 << 20,
	RS_FIELD_IREGS = 1 << 21,
	RS_FIELD_UREGS = 1 << 22,
	RS_FIELD_BRSTACK = 1 << 23,
	RS_FIELD_BRSTACKSYM = 1 << 24,
	RS_FIELD_BRSTACKOFF = 1 << 25,
	RS_FIELD_PHYS_ADDR = 1 << 26,
	RS_FIELD_DATA_PAGE_SIZE = 1 << 27,
	RS_FIELD_CODE_PAGE_SIZE = 1 << 28,
	RS_FIELD_CHAIN = 1 << 29, // Not one of perf's: RS_FIELD_IP stands for the whole stack.
};

struct rs_field_choice {
	uint32_t listed; // In place of the defaults, if `is_listed`.
	uint32_t added, removed;
	bool is_listed;
};

struct rs_field_choices {
	struct rs_field_choice by_type[PERF_TYPE_MAX + 1]; // The last is for every other PMU.
};

// `lists` ends with NULL, or is NULL.
RS_MUST_USE struct rs_error *rs_fields_parse(const char *const *lists,
					     struct rs_field_choices *ret);
// Fills `fields` for each event. Fails if one that was asked for is in no event's samples.
RS_MUST_USE struct rs_error *rs_fields_resolve(const struct rs_field_choices *choices,
					       const struct rs_file_header *header,
					       bool wants_chains, uint32_t *fields);
