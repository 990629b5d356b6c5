#include "binary/dwarf/entry.h"

#include "base/error.h"

enum { MOST_CODES = 1 << 20, FIRST_SPAN = 4096 };

// One value that is wanted or whose size varies, after `skip` bytes of others. Form 0 has no value.
struct rs_step {
	uint32_t skip;
	uint16_t form;
	uint8_t attribute;
	int64_t constant;
};

typedef RS_VEC(struct rs_step) steps;

// -1 if it varies, or the form is unknown.
static int size_of(struct rs_encoding encoding, uint64_t form)
{
	static const uint8_t sizes[] = {
		[DW_FORM_data1] = 1,    [DW_FORM_ref1] = 1,     [DW_FORM_flag] = 1,
		[DW_FORM_strx1] = 1,    [DW_FORM_addrx1] = 1,   [DW_FORM_data2] = 2,
		[DW_FORM_ref2] = 2,     [DW_FORM_strx2] = 2,    [DW_FORM_addrx2] = 2,
		[DW_FORM_strx3] = 3,    [DW_FORM_addrx3] = 3,   [DW_FORM_data4] = 4,
		[DW_FORM_ref4] = 4,     [DW_FORM_ref_sup4] = 4, [DW_FORM_strx4] = 4,
		[DW_FORM_addrx4] = 4,   [DW_FORM_data8] = 8,    [DW_FORM_ref8] = 8,
		[DW_FORM_ref_sig8] = 8, [DW_FORM_ref_sup8] = 8, [DW_FORM_data16] = 16,
	};
	int offset_size = encoding.is_64 ? 8 : 4;
	switch (form) {
	case DW_FORM_flag_present:
	case DW_FORM_implicit_const:
		return 0;
	case DW_FORM_addr:
		return encoding.address_size;
	case DW_FORM_ref_addr:
		return encoding.version == 2 ? encoding.address_size : offset_size;
	case DW_FORM_strp:
	case DW_FORM_line_strp:
	case DW_FORM_sec_offset:
	case DW_FORM_strp_sup:
	case DW_FORM_GNU_ref_alt:
	case DW_FORM_GNU_strp_alt:
		return offset_size;
	default:
		return form < sizeof(sizes) && sizes[form] ? sizes[form] : -1;
	}
}

static uint64_t read_fixed(struct rs_cursor *in, int size)
{
	switch (size) {
	case 1:
		return rs_cursor_u8(in);
	case 2:
		return rs_cursor_u16(in);
	case 3: {
		uint64_t first = rs_cursor_u8(in);
		uint64_t rest = rs_cursor_u16(in);
		return in->swapped != (BYTE_ORDER == BIG_ENDIAN) ? first << 16 | rest
								 : rest << 8 | first;
	}
	case 4:
		return rs_cursor_u32(in);
	case 8:
		return rs_cursor_u64(in);
	default:
		rs_cursor_take(in, (size_t)size);
		return 0;
	}
}

struct rs_value rs_value_read(struct rs_encoding encoding, uint64_t form, struct rs_cursor *in)
{
	if (form == DW_FORM_indirect)
		form = rs_cursor_varint(in);
	struct rs_value value = { .form = (uint16_t)form };
	int size = size_of(encoding, form);
	if (size >= 0) {
		value.number = read_fixed(in, size);
		return value;
	}
	switch (form) {
	case DW_FORM_string:
		value.text = rs_cursor_text(in);
		break;
	case DW_FORM_sdata:
		value.number = (uint64_t)rs_cursor_signed_varint(in);
		break;
	case DW_FORM_udata:
	case DW_FORM_ref_udata:
	case DW_FORM_strx:
	case DW_FORM_addrx:
	case DW_FORM_loclistx:
	case DW_FORM_rnglistx:
	case DW_FORM_GNU_addr_index:
	case DW_FORM_GNU_str_index:
		value.number = rs_cursor_varint(in);
		break;
	case DW_FORM_block:
	case DW_FORM_exprloc:
		rs_cursor_take(in, rs_cursor_varint(in));
		break;
	case DW_FORM_block1:
		rs_cursor_take(in, rs_cursor_u8(in));
		break;
	case DW_FORM_block2:
		rs_cursor_take(in, rs_cursor_u16(in));
		break;
	case DW_FORM_block4:
		rs_cursor_take(in, rs_cursor_u32(in));
		break;
	default:
		rs_cursor_fail(in);
	}
	return value;
}

void rs_entry_read(const struct rs_abbreviation *abbreviation, struct rs_encoding encoding,
		   struct rs_cursor *in, struct rs_entry *ret)
{
	ret->present = 0;
	for (uint32_t i = 0; i < abbreviation->step_count; i++) {
		const struct rs_step *step = &abbreviation->steps[i];
		rs_cursor_take(in, step->skip);
		if (!step->form)
			break;
		ret->present |= 1u << step->attribute;
		ret->values[step->attribute] =
			step->form == DW_FORM_implicit_const
				? (struct rs_value){ DW_FORM_sdata, { (uint64_t)step->constant } }
				: rs_value_read(encoding, step->form, in);
	}
}

