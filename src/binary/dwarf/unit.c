#include "binary/dwarf/unit.h"

#include "base/error.h"

enum { USUAL_SPAN = 512, LONGEST_RANGE_ENTRY = 32 };

static struct rs_error *find_abbreviations(struct rs_unit *unit)
{
	struct rs_debug_file *file = unit->file;
	struct rs_encoding encoding = unit->encoding;
	uint64_t key = unit->abbreviations_offset << 8 | encoding.version << 5 |
		       encoding.address_size << 1 | encoding.is_64;
	{
		RS_LOCKED(&file->mutex);
		if ((unit->abbreviations = rs_map_pointer(&file->abbreviations, key)))
			return nullptr;
	}
	RS_AUTO(rs_abbreviations) *table = nullptr;
	RS_TRY(rs_abbreviations_parse(file->sections[RS_DEBUG_ABBREV], unit->abbreviations_offset,
				      encoding, &table));
	RS_LOCKED(&file->mutex);
	struct rs_map_entry *entry = rs_map_insert(&file->abbreviations, key);
	RS_TRY_ALLOC(entry);
	if (!entry->pointer)
		entry->pointer = RS_MOVE(table);
	unit->abbreviations = entry->pointer;
	return nullptr;
}

static uint64_t root_number(const struct rs_unit *unit, enum rs_attribute which)
{
	return rs_entry_value(&unit->root, which).number;
}

bool rs_unit_open(struct rs_unit *unit)
{
	if (rs_once_begin(&unit->opened)) {
		if (!rs_image_report(unit->file->elf->image, find_abbreviations(unit)) ||
		    !rs_unit_entry(unit, unit->first_entry, &unit->root))
			unit->abbreviations = nullptr;
		unit->split_id |= root_number(unit, RS_AT_SPLIT_ID);
		if (!unit->file->is_split)
			unit->strings_base = root_number(unit, RS_AT_STRINGS_BASE);
		else if (unit->encoding.version >= 5) // Past the table's header.
			unit->strings_base += unit->encoding.is_64 ? 16 : 8;
		rs_once_end(&unit->opened);
	}
	return unit->abbreviations;
}

bool rs_unit_entry(const struct rs_unit *unit, uint64_t offset, struct rs_entry *ret)
{
	if (offset < unit->first_entry || offset >= unit->end)
		return false;
	for (uint64_t size = RS_MIN(USUAL_SPAN, unit->end - offset);; size = unit->end - offset) {
		struct rs_cursor in =
			rs_section_span(unit->file->sections[RS_DEBUG_INFO], offset, size);
		const struct rs_abbreviation *abbreviation =
			rs_abbreviation_read(unit->abbreviations, &in);
		if (!abbreviation)
			return false;
		rs_entry_read(abbreviation, unit->encoding, &in, ret);
		if (!in.overrun || size == unit->end - offset)
			return !in.overrun;
	}
}

// One number from a table of them; UINT64_MAX if it is not there.
static uint64_t look_up(struct rs_section *section, uint64_t base, uint64_t index, bool is_64)
{
	size_t size = is_64 ? 8 : 4;
	struct rs_cursor in = rs_section_span(section, base + index * size, size);
	uint64_t number = rs_cursor_word(&in, is_64);
	return in.overrun ? UINT64_MAX : number;
}

const char *rs_unit_text(const struct rs_unit *unit, struct rs_value value)
{
	const struct rs_debug_file *file = unit->file;
	switch (value.form) {
	case DW_FORM_string:
		return value.text;
	case DW_FORM_strp:
		return rs_section_text(file->sections[RS_DEBUG_STR], value.number);
	case DW_FORM_line_strp:
		return rs_section_text(file->sections[RS_DEBUG_LINE_STR], value.number);
	case DW_FORM_GNU_strp_alt:
		return file->shared
			       ? rs_section_text(file->shared->sections[RS_DEBUG_STR], value.number)
			       : nullptr;
	case DW_FORM_strx:
	case DW_FORM_strx1 ... DW_FORM_strx4:
	case DW_FORM_GNU_str_index:
		return rs_section_text(file->sections[RS_DEBUG_STR],
				       look_up(file->sections[RS_DEBUG_STR_OFFSETS],
					       unit->strings_base, value.number,
					       unit->encoding.is_64));
	default:
		return nullptr;
	}
}

struct rs_unit *rs_unit_follow(struct rs_unit *unit, struct rs_value reference, uint64_t *offset)
{
	*offset = reference.number;
	if (reference.form >= DW_FORM_ref1 && reference.form <= DW_FORM_ref_udata) {
		*offset += unit->offset;
		return unit;
	}
	if (reference.form != DW_FORM_ref_addr && reference.form != DW_FORM_GNU_ref_alt)
		return nullptr;
	unit = rs_debug_file_unit(
		reference.form == DW_FORM_ref_addr ? unit->file : unit->file->shared, *offset);
	return unit && rs_unit_open(unit) ? unit : nullptr;
}

// A split unit's addresses are in the program, where its skeleton says.
static const struct rs_unit *home_of(const struct rs_unit *unit)
{
	const struct rs_unit *skeleton = unit->skeleton;
	return skeleton ? skeleton : unit;
}

