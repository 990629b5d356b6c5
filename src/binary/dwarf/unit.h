// A file of DWARF, its units, and the meaning of values within a unit.
#pragma once

#include "base/map.h"
#include "binary/dwarf/entry.h"
#include "binary/ranges.h"

enum rs_debug_section {
	// The largest come first, to be decompressed first.
	RS_DEBUG_INFO,
	RS_DEBUG_LINE,
	RS_DEBUG_STR,
	RS_DEBUG_ABBREV,
	RS_DEBUG_RNGLISTS,
	RS_DEBUG_RANGES,
	RS_DEBUG_STR_OFFSETS,
	RS_DEBUG_ADDR,
	RS_DEBUG_LINE_STR,
	RS_DEBUG_ARANGES,
	RS_DEBUG_COUNT
};

struct rs_unit {
	struct rs_debug_file *file;
	uint64_t offset, first_entry, end, abbreviations_offset;
	struct rs_encoding encoding;
	uint8_t type;
	uint64_t split_id;
	uint64_t strings_base, ranges_start; // A package adds where the unit's share starts.

	struct rs_once opened;
	const struct rs_abbreviations *abbreviations; // NULL if it is unusable.
	struct rs_entry root;
	_Atomic(struct rs_unit *) skeleton; // Of a split unit.
};

struct rs_debug_file {
	struct rs_elf *elf;
	bool is_split;
	struct rs_section *sections[RS_DEBUG_COUNT];
	struct rs_debug_file *shared; // Borrowed: what dwz moved out.
	RS_VEC(struct rs_unit) units;
	struct rs_map units_by_id; // In a package.

	pthread_mutex_t mutex;
	struct rs_map abbreviations; // Units often share them.
};

// Borrows `elf`. Reads only the units' headers, but decompresses what it will need.
RS_MUST_USE struct rs_error *rs_debug_file_open(struct rs_elf *elf, bool is_split,
						struct rs_debug_file **ret);
void rs_debug_file_close(struct rs_debug_file *file);
RS_DEFINE_AUTO(rs_debug_file, rs_debug_file_close)
// The unit that holds this offset of .debug_info, or NULL. `file` may be NULL.
struct rs_unit *rs_debug_file_unit(const struct rs_debug_file *file, uint64_t offset);
// The unit of a split file that belongs to `skeleton`, open; or NULL.
struct rs_unit *rs_debug_file_claim(struct rs_debug_file *file, struct rs_unit *skeleton);

// Reads the first entry. The calls below need it done, and it returns whether they may be made.
bool rs_unit_open(struct rs_unit *unit);
// At an offset in .debug_info.
bool rs_unit_entry(const struct rs_unit *unit, uint64_t offset, struct rs_entry *ret);
// NULL unless the value is text.
const char *rs_unit_text(const struct rs_unit *unit, struct rs_value value);
// The open unit that a reference leads to, and the offset in its file; or NULL.
struct rs_unit *rs_unit_follow(struct rs_unit *unit, struct rs_value reference, uint64_t *offset);
// Adds the ranges of an entry that lie in the code of `program`. False without memory.
RS_MUST_USE bool rs_unit_add_ranges(const struct rs_unit *unit, const struct rs_entry *entry,
				    const struct rs_elf *program, size_t value, rs_ranges *into);
