#include "binary/elf/bounds.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include "base/error.h"
#include "base/map.h"

enum { INDEX_HEADER_SIZE = 12, INDEX_ENTRY_SIZE = 8 };
// How an entry starts: its length in the long form, or its length, CIE, address and size.
enum { LONG_LENGTH_SIZE = 12, USUAL_HEAD_SIZE = 16 };
constexpr size_t PIECE_SIZE = 64 * RS_KIB;

static uint64_t read_pointer(struct rs_cursor *cursor, uint8_t encoding, bool is_64)
{
	switch (encoding & 0x0f) {
	case DW_EH_PE_absptr:
		return rs_cursor_word(cursor, is_64);
	case DW_EH_PE_udata4:
		return rs_cursor_u32(cursor);
	case DW_EH_PE_sdata4:
		return (uint64_t)(int32_t)rs_cursor_u32(cursor);
	case DW_EH_PE_udata8:
	case DW_EH_PE_sdata8:
		return rs_cursor_u64(cursor);
	default:
		rs_cursor_fail(cursor);
		return 0;
	}
}

// How the entries of this CIE encode their addresses.
static uint8_t address_encoding(const struct rs_elf *elf, const Dwarf_CIE *cie)
{
	struct rs_cursor data =
		rs_elf_cursor(elf, cie->augmentation_data, cie->augmentation_data_size);
	for (const char *letter = cie->augmentation; *letter; letter++) {
		uint8_t encoding = strchr("LPR", *letter) ? rs_cursor_u8(&data) : 0;
		if (*letter == 'P')
			read_pointer(&data, encoding, elf->is_64);
		if (*letter == 'R')
			return data.overrun ? DW_EH_PE_omit : encoding;
	}
	return DW_EH_PE_absptr;
}

static bool read_entry(const struct rs_bounds *bounds, Dwarf_Off *offset, Dwarf_CFI_Entry *ret)
{
	struct rs_cursor head = rs_section_span(bounds->table, *offset, LONG_LENGTH_SIZE);
	uint64_t size = rs_cursor_u32(&head);
	size = size == UINT32_MAX ? rs_cursor_u64(&head) : size;
	Elf_Data data = { .d_buf = bounds->table->bytes, .d_size = bounds->table->size };
	return !head.overrun && size < data.d_size &&
	       rs_section_span(bounds->table, *offset, LONG_LENGTH_SIZE + size).left &&
	       dwarf_next_cfi(bounds->ident, &data, bounds->is_eh, *offset, offset, ret) == 0;
}

static bool decode(const struct rs_bounds *bounds, const Dwarf_CFI_Entry *entry, uint64_t *start,
		   uint64_t *end)
{
	const struct rs_elf *elf = bounds->table->elf;
	const Dwarf_FDE *fde = &entry->fde;
	Dwarf_CFI_Entry common;
	if (dwarf_cfi_cie_p(entry) ||
	    !read_entry(bounds, &(Dwarf_Off){ fde->CIE_pointer }, &common) ||
	    !dwarf_cfi_cie_p(&common) || fde->end < fde->start)
		return false;
	uint8_t encoding = address_encoding(elf, &common.cie);
	struct rs_cursor body = rs_elf_cursor(elf, fde->start, (size_t)(fde->end - fde->start));
	*start = read_pointer(&body, encoding, elf->is_64);
	if ((encoding & 0x70) == DW_EH_PE_pcrel)
		*start += bounds->table->address + (uint64_t)(fde->start - bounds->table->bytes);
	*end = *start + read_pointer(&body, encoding, elf->is_64);
	return !body.overrun;
}

static struct rs_error *list_entries(struct rs_bounds *bounds)
{
	Dwarf_CFI_Entry entry;
	for (Dwarf_Off offset = 0; read_entry(bounds, &offset, &entry);) {
		uint64_t start;
		uint64_t end;
		if (decode(bounds, &entry, &start, &end) &&
		    rs_elf_is_code(bounds->table->elf, start))
			RS_TRY_ALLOC(rs_ranges_add(&bounds->entries, start, end, 0));
	}
	rs_ranges_finish(&bounds->entries);
	return nullptr;
}

// The number of the index's entries, or 0 unless it has the form that all linkers write.
static size_t index_length(const struct rs_bounds *bounds)
{
	static const uint8_t usual[] = { 1, DW_EH_PE_pcrel | DW_EH_PE_sdata4, DW_EH_PE_udata4,
					 DW_EH_PE_datarel | DW_EH_PE_sdata4 };
	struct rs_cursor in = bounds->index;
	const void *header = rs_cursor_take(&in, INDEX_HEADER_SIZE - 4);
	size_t length = rs_cursor_u32(&in);
	return header && !memcmp(header, usual, sizeof(usual)) &&
			       length <= in.left / INDEX_ENTRY_SIZE
		       ? length
		       : 0;
}

