// Debugging information entries. libdw cannot decode on several threads and builds far more than
// naming an address needs, so this reads the dozen attributes that matter and steps over the rest.
#pragma once

#include <dwarf.h>

#include "base/arena.h"
#include "binary/elf/file.h"

// What decides the sizes of values.
struct rs_encoding {
	uint16_t version;
	uint8_t address_size;
	bool is_64;
};

struct rs_value {
	uint16_t form; // 0: absent.
	union {
		uint64_t number;
		const char *text; // For DW_FORM_string.
	};
};

enum rs_attribute {
	RS_AT_IGNORED,
	RS_AT_NAME,
	RS_AT_LINKAGE_NAME,
	RS_AT_ORIGIN, // The abstract instance or the declaration.
	RS_AT_LOW_PC,
	RS_AT_HIGH_PC,
	RS_AT_RANGES,
	RS_AT_CALL_FILE,
	RS_AT_CALL_LINE,
	RS_AT_CALL_COLUMN,
	// Only a unit's first entry has these.
	RS_AT_LINES,
	RS_AT_FOLDER,
	RS_AT_SPLIT_NAME,
	RS_AT_SPLIT_ID,
	RS_AT_ADDRESSES_BASE,
	RS_AT_STRINGS_BASE,
	RS_AT_RANGES_BASE,
	RS_AT_COUNT
};

struct rs_entry {
	uint32_t present; // A bit for each attribute.
	struct rs_value values[RS_AT_COUNT];
};

struct rs_abbreviation {
	const struct rs_step *steps;
	uint32_t step_count;
	int32_t size; // Of an entry's values; -1 if it varies.
	uint16_t tag; // 0: this code is not in use.
	bool has_children, has_code;
};

struct rs_abbreviations {
	RS_VEC(struct rs_abbreviation) by_code;
	struct rs_arena steps;
};

RS_MUST_USE struct rs_error *rs_abbreviations_parse(struct rs_section *section, uint64_t offset,
						    struct rs_encoding encoding,
						    struct rs_abbreviations **ret);
void rs_abbreviations_free(struct rs_abbreviations *table);
RS_DEFINE_AUTO(rs_abbreviations, rs_abbreviations_free)

// NULL at the end of a list of children, and on failure.
static inline const struct rs_abbreviation *rs_abbreviation_read(
	const struct rs_abbreviations *table, struct rs_cursor *in)
{
	uint64_t code = rs_cursor_varint(in);
	if (RS_LIKELY(code < table->by_code.count && table->by_code.items[code].tag))
		return &table->by_code.items[code];
	if (code)
		rs_cursor_fail(in);
	return nullptr;
}

// Reads the values that follow the abbreviation's code.
void rs_entry_read(const struct rs_abbreviation *abbreviation, struct rs_encoding encoding,
		   struct rs_cursor *in, struct rs_entry *ret);
struct rs_value rs_value_read(struct rs_encoding encoding, uint64_t form, struct rs_cursor *in);

static inline struct rs_value rs_entry_value(const struct rs_entry *entry, enum rs_attribute which)
{
	return entry->present >> which & 1 ? entry->values[which] : (struct rs_value){};
}

static inline int64_t rs_cursor_signed_varint(struct rs_cursor *in)
{
	size_t before = in->left;
	uint64_t value = rs_cursor_varint(in);
	size_t bits = 7 * (before - in->left);
	return bits && bits < 64 ? (int64_t)(value << (64 - bits)) >> (64 - bits) : (int64_t)value;
}

// The length that starts a unit or a table, whose form also tells the size of its offsets.
static inline uint64_t rs_cursor_dwarf_length(struct rs_cursor *in, bool *is_64)
{
	uint32_t length = rs_cursor_u32(in);
	*is_64 = length == UINT32_MAX;
	return *is_64 ? rs_cursor_u64(in) : length;
}