static uint64_t indexed_address(const struct rs_unit *unit, uint64_t index)
{
	const struct rs_unit *home = home_of(unit);
	return look_up(home->file->sections[RS_DEBUG_ADDR], root_number(home, RS_AT_ADDRESSES_BASE),
		       index, home->encoding.address_size == 8);
}

static bool is_indexed_address(struct rs_value value)
{
	return value.form == DW_FORM_addrx || value.form == DW_FORM_GNU_addr_index ||
	       (value.form >= DW_FORM_addrx1 && value.form <= DW_FORM_addrx4);
}

static uint64_t address_of(const struct rs_unit *unit, struct rs_value value)
{
	return is_indexed_address(value) ? indexed_address(unit, value.number) : value.number;
}

struct collector {
	const struct rs_unit *unit;
	const struct rs_elf *program;
	size_t value;
	rs_ranges *into;
	uint64_t base;
	bool dropped; // The linker dropped the code at `base`.
	bool failed;
};

static void collect(struct collector *to, uint64_t start, uint64_t end)
{
	if (start < end && rs_elf_is_code(to->program, start))
		to->failed |= !rs_ranges_add(to->into, start, end, to->value);
}

static void set_base(struct collector *to, uint64_t base)
{
	to->base = base;
	to->dropped = base >= UINT64_MAX - 1;
}

static void collect_from_base(struct collector *to, uint64_t start, uint64_t end)
{
	if (!to->dropped)
		collect(to, to->base + start, to->base + end);
}

// Each of these two takes one entry of a list, and returns whether more follow.
static bool take_pair(struct collector *to, struct rs_cursor *in)
{
	bool wide = to->unit->encoding.address_size == 8;
	uint64_t start = rs_cursor_word(in, wide);
	uint64_t end = rs_cursor_word(in, wide);
	if (start == (wide ? UINT64_MAX : UINT32_MAX))
		set_base(to, end);
	else
		collect_from_base(to, start, end);
	return start || end;
}

static bool take_tagged(struct collector *to, struct rs_cursor *in)
{
	bool wide = to->unit->encoding.address_size == 8;
	uint8_t kind = rs_cursor_u8(in);
	if (kind == DW_RLE_end_of_list || kind > DW_RLE_start_length)
		return false;
	uint64_t start =
		kind >= DW_RLE_base_address ? rs_cursor_word(in, wide) : rs_cursor_varint(in);
	if (kind < DW_RLE_offset_pair)
		start = indexed_address(to->unit, start);
	if (kind == DW_RLE_base_address || kind == DW_RLE_base_addressx)
		set_base(to, start);
	else if (kind == DW_RLE_offset_pair)
		collect_from_base(to, start, rs_cursor_varint(in));
	else if (kind == DW_RLE_start_end)
		collect(to, start, rs_cursor_word(in, wide));
	else if (kind == DW_RLE_startx_endx)
		collect(to, start, indexed_address(to->unit, rs_cursor_varint(in)));
	else
		collect(to, start, start + rs_cursor_varint(in));
	return true;
}

// Returns the list's offset.
static uint64_t find_list(const struct rs_unit *unit, struct rs_value list,
			  struct rs_section **section)
{
	const struct rs_unit *home = home_of(unit);
	if (unit->encoding.version < 5) {
		*section = home->file->sections[RS_DEBUG_RANGES];
		return list.number + (home == unit ? 0 : root_number(home, RS_AT_RANGES_BASE));
	}
	*section = unit->file->sections[RS_DEBUG_RNGLISTS];
	if (list.form != DW_FORM_rnglistx)
		return unit->ranges_start + list.number;
	uint64_t base = home == unit ? root_number(unit, RS_AT_RANGES_BASE)
				     : unit->ranges_start + (unit->encoding.is_64 ? 20 : 12);
	uint64_t distance = look_up(*section, base, list.number, unit->encoding.is_64);
	return distance == UINT64_MAX ? distance : base + distance;
}

static void collect_list(struct collector *to, struct rs_value list)
{
	const struct rs_unit *home = home_of(to->unit);
	set_base(to, address_of(home, rs_entry_value(&home->root, RS_AT_LOW_PC)));
	struct rs_section *section;
	uint64_t offset = find_list(to->unit, list, &section);
	for (bool more = true; more;) {
		struct rs_cursor in = rs_section_span(section, offset, USUAL_SPAN);
		size_t size = in.left;
		do
			more = (to->unit->encoding.version < 5 ? take_pair : take_tagged)(to,
											  &in) &&
			       !in.overrun;
		while (more && in.left >= LONGEST_RANGE_ENTRY);
		offset += size - in.left;
	}
}

bool rs_unit_add_ranges(const struct rs_unit *unit, const struct rs_entry *entry,
			const struct rs_elf *program, size_t value, rs_ranges *into)
{
	struct collector to = { unit, program, value, into };
	struct rs_value list = rs_entry_value(entry, RS_AT_RANGES);
	struct rs_value high = rs_entry_value(entry, RS_AT_HIGH_PC);
	if (list.form) {
		collect_list(&to, list);
	} else if (high.form) {
		uint64_t start = address_of(unit, rs_entry_value(entry, RS_AT_LOW_PC));
		bool is_address = high.form == DW_FORM_addr || is_indexed_address(high);
		collect(&to, start, is_address ? address_of(unit, high) : start + high.number);
	}
	return !to.failed;
}
