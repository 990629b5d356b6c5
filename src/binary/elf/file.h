// An ELF file of either class and byte order: its headers, and its sections' bytes on demand.
#pragma once

#include <elf.h>

#include "base/cursor.h"
#include "base/vec.h"
#include "binary/elf/image.h"
#include "binary/once.h"

struct rs_segment {
	uint32_t type, flags;
	uint64_t offset, address, file_size, memory_size;
};

struct rs_section {
	struct rs_elf *elf;
	const char *name;
	uint32_t type, link;
	uint64_t flags, address, offset, stored_size;
	size_t lead; // Room that the owner wants before `bytes`.

	struct rs_once opened;
	uint8_t *bytes; // Filled block by block, or all at once if compressed.
	uint64_t size;
	atomic_bool *filled;
	_Atomic(char *) *excerpts; // Of a large table of strings, in place of `bytes`.
};

struct rs_elf {
	struct rs_image *image;
	bool is_64, swapped;
	uint16_t type, machine;
	uint64_t entry;
	RS_VEC(struct rs_segment) segments;
	RS_VEC(struct rs_section) sections;
	uint8_t *section_names;
};

// Takes the image, even on failure.
RS_MUST_USE struct rs_error *rs_elf_open(struct rs_image *image, struct rs_elf **ret);
void rs_elf_close(struct rs_elf *elf);
RS_DEFINE_AUTO(rs_elf, rs_elf_close)

// Both give NULL unless the section has bytes in this file. `elf` may be NULL.
struct rs_section *rs_elf_section(const struct rs_elf *elf, const char *name);
struct rs_section *rs_elf_section_of_type(const struct rs_elf *elf, uint32_t type);
bool rs_section_is_compressed(const struct rs_section *section);
// The section that `section` links to, or NULL.
struct rs_section *rs_section_linked(const struct rs_section *section);

// Between file offsets and linked addresses. False outside every loaded segment.
RS_MUST_USE bool rs_elf_to_linked(const struct rs_elf *elf, uint64_t offset, uint64_t *ret);
RS_MUST_USE bool rs_elf_to_offset(const struct rs_elf *elf, uint64_t linked, uint64_t *ret);
// Tells live code from what the linker dropped, whose tables point at 0 or nowhere.
bool rs_elf_is_code(const struct rs_elf *elf, uint64_t linked);

static inline struct rs_cursor rs_elf_cursor(const struct rs_elf *elf, const void *bytes,
					     size_t size)
{
	return (struct rs_cursor){ .at = bytes, .left = size, .swapped = elf->swapped };
}

static inline uint64_t rs_cursor_word(struct rs_cursor *cursor, bool is_64)
{
	return is_64 ? rs_cursor_u64(cursor) : rs_cursor_u32(cursor);
}

// The GNU build id among ELF notes, or NULL.
const uint8_t *rs_notes_build_id(struct rs_cursor notes, struct rs_build_id *ret);

// All of these accept a NULL section, which is empty, and so is one that cannot be read. What they
// lend lasts as long as the file. Sizes and offsets are those after decompression.
uint64_t rs_section_size(struct rs_section *section);
// Up to `size` bytes from `offset`, fewer at the section's end.
struct rs_cursor rs_section_span(struct rs_section *section, uint64_t offset, uint64_t size);
// For bytes that are read once, and so not kept. They must lie within the section.
RS_MUST_USE struct rs_error *rs_section_copy(struct rs_section *section, uint64_t offset,
					     size_t size, void *into);
// NULL past the end.
const char *rs_section_text(struct rs_section *section, uint64_t offset);
// Frees the bytes. No other thread may be using the section.
void rs_section_unload(struct rs_section *section);

static inline struct rs_cursor rs_section_all(struct rs_section *section)
{
	return rs_section_span(section, 0, UINT64_MAX);
}

// The small ELF file of local symbols in .gnu_debugdata ("MiniDebugInfo"). NULL if there is none.
RS_MUST_USE struct rs_error *rs_elf_open_embedded(struct rs_elf *elf, struct rs_elf **ret);
