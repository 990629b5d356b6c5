#include "binary/elf/file.h"

#include "base/error.h"

enum { MOST_SECTIONS = 1 << 20, MOST_NOTE_BYTES = 1 << 16 };

struct table {
	uint64_t offset, count;
	uint16_t entry_size;
};

static struct rs_error *load_table(const struct rs_elf *elf, struct table table, uint8_t **ret)
{
	if (table.count > MOST_SECTIONS || (table.count && table.entry_size < sizeof(Elf32_Phdr)))
		return rs_error_corrupt("%s has a damaged ELF header", elf->image->path);
	return rs_image_load(elf->image, table.offset, table.count * table.entry_size, ret);
}

static struct rs_error *read_segments(struct rs_elf *elf, struct table table)
{
	RS_AUTO_FREE uint8_t *bytes = nullptr;
	RS_TRY(load_table(elf, table, &bytes));
	for (size_t i = 0; i < table.count; i++) {
		struct rs_cursor entry =
			rs_elf_cursor(elf, bytes + i * table.entry_size, table.entry_size);
		struct rs_segment segment = { .type = rs_cursor_u32(&entry) };
		if (elf->is_64)
			segment.flags = rs_cursor_u32(&entry);
		segment.offset = rs_cursor_word(&entry, elf->is_64);
		segment.address = rs_cursor_word(&entry, elf->is_64);
		rs_cursor_word(&entry, elf->is_64); // Physical address.
		segment.file_size = rs_cursor_word(&entry, elf->is_64);
		segment.memory_size = rs_cursor_word(&entry, elf->is_64);
		if (!elf->is_64)
			segment.flags = rs_cursor_u32(&entry);
		RS_TRY_ALLOC(rs_vec_push(&elf->segments, segment));
	}
	return nullptr;
}

// Returns the offset of its name.
static uint32_t parse_section(struct rs_elf *elf, struct table table, const uint8_t *bytes,
			      size_t index, struct rs_section *ret)
{
	struct rs_cursor entry =
		rs_elf_cursor(elf, bytes + index * table.entry_size, table.entry_size);
	uint32_t name = rs_cursor_u32(&entry);
	*ret = (struct rs_section){ .elf = elf, .name = "", .type = rs_cursor_u32(&entry) };
	ret->flags = rs_cursor_word(&entry, elf->is_64);
	ret->address = rs_cursor_word(&entry, elf->is_64);
	ret->offset = rs_cursor_word(&entry, elf->is_64);
	ret->stored_size = rs_cursor_word(&entry, elf->is_64);
	ret->link = rs_cursor_u32(&entry);
	return name;
}

static struct rs_error *read_sections(struct rs_elf *elf, struct table table, uint32_t names_index)
{
	// Numbers too large for the file's header are kept in the first section's.
	RS_AUTO_FREE uint8_t *first = nullptr;
	RS_TRY(load_table(elf, (struct table){ table.offset, 1, table.entry_size }, &first));
	struct rs_section section;
	parse_section(elf, table, first, 0, &section);
	table.count = table.count ? table.count : section.stored_size;
	names_index = names_index == SHN_XINDEX ? section.link : names_index;

	RS_AUTO_FREE uint8_t *bytes = nullptr;
	RS_TRY(load_table(elf, table, &bytes));
	struct rs_section names = {};
	if (names_index && names_index < table.count)
		parse_section(elf, table, bytes, names_index, &names);
	RS_TRY(rs_image_load(elf->image, names.offset, names.stored_size, &elf->section_names));
	for (size_t i = 0; i < table.count; i++) {
		uint32_t name = parse_section(elf, table, bytes, i, &section);
		section.name = (char *)elf->section_names + RS_MIN(name, names.stored_size);
		RS_TRY_ALLOC(rs_vec_push(&elf->sections, section));
	}
	return nullptr;
}

static struct rs_error *read_headers(struct rs_elf *elf)
{
	uint8_t bytes[sizeof(Elf64_Ehdr)] = {};
	RS_TRY(rs_image_read(elf->image, 0, RS_MIN(sizeof(bytes), elf->image->size), bytes));
	if (memcmp(bytes, ELFMAG, SELFMAG) != 0)
		return rs_error_corrupt("%s is not an ELF file", elf->image->path);
	elf->is_64 = bytes[EI_CLASS] == ELFCLASS64;
	elf->swapped = (bytes[EI_DATA] == ELFDATA2MSB) != (BYTE_ORDER == BIG_ENDIAN);

	struct rs_cursor header = rs_elf_cursor(elf, bytes + EI_NIDENT, sizeof(bytes) - EI_NIDENT);
	elf->type = rs_cursor_u16(&header);
	elf->machine = rs_cursor_u16(&header);
	rs_cursor_u32(&header); // Version.
	elf->entry = rs_cursor_word(&header, elf->is_64);
	struct table segments = { .offset = rs_cursor_word(&header, elf->is_64) };
	struct table sections = { .offset = rs_cursor_word(&header, elf->is_64) };
	rs_cursor_take(&header, 6); // Flags, and this header's size.
	segments.entry_size = rs_cursor_u16(&header);
	segments.count = rs_cursor_u16(&header);
	sections.entry_size = rs_cursor_u16(&header);
	sections.count = rs_cursor_u16(&header);
	RS_TRY(read_segments(elf, segments));
	return sections.offset ? read_sections(elf, sections, rs_cursor_u16(&header)) : nullptr;
}