bool rs_bounds_has_index(const struct rs_bounds *bounds)
{
	return index_length(bounds);
}

// Each entry of the index is a function's address (0) and its table entry's (1).
static uint64_t index_field(const struct rs_bounds *bounds, size_t entry, size_t field)
{
	struct rs_cursor in = rs_elf_cursor(
		bounds->table->elf,
		bounds->index.at + INDEX_HEADER_SIZE + entry * INDEX_ENTRY_SIZE + field * 4, 4);
	return bounds->index_address + (uint64_t)(int32_t)rs_cursor_u32(&in);
}

static size_t index_entry_for(const struct rs_bounds *bounds, size_t length, uint64_t linked)
{
	size_t at = 0;
	for (size_t left = length; left > 1; left -= left / 2)
		at += index_field(bounds, at + left / 2, 0) <= linked ? left / 2 : 0;
	return at;
}

static bool search_index(const struct rs_bounds *bounds, size_t length, uint64_t linked,
			 struct rs_range *ret)
{
	size_t at = index_entry_for(bounds, length, linked);
	Dwarf_Off offset = index_field(bounds, at, 1) - bounds->table->address;
	Dwarf_CFI_Entry entry;
	return read_entry(bounds, &offset, &entry) &&
	       decode(bounds, &entry, &ret->start, &ret->end) && ret->start <= linked &&
	       linked < ret->end;
}

static void point_index_at(const struct rs_bounds *bounds, uint8_t *index, Dwarf_Off offset)
{
	size_t length = index_length(bounds);
	uint32_t field = (uint32_t)(bounds->table->address + offset - bounds->index_address);
	field = bounds->table->elf->swapped ? __builtin_bswap32(field) : field;
	Dwarf_CFI_Entry entry;
	uint64_t start, end;
	if (!read_entry(bounds, &offset, &entry) || !decode(bounds, &entry, &start, &end))
		return;
	size_t at = index_entry_for(bounds, length, start);
	if (index_field(bounds, at, 0) == start)
		memcpy(index + INDEX_HEADER_SIZE + at * INDEX_ENTRY_SIZE + 4, &field,
		       sizeof(field));
}

// For speed, this takes every entry to have the usual encoding, and decodes only what it finds.
struct rs_error *rs_bounds_mend_index(const struct rs_bounds *bounds, uint8_t *index)
{
	[[gnu::cleanup(rs_map_free)]] struct rs_map empty = {};
	RS_AUTO_FREE uint8_t *piece = malloc(PIECE_SIZE);
	RS_TRY_ALLOC(piece);
	uint64_t total = index_length(bounds) ? bounds->table->size : 0;
	for (uint64_t at = 0, from = 0, to = 0; at + USUAL_HEAD_SIZE <= total;) {
		if (at + USUAL_HEAD_SIZE > to) {
			from = at;
			to = RS_MIN(at + PIECE_SIZE, total);
			RS_TRY(rs_section_copy(bounds->table, from, to - from, piece));
		}
		struct rs_cursor head =
			rs_elf_cursor(bounds->table->elf, piece + (at - from), USUAL_HEAD_SIZE);
		uint64_t size = rs_cursor_u32(&head);
		if (!size)
			break;
		bool is_cie = !rs_cursor_u32(&head);
		uint32_t start = (uint32_t)at + rs_cursor_u32(&head);
		if (!is_cie && !rs_cursor_u32(&head))
			RS_TRY_ALLOC(rs_map_insert(&empty, start));
		else if (!is_cie && rs_map_find(&empty, start))
			point_index_at(bounds, index, at);
		at += sizeof(uint32_t) + size;
	}
	return nullptr;
}

static const struct rs_range *search_list(struct rs_bounds *bounds, uint64_t linked)
{
	if (rs_once_begin(&bounds->listed)) {
		if (!rs_image_report(bounds->table->elf->image, list_entries(bounds)))
			rs_vec_free(&bounds->entries);
		rs_once_end(&bounds->listed);
	}
	return rs_ranges_find(&bounds->entries, linked);
}

bool rs_bounds_at(struct rs_bounds *bounds, uint64_t linked, uint64_t *start, uint64_t *end)
{
	size_t length = index_length(bounds);
	struct rs_range indexed;
	const struct rs_range *found = length ? nullptr : search_list(bounds, linked);
	if (length && search_index(bounds, length, linked, &indexed))
		found = &indexed;
	if (found) {
		*start = found->start;
		*end = found->end;
	}
	return found;
}
