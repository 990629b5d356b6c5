// From an address to its function and back, for every kind of binary.
#include "base/error.h"
#include "binary/jit/jit.h"
#include "binary/kernel/kernel.h"
#include "binary/locate.h"

static struct rs_error *load_symbols(struct rs_binary *binary, struct rs_elf *elf)
{
	struct rs_section *table = rs_elf_section_of_type(elf, SHT_SYMTAB);
	if (!table)
		table = rs_elf_section_of_type(rs_binary_debug_elf(binary), SHT_SYMTAB);
	if (!table) {
		rs_image_report(elf->image, rs_elf_open_embedded(elf, &binary->embedded));
		RS_TRY(rs_symbols_add(&binary->symbols,
				      rs_elf_section_of_type(binary->embedded, SHT_SYMTAB)));
	}
	RS_TRY(rs_symbols_add(&binary->symbols, table));
	// A full table repeats the exported symbols, unless it was partly stripped.
	struct rs_section *exported = rs_elf_section_of_type(elf, SHT_DYNSYM);
	if (exported && (!table || table->stored_size < exported->stored_size))
		RS_TRY(rs_symbols_add(&binary->symbols, exported));
	rs_symbols_finish(&binary->symbols);
	return nullptr;
}

const struct rs_symbols *rs_binary_symbols(struct rs_binary *binary)
{
	binary = rs_binary_source_of_names(binary);
	if (rs_once_begin(&binary->symbols_once)) {
		struct rs_elf *elf = rs_binary_elf(binary);
		if (elf && !rs_image_report(elf->image, load_symbols(binary, elf)))
			rs_symbols_free(&binary->symbols);
		rs_once_end(&binary->symbols_once);
	}
	return &binary->symbols;
}

static const struct rs_plt *stubs(struct rs_binary *binary, struct rs_elf *elf)
{
	if (rs_once_begin(&binary->plt_once)) {
		rs_image_report(elf->image,
				rs_plt_load(&binary->plt, elf, rs_binary_symbols(binary)));
		rs_once_end(&binary->plt_once);
	}
	return &binary->plt;
}

// A label has no size, but the unwind table may show that another function lies in between.
static bool label_reaches(struct rs_binary *binary, struct rs_symbol *label, uint64_t address)
{
	uint64_t start;
	uint64_t end;
	if (rs_cfi_bounds(binary, label->start, &start, &end)) {
		label->end = RS_MIN(label->end, end);
		return address < end;
	}
	return !rs_cfi_bounds(binary, address, &start, &end);
}

static bool symbol_in_file(struct rs_binary *binary, uint64_t address, struct rs_symbol *ret)
{
	uint64_t linked;
	struct rs_elf *elf = rs_binary_link(binary, address, &linked);
	if (!elf)
		return false;
	struct rs_symbol symbol;
	bool sized = true;
	bool named =
		(rs_plt_holds(elf, linked) && rs_plt_at(stubs(binary, elf), linked, &symbol)) ||
		rs_symbols_at(rs_binary_symbols(binary), linked, &symbol, &sized);
	if (named) {
		symbol.start += address - linked;
		symbol.end += address - linked;
		named = sized || label_reaches(binary, &symbol, address);
	}
	if (named)
		*ret = symbol;
	else
		rs_cfi_bounds(binary, address, &ret->start, &ret->end);
	return named;
}

bool rs_binary_symbol(struct rs_binary *binary, uint64_t address, uint64_t time,
		      struct rs_symbol *ret)
{
	*ret = (struct rs_symbol){ nullptr, address, address + 1 };
	bool monotonic = binary->registry->monotonic;
	if (binary->stored &&
	    rs_timeline_at(&binary->stored->functions, address, time, monotonic, ret) && ret->name)
		return true;
	const struct rs_code_source *mapping = &binary->mapping;
	switch (binary->kind) {
	case RS_BINARY_JIT:
		return rs_jit_symbol(binary, address, time, ret);
	case RS_BINARY_KSYMBOL:
		*ret = (struct rs_symbol){ binary->path, mapping->start,
					   mapping->start + mapping->length };
		return true;
	case RS_BINARY_KERNEL:
	case RS_BINARY_MODULE:
		if (rs_kernel_is_listed(binary))
			return rs_kernel_symbol(binary, address, ret);
		return symbol_in_file(binary, address, ret);
	default:
		return symbol_in_file(binary, address, ret);
	}
}

static struct rs_error *explain_absence(struct rs_binary *binary, const char *name)
{
	struct rs_error *error =
		rs_error_not_found("%s has no function named %s", binary->path, name);
	const char *stored = rs_symbols_nearest(rs_binary_symbols(binary), name);
	RS_AUTO_FREE char *shown = stored ? rs_demangle(stored, RS_NAME_SHORT) : nullptr;
	if (stored)
		return rs_error_with_remedy(error, "did you mean %s?", shown ? shown : stored);
	return rs_error_with_remedy(
		error,
		"check the name with `nm -C`; the function may be inlined, or the file stripped");
}

struct rs_error *rs_binary_find(struct rs_binary *binary, const char *name, struct rs_symbol *ret)
{
	const struct rs_symbols *symbols = rs_binary_symbols(binary);
	struct rs_symbol symbol;
	if (!rs_symbols_named(symbols, name, false, &symbol) &&
	    !rs_symbols_named(symbols, name, true, &symbol))
		return explain_absence(binary, name);
	uint64_t start = rs_binary_from_linked(binary, symbol.start);
	*ret = (struct rs_symbol){ symbol.name, start, start + (symbol.end - symbol.start) };
	return nullptr;
}

struct rs_error *rs_function_offset(const char *path, const char *function, uint64_t *offset)
{
	RS_AUTO(rs_binary) *binary = nullptr;
	RS_TRY(rs_binary_open(path, nullptr, &binary));
	struct rs_symbol symbol = {};
	RS_TRY(rs_binary_find(binary, function, &symbol));
	*offset = symbol.start;
	return nullptr;
}