const uint8_t *rs_notes_build_id(struct rs_cursor notes, struct rs_build_id *ret)
{
	while (notes.left) {
		uint32_t name_size = rs_cursor_u32(&notes);
		uint32_t size = rs_cursor_u32(&notes);
		uint32_t type = rs_cursor_u32(&notes);
		const char *name = rs_cursor_take(&notes, rs_align_up(name_size, 4));
		const uint8_t *body = rs_cursor_take(&notes, size);
		if (!notes.overrun && type == NT_GNU_BUILD_ID && name_size == sizeof("GNU") &&
		    memcmp(name, "GNU", name_size) == 0) {
			*ret = rs_build_id_of(body, size);
			return body;
		}
		rs_cursor_take(&notes, -size % 4);
	}
	return nullptr;
}

static struct rs_error *read_notes(struct rs_elf *elf, uint64_t offset, uint64_t size)
{
	if (elf->image->id.size)
		return nullptr;
	size = RS_MIN(size, MOST_NOTE_BYTES);
	RS_AUTO_FREE uint8_t *bytes = nullptr;
	RS_TRY(rs_image_load(elf->image, offset, size, &bytes));
	const uint8_t *id = rs_notes_build_id(rs_elf_cursor(elf, bytes, size), &elf->image->id);
	if (id)
		elf->image->id_offset = offset + (uint64_t)(id - bytes);
	return nullptr;
}

// Sections come first, since a debug file's segments describe another file.
static struct rs_error *read_build_id(struct rs_elf *elf)
{
	RS_VEC_EACH (section, &elf->sections)
		if (section->type == SHT_NOTE)
			RS_TRY(read_notes(elf, section->offset, section->stored_size));
	RS_VEC_EACH (segment, &elf->segments)
		if (segment->type == PT_NOTE && !elf->sections.count)
			RS_TRY(read_notes(elf, segment->offset, segment->file_size));
	return nullptr;
}

struct rs_error *rs_elf_open(struct rs_image *image, struct rs_elf **ret)
{
	RS_AUTO(rs_elf) *elf = calloc(1, sizeof(*elf));
	if (!elf) {
		rs_image_close(image);
		return rs_error_no_memory();
	}
	elf->image = image;
	RS_TRY(read_headers(elf));
	RS_TRY(read_build_id(elf));
	*ret = RS_MOVE(elf);
	return nullptr;
}

void rs_elf_close(struct rs_elf *elf)
{
	if (!elf)
		return;
	RS_VEC_EACH (section, &elf->sections)
		rs_section_unload(section);
	rs_vec_free(&elf->sections);
	rs_vec_free(&elf->segments);
	free(elf->section_names);
	rs_image_close(elf->image);
	free(elf);
}

static bool has_name(const struct rs_section *section, const char *name)
{
	// Before ELF had a flag for compression, .debug_info was renamed .zdebug_info.
	return strcmp(section->name, name) == 0 ||
	       (strncmp(section->name, ".zdebug", 7) == 0 && !strcmp(section->name + 2, name + 1));
}

struct rs_section *rs_elf_section(const struct rs_elf *elf, const char *name)
{
	if (!elf)
		return nullptr;
	RS_VEC_EACH (section, &elf->sections)
		if (section->type != SHT_NOBITS && section->stored_size && has_name(section, name))
			return section;
	return nullptr;
}

struct rs_section *rs_elf_section_of_type(const struct rs_elf *elf, uint32_t type)
{
	if (!elf)
		return nullptr;
	RS_VEC_EACH (section, &elf->sections)
		if (section->type == type && section->stored_size)
			return section;
	return nullptr;
}

struct rs_section *rs_section_linked(const struct rs_section *section)
{
	if (!section || !section->link || section->link >= section->elf->sections.count)
		return nullptr;
	return &section->elf->sections.items[section->link];
}

bool rs_elf_to_linked(const struct rs_elf *elf, uint64_t offset, uint64_t *ret)
{
	RS_VEC_EACH (segment, &elf->segments) {
		if (segment->type == PT_LOAD && offset - segment->offset < segment->file_size) {
			*ret = offset - segment->offset + segment->address;
			return true;
		}
	}
	return false;
}

bool rs_elf_to_offset(const struct rs_elf *elf, uint64_t linked, uint64_t *ret)
{
	RS_VEC_EACH (segment, &elf->segments) {
		if (segment->type == PT_LOAD && linked - segment->address < segment->file_size) {
			*ret = linked - segment->address + segment->offset;
			return true;
		}
	}
	return false;
}

bool rs_elf_is_code(const struct rs_elf *elf, uint64_t linked)
{
	RS_VEC_EACH (segment, &elf->segments)
		if (segment->type == PT_LOAD && segment->flags & PF_X &&
		    linked - segment->address < segment->memory_size)
			return linked >= sizeof(Elf32_Ehdr);
	return false;
}
