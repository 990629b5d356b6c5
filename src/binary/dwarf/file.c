// Finds a file's debug sections and lists its units.
#include <stdio.h>

#include "base/error.h"
#include "binary/dwarf/unit.h"

enum { LONGEST_UNIT_HEADER = 40 };
constexpr uint64_t WORTH_THREADS = 128 * RS_KIB;

static struct rs_error *decompress_section(void *context, size_t index)
{
	rs_section_size(((struct rs_debug_file *)context)->sections[index]);
	return nullptr;
}

static struct rs_error *find_sections(struct rs_debug_file *file)
{
	static const char *const names[RS_DEBUG_COUNT] = {
		"info",   "line",        "str",  "abbrev",   "rnglists",
		"ranges", "str_offsets", "addr", "line_str", "aranges",
	};
	uint64_t compressed = 0;
	for (size_t i = 0; i < RS_DEBUG_COUNT; i++) {
		char name[32];
		snprintf(name, sizeof(name), ".debug_%s%s", names[i], file->is_split ? ".dwo" : "");
		struct rs_section *section = file->sections[i] = rs_elf_section(file->elf, name);
		compressed +=
			section && rs_section_is_compressed(section) ? section->stored_size : 0;
	}
	return compressed < WORTH_THREADS
		       ? nullptr
		       : rs_parallel_for(RS_DEBUG_COUNT, 0, decompress_section, file);
}

static bool parse_unit_header(struct rs_cursor in, uint64_t left, struct rs_unit *unit)
{
	const uint8_t *start = in.at;
	struct rs_encoding *encoding = &unit->encoding;
	uint64_t length = rs_cursor_dwarf_length(&in, &encoding->is_64);
	if (in.overrun || length > left - (uint64_t)(in.at - start))
		return false;
	unit->end = unit->offset + (uint64_t)(in.at - start) + length;
	encoding->version = rs_cursor_u16(&in);
	unit->type = encoding->version >= 5 ? rs_cursor_u8(&in) : DW_UT_compile;
	if (encoding->version >= 5)
		encoding->address_size = rs_cursor_u8(&in);
	unit->abbreviations_offset = rs_cursor_word(&in, encoding->is_64);
	if (encoding->version < 5)
		encoding->address_size = rs_cursor_u8(&in);
	if (unit->type == DW_UT_skeleton || unit->type == DW_UT_split_compile)
		unit->split_id = rs_cursor_u64(&in);
	unit->first_entry = unit->offset + (uint64_t)(in.at - start);
	return !in.overrun && unit->first_entry <= unit->end && encoding->version >= 2 &&
	       encoding->version <= 5 &&
	       (encoding->address_size == 4 || encoding->address_size == 8);
}

static struct rs_error *list_units(struct rs_debug_file *file)
{
	struct rs_section *info = file->sections[RS_DEBUG_INFO];
	for (uint64_t offset = 0, size = rs_section_size(info); offset < size;) {
		struct rs_unit unit = { .file = file, .offset = offset };
		if (!parse_unit_header(rs_section_span(info, offset, LONGEST_UNIT_HEADER),
				       size - offset, &unit)) {
			rs_image_report(file->elf->image,
					rs_error_corrupt("%s has damaged debug information",
							 file->elf->image->path));
			break;
		}
		if (unit.type != DW_UT_type && unit.type != DW_UT_split_type)
			RS_TRY_ALLOC(rs_vec_push(&file->units, unit));
		offset = unit.end;
	}
	return nullptr;
}