static enum rs_attribute attribute_of(uint64_t tag, uint64_t name)
{
	if (tag != DW_TAG_subprogram && tag != DW_TAG_inlined_subroutine &&
	    tag != DW_TAG_compile_unit && tag != DW_TAG_partial_unit && tag != DW_TAG_skeleton_unit)
		return RS_AT_IGNORED;
	static const uint8_t standard[] = {
		[DW_AT_name] = RS_AT_NAME,
		[DW_AT_linkage_name] = RS_AT_LINKAGE_NAME,
		[DW_AT_abstract_origin] = RS_AT_ORIGIN,
		[DW_AT_specification] = RS_AT_ORIGIN,
		[DW_AT_low_pc] = RS_AT_LOW_PC,
		[DW_AT_high_pc] = RS_AT_HIGH_PC,
		[DW_AT_ranges] = RS_AT_RANGES,
		[DW_AT_call_file] = RS_AT_CALL_FILE,
		[DW_AT_call_line] = RS_AT_CALL_LINE,
		[DW_AT_call_column] = RS_AT_CALL_COLUMN,
		[DW_AT_stmt_list] = RS_AT_LINES,
		[DW_AT_comp_dir] = RS_AT_FOLDER,
		[DW_AT_dwo_name] = RS_AT_SPLIT_NAME,
		[DW_AT_addr_base] = RS_AT_ADDRESSES_BASE,
		[DW_AT_str_offsets_base] = RS_AT_STRINGS_BASE,
		[DW_AT_rnglists_base] = RS_AT_RANGES_BASE,
	};
	switch (name) {
	case DW_AT_MIPS_linkage_name:
		return RS_AT_LINKAGE_NAME;
	case DW_AT_GNU_dwo_name:
		return RS_AT_SPLIT_NAME;
	case DW_AT_GNU_dwo_id:
		return RS_AT_SPLIT_ID;
	case DW_AT_GNU_addr_base:
		return RS_AT_ADDRESSES_BASE;
	case DW_AT_GNU_ranges_base:
		return RS_AT_RANGES_BASE;
	default:
		return name < sizeof(standard) ? standard[name] : RS_AT_IGNORED;
	}
}

static bool parse_steps(struct rs_cursor *in, struct rs_encoding encoding,
			struct rs_abbreviation *abbreviation, steps *list)
{
	list->count = 0;
	for (struct rs_step step = {};;) {
		uint64_t name = rs_cursor_varint(in);
		step.form = (uint16_t)rs_cursor_varint(in);
		if (!step.form)
			return !step.skip || rs_vec_push(list, step);
		step.constant =
			step.form == DW_FORM_implicit_const ? rs_cursor_signed_varint(in) : 0;
		step.attribute = attribute_of(abbreviation->tag, name);
		abbreviation->has_code |=
			step.attribute == RS_AT_LOW_PC || step.attribute == RS_AT_RANGES;
		int size = size_of(encoding, step.form);
		bool fixed = size >= 0 && abbreviation->size >= 0 && abbreviation->size < INT16_MAX;
		abbreviation->size = fixed ? abbreviation->size + size : -1;
		if (size >= 0 && step.attribute == RS_AT_IGNORED) {
			step.skip += (uint32_t)size;
			continue;
		}
		if (!rs_vec_push(list, step))
			return false;
		step.skip = 0;
	}
}

static struct rs_error *parse_table(struct rs_cursor *in, struct rs_encoding encoding,
				    struct rs_abbreviations *table)
{
	RS_AUTO_VEC steps list = {};
	for (uint64_t code; (code = rs_cursor_varint(in)) && code < MOST_CODES;) {
		struct rs_abbreviation abbreviation = { .tag = (uint16_t)rs_cursor_varint(in) };
		abbreviation.has_children = rs_cursor_u8(in);
		RS_TRY_ALLOC(parse_steps(in, encoding, &abbreviation, &list));
		abbreviation.step_count = (uint32_t)list.count;
		RS_TRY_ALLOC(abbreviation.steps = rs_arena_copy(&table->steps, list.items,
								list.count * sizeof(*list.items)));
		while (table->by_code.count <= code)
			RS_TRY_ALLOC(rs_vec_push(&table->by_code, (struct rs_abbreviation){}));
		table->by_code.items[code] = abbreviation;
	}
	return nullptr;
}

struct rs_error *rs_abbreviations_parse(struct rs_section *section, uint64_t offset,
					struct rs_encoding encoding, struct rs_abbreviations **ret)
{
	// A table does not say how long it is.
	for (uint64_t size = FIRST_SPAN;; size *= 8) {
		RS_AUTO(rs_abbreviations) *table = calloc(1, sizeof(*table));
		RS_TRY_ALLOC(table);
		struct rs_cursor in = rs_section_span(section, offset, size);
		bool is_all = in.left < size;
		RS_TRY(parse_table(&in, encoding, table));
		if (!in.overrun || is_all) {
			*ret = RS_MOVE(table);
			return nullptr;
		}
	}
}

void rs_abbreviations_free(struct rs_abbreviations *table)
{
	if (!table)
		return;
	rs_vec_free(&table->by_code);
	rs_arena_free(&table->steps);
	free(table);
}
