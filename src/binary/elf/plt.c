// Linkers lay stubs out in many ways, but every stub jumps through a slot of the GOT, and the
// relocation of that slot says whose it is.
#include "base/buf.h"
#include "base/error.h"
#include "base/map.h"
#include "binary/elf/symbols.h"

struct loader {
	struct rs_plt *plt;
	const struct rs_symbols *symbols;
	struct rs_map unnamed; // A slot's address to the index of its name.
};

static bool is_plt(const struct rs_section *section)
{
	return section->flags & SHF_EXECINSTR &&
	       (strncmp(section->name, ".plt", 4) == 0 || strcmp(section->name, ".iplt") == 0);
}

bool rs_plt_holds(const struct rs_elf *elf, uint64_t linked)
{
	RS_VEC_EACH (section, &elf->sections)
		if (linked - section->address < section->stored_size && is_plt(section))
			return true;
	return false;
}

static bool add_stub(struct loader *loader, uint64_t start, uint64_t size, uint64_t slot)
{
	struct rs_plt *plt = loader->plt;
	struct rs_map_entry *entry = rs_map_insert(&loader->unnamed, slot);
	if (!entry)
		return false;
	entry->value = plt->names.count;
	return rs_vec_push(&plt->names, nullptr) &&
	       rs_ranges_add(&plt->ranges, start, start + size, entry->value);
}

static size_t skip_prefix(const uint8_t *code, size_t at, const char *prefix, size_t length)
{
	return memcmp(code + at, prefix, strlen(prefix)) == 0 ? at + length : at;
}

static bool scan_x86_64(struct loader *loader, struct rs_cursor code, uint64_t address)
{
	enum { JUMP_SIZE = 6, SHORT_STUB = 8, LONG_STUB = 16 };
	while (code.left >= SHORT_STUB) {
		uint8_t stub[LONG_STUB + JUMP_SIZE] = {};
		memcpy(stub, code.at, RS_MIN(code.left, LONG_STUB));
		size_t at = skip_prefix(stub, 0, "\xf3\x0f\x1e\xfa", 4); // endbr64
		at = skip_prefix(stub, at, "\x41\xbb", 6);               // mov $index, %r11d
		at = skip_prefix(stub, at, "\xf2", 1);                   // bnd
		bool jumps = memcmp(stub + at, "\xff\x25", 2) == 0;      // jmp *slot(%rip)
		// What follows the jump in a short stub is padding, never a push.
		size_t size =
			jumps && at < 2 && stub[at + JUMP_SIZE] != 0x68 ? SHORT_STUB : LONG_STUB;
		int32_t distance;
		memcpy(&distance, stub + at + 2, sizeof(distance));
		if (jumps && !add_stub(loader, address, size, address + at + JUMP_SIZE + distance))
			return false;
		rs_cursor_take(&code, size);
		address += size;
	}
	return true;
}

static bool scan_aarch64(struct loader *loader, struct rs_cursor code, uint64_t address)
{
	const uint32_t bti = 0xd503245f;
	for (uint32_t before = 0, adrp = 0, load; code.left >= 4; address += 4) {
		load = rs_cursor_u32(&code);
		// adrp x16, page; ldr x17, [x16, offset]
		if ((adrp & 0x9f00001f) == 0x90000010 && (load & 0xffc003ff) == 0xf9400211) {
			uint32_t pages = (adrp >> 5 & 0x7ffff) << 2 | (adrp >> 29 & 3);
			int64_t distance = (int64_t)(int32_t)(pages << 11) * 2;
			uint64_t slot = ((address - 4) & ~UINT64_C(0xfff)) + (uint64_t)distance +
					(load >> 10 & 0xfff) * 8;
			uint64_t lead = before == bti ? 4 : 0;
			if (!add_stub(loader, address - 4 - lead, 16 + lead, slot))
				return false;
		}
		before = adrp;
		adrp = load;
	}
	return true;
}

static const char *target_name(const struct loader *loader, struct rs_section *relocations,
			       uint64_t info, uint64_t addend)
{
	if (!ELF64_R_SYM(info)) {
		struct rs_symbol resolver;
		bool sized;
		return rs_symbols_at(loader->symbols, addend, &resolver, &sized) &&
				       resolver.start == addend
			       ? resolver.name
			       : nullptr;
	}
	struct rs_section *table = rs_section_linked(relocations);
	struct rs_cursor symbol = rs_section_span(table, ELF64_R_SYM(info) * sizeof(Elf64_Sym), 4);
	return rs_section_text(rs_section_linked(table), rs_cursor_u32(&symbol));
}

// Goes backwards, since the many relocations that name no symbol come first.
static struct rs_error *name_stubs(struct loader *loader, struct rs_section *relocations)
{
	RS_AUTO_BUF text = {};
	for (uint64_t left = rs_section_size(relocations) / sizeof(Elf64_Rela);
	     left && loader->unnamed.count; left--) {
		struct rs_cursor entry = rs_section_span(
			relocations, (left - 1) * sizeof(Elf64_Rela), sizeof(Elf64_Rela));
		uint64_t slot = rs_cursor_u64(&entry);
		const struct rs_map_entry *stub = rs_map_find(&loader->unnamed, slot);
		uint64_t info = rs_cursor_u64(&entry);
		const char *name =
			stub ? target_name(loader, relocations, info, rs_cursor_u64(&entry))
			     : nullptr;
		if (!name || !name[0])
			continue;
		text.size = 0;
		rs_buf_add(&text, name, strcspn(name, "@"));
		rs_buf_text(&text, "@plt");
		RS_TRY(rs_buf_check(&text));
		RS_TRY_ALLOC(loader->plt->names.items[stub->value] =
				     rs_arena_copy(&loader->plt->arena, text.bytes, text.size));
		rs_map_remove(&loader->unnamed, slot);
	}
	return nullptr;
}

static struct rs_error *load_stubs(struct loader *loader, const struct rs_elf *elf)
{
	RS_VEC_EACH (section, &elf->sections) {
		if (!is_plt(section))
			continue;
		struct rs_cursor code = rs_section_all(section);
		if (elf->machine == EM_X86_64)
			RS_TRY_ALLOC(scan_x86_64(loader, code, section->address));
		if (elf->machine == EM_AARCH64)
			RS_TRY_ALLOC(scan_aarch64(loader, code, section->address));
	}
	RS_TRY(name_stubs(loader, rs_elf_section(elf, ".rela.plt")));
	RS_TRY(name_stubs(loader, rs_elf_section(elf, ".rela.dyn")));
	rs_ranges_finish(&loader->plt->ranges);
	return nullptr;
}

struct rs_error *rs_plt_load(struct rs_plt *plt, const struct rs_elf *elf,
			     const struct rs_symbols *symbols)
{
	struct loader loader = { .plt = plt, .symbols = symbols };
	struct rs_error *error = elf->is_64 ? load_stubs(&loader, elf) : nullptr;
	rs_map_free(&loader.unnamed);
	if (error)
		rs_plt_free(plt);
	return error;
}

bool rs_plt_at(const struct rs_plt *plt, uint64_t linked, struct rs_symbol *ret)
{
	const struct rs_range *stub = rs_ranges_find(&plt->ranges, linked);
	if (stub)
		*ret = (struct rs_symbol){ plt->names.items[stub->value], stub->start, stub->end };
	return stub && ret->name;
}

void rs_plt_free(struct rs_plt *plt)
{
	rs_vec_free(&plt->ranges);
	rs_vec_free(&plt->names);
	rs_arena_free(&plt->arena);
}