// Each row of a package's index says where one unit's share of each section starts.
static struct rs_error *apply_row(struct rs_debug_file *file, struct rs_cursor kinds,
				  struct rs_cursor row, uint64_t id)
{
	uint32_t starts[DW_SECT_RNGLISTS + 1] = {};
	while (kinds.left) {
		uint32_t kind = rs_cursor_u32(&kinds);
		starts[kind < RS_COUNT_OF(starts) ? kind : 0] = rs_cursor_u32(&row);
	}
	struct rs_unit *unit = rs_debug_file_unit(file, starts[DW_SECT_INFO]);
	if (!unit || row.overrun)
		return nullptr;
	unit->abbreviations_offset += starts[DW_SECT_ABBREV];
	unit->strings_base = starts[DW_SECT_STR_OFFSETS];
	unit->ranges_start = starts[DW_SECT_RNGLISTS];
	struct rs_map_entry *entry = rs_map_insert(&file->units_by_id, id);
	RS_TRY_ALLOC(entry);
	entry->pointer = unit;
	return nullptr;
}

static struct rs_error *read_package_index(struct rs_debug_file *file)
{
	struct rs_cursor in = rs_section_all(rs_elf_section(file->elf, ".debug_cu_index"));
	rs_cursor_u32(&in); // Version.
	uint64_t row_size = (uint64_t)rs_cursor_u32(&in) * 4;
	rs_cursor_u32(&in); // Rows.
	uint64_t slots = rs_cursor_u32(&in);
	struct rs_cursor ids = rs_cursor_split(&in, slots * 8);
	struct rs_cursor row_numbers = rs_cursor_split(&in, slots * 4);
	struct rs_cursor kinds = rs_cursor_split(&in, row_size);
	while (ids.left && !in.overrun && row_size < 256) {
		uint64_t id = rs_cursor_u64(&ids);
		uint32_t number = rs_cursor_u32(&row_numbers);
		struct rs_cursor row = in;
		if (number && rs_cursor_take_array(&row, number - 1, row_size))
			RS_TRY(apply_row(file, kinds, row, id));
	}
	return nullptr;
}

struct rs_error *rs_debug_file_open(struct rs_elf *elf, bool is_split, struct rs_debug_file **ret)
{
	RS_AUTO(rs_debug_file) *file = malloc(sizeof(*file));
	RS_TRY_ALLOC(file);
	*file = (struct rs_debug_file){ .elf = elf, .is_split = is_split };
	RS_TRY(find_sections(file));
	RS_TRY(list_units(file));
	RS_TRY(read_package_index(file));
	*ret = RS_MOVE(file);
	return nullptr;
}

void rs_debug_file_close(struct rs_debug_file *file)
{
	if (!file)
		return;
	RS_MAP_EACH (entry, &file->abbreviations)
		rs_abbreviations_free(entry->pointer);
	rs_map_free(&file->abbreviations);
	rs_map_free(&file->units_by_id);
	rs_vec_free(&file->units);
	free(file);
}

static int compare_with_unit(const void *key, const void *item)
{
	uint64_t offset = *(const uint64_t *)key;
	const struct rs_unit *unit = item;
	return offset < unit->offset ? -1 : offset >= unit->end;
}

struct rs_unit *rs_debug_file_unit(const struct rs_debug_file *file, uint64_t offset)
{
	if (!file || !file->units.count)
		return nullptr;
	return bsearch(&offset, file->units.items, file->units.count, sizeof(struct rs_unit),
		       compare_with_unit);
}

static bool claim(struct rs_unit *unit, struct rs_unit *skeleton)
{
	struct rs_unit *none = nullptr;
	return unit && rs_unit_open(unit) && unit->split_id == skeleton->split_id &&
	       atomic_compare_exchange_strong(&unit->skeleton, &none, skeleton);
}

struct rs_unit *rs_debug_file_claim(struct rs_debug_file *file, struct rs_unit *skeleton)
{
	if (file->units_by_id.count) {
		struct rs_unit *unit = rs_map_pointer(&file->units_by_id, skeleton->split_id);
		return claim(unit, skeleton) ? unit : nullptr;
	}
	RS_VEC_EACH (unit, &file->units)
		if (claim(unit, skeleton))
			return unit;
	return nullptr;
}
