#include "binary/elf/symbols.h"

#include <ringside/text.h>

#include "base/error.h"

// Among aliases, perf prefers these, from the most weighty.
enum { SIZED = 8, TYPED = 4, STRONG = 2, GLOBAL = 1 };

constexpr size_t ENTRIES_AT_ONCE = 4096;

struct rs_symbol_facts {
	uint32_t name;
	uint8_t strings;
	uint8_t merit;
	bool is_code;
};

static Elf64_Sym parse_symbol(struct rs_cursor *entries, bool is_64)
{
	Elf64_Sym symbol = { .st_name = rs_cursor_u32(entries) };
	if (!is_64) {
		symbol.st_value = rs_cursor_u32(entries);
		symbol.st_size = rs_cursor_u32(entries);
	}
	symbol.st_info = rs_cursor_u8(entries);
	symbol.st_other = rs_cursor_u8(entries);
	symbol.st_shndx = rs_cursor_u16(entries);
	if (is_64) {
		symbol.st_value = rs_cursor_u64(entries);
		symbol.st_size = rs_cursor_u64(entries);
	}
	return symbol;
}

static bool is_wanted(const Elf64_Sym *symbol, bool in_code, struct rs_section *strings)
{
	switch (ELF64_ST_TYPE(symbol->st_info)) {
	case STT_FUNC:
	case STT_GNU_IFUNC:
		return true;
	case STT_OBJECT:
		return symbol->st_size;
	case STT_NOTYPE: {
		// Arm and RISC-V mark stretches of code and data with "$x" and the like.
		const char *name = in_code ? rs_section_text(strings, symbol->st_name) : nullptr;
		return name && name[0] != '$';
	}
	default:
		return false;
	}
}

static uint8_t merit_of(const Elf64_Sym *symbol)
{
	unsigned binding = ELF64_ST_BIND(symbol->st_info);
	return (symbol->st_size ? SIZED : 0) |
	       (ELF64_ST_TYPE(symbol->st_info) != STT_NOTYPE ? TYPED : 0) |
	       (binding != STB_WEAK ? STRONG : 0) | (binding == STB_GLOBAL ? GLOBAL : 0);
}

static struct rs_error *add_entries(struct rs_symbols *symbols, struct rs_section *strings,
				    struct rs_cursor entries)
{
	const struct rs_elf *elf = strings->elf;
	while (entries.left) {
		Elf64_Sym symbol = parse_symbol(&entries, elf->is_64);
		if (!symbol.st_name || !symbol.st_shndx || symbol.st_shndx >= elf->sections.count)
			continue;
		const struct rs_section *home = &elf->sections.items[symbol.st_shndx];
		bool in_code = home->flags & SHF_EXECINSTR;
		if (!(home->flags & SHF_ALLOC) || !is_wanted(&symbol, in_code, strings))
			continue;
		// A module's sections have no addresses yet, but .text is loaded first.
		if (elf->type == ET_REL && strcmp(home->name, ".text") != 0)
			continue;
		if (elf->machine == EM_ARM && in_code)
			symbol.st_value &= ~UINT64_C(1); // The Thumb bit.
		uint64_t end = symbol.st_size ? symbol.st_value + symbol.st_size
					      : home->address + home->stored_size;
		struct rs_symbol_facts facts = { symbol.st_name, symbols->strings.count - 1,
						 merit_of(&symbol), in_code };
		RS_TRY_ALLOC(rs_ranges_add(&symbols->ranges, symbol.st_value, end,
					   symbols->facts.count));
		symbols->facts.items[symbols->facts.count++] = facts;
	}
	return nullptr;
}

struct rs_error *rs_symbols_add(struct rs_symbols *symbols, struct rs_section *table)
{
	struct rs_section *strings = rs_section_linked(table);
	if (!strings)
		return nullptr;
	const struct rs_elf *elf = table->elf;
	size_t entry_size = elf->is_64 ? sizeof(Elf64_Sym) : sizeof(Elf32_Sym);
	size_t count = rs_section_size(table) / entry_size;
	RS_AUTO_FREE void *piece = malloc(ENTRIES_AT_ONCE * entry_size);
	RS_TRY_ALLOC(piece && rs_vec_push(&symbols->strings, strings) &&
		     rs_vec_reserve(&symbols->ranges, count) &&
		     rs_vec_reserve(&symbols->facts, count));
	for (size_t done = 0; done < count; done += ENTRIES_AT_ONCE) {
		size_t size = RS_MIN(count - done, ENTRIES_AT_ONCE) * entry_size;
		RS_TRY(rs_section_copy(table, done * entry_size, size, piece));
		RS_TRY(add_entries(symbols, strings, rs_elf_cursor(elf, piece, size)));
	}
	if (table->type == SHT_SYMTAB) // Nothing else reads it.
		rs_section_unload(table);
	return nullptr;
}

static unsigned merit(const struct rs_symbols *symbols, const struct rs_range *range)
{
	return symbols->facts.items[range->value].merit;
}

static const char *name_of(const struct rs_symbols *symbols, const struct rs_range *range)
{
	const struct rs_symbol_facts *facts = &symbols->facts.items[range->value];
	const char *name = rs_section_text(symbols->strings.items[facts->strings], facts->name);
	return name ? name : "";
}

void rs_symbols_finish(struct rs_symbols *symbols)
{
	rs_ranges_sort(&symbols->ranges);
	// A label ends where the next symbol starts, and at once if it is a function's alias.
	struct rs_range *ranges = symbols->ranges.items;
	size_t count = symbols->ranges.count;
	for (size_t first = 0, next = 0; first < count; first = next) {
		bool any_sized = false;
		for (; next < count && ranges[next].start == ranges[first].start; next++)
			any_sized |= merit(symbols, &ranges[next]) >= SIZED;
		uint64_t limit = next < count ? ranges[next].start : UINT64_MAX;
		for (struct rs_range *range = &ranges[first]; range < ranges + next; range++)
			if (merit(symbols, range) < SIZED)
				range->end = any_sized ? range->start : RS_MIN(range->end, limit);
	}
	rs_ranges_link(&symbols->ranges);
}

void rs_symbols_free(struct rs_symbols *symbols)
{
	rs_vec_free(&symbols->ranges);
	rs_vec_free(&symbols->facts);
	rs_vec_free(&symbols->strings);
}

// Fewer leading underscores are better, then a longer name, both as shown.
static int64_t name_merit(const char *name)
{
	RS_AUTO_FREE char *shown = rs_demangle(name, RS_NAME_SHORT);
	name = shown ? shown : name;
	return (int64_t)strlen(name) - (int64_t)strspn(name, "_") * INT32_MAX;
}

// `earlier` sorts before `best`, and wins a tie.
static bool is_better(const struct rs_symbols *symbols, const struct rs_range *earlier,
		      const struct rs_range *best)
{
	if (earlier->start != best->start)
		return merit(symbols, best) < SIZED && merit(symbols, earlier) >= SIZED;
	if (merit(symbols, earlier) != merit(symbols, best))
		return merit(symbols, earlier) > merit(symbols, best);
	return name_merit(name_of(symbols, earlier)) >= name_merit(name_of(symbols, best));
}

bool rs_symbols_at(const struct rs_symbols *symbols, uint64_t linked, struct rs_symbol *ret,
		   bool *sized)
{
	const struct rs_range *best = rs_ranges_find(&symbols->ranges, linked);
	if (!best)
		return false;
	for (const struct rs_range *other = best; (other = rs_ranges_next(other, linked));)
		if (is_better(symbols, other, best))
			best = other;
	*ret = (struct rs_symbol){ name_of(symbols, best), best->start, best->end };
	*sized = merit(symbols, best) >= SIZED;
	return ret->name[0];
}

enum match { NO_MATCH, PART, OLD_VERSION, EXACT };

static enum match match_stored(const char *stored, const char *name)
{
	size_t length = strlen(name);
	if (strncmp(stored, name, length) != 0 || (stored[length] && stored[length] != '@'))
		return NO_MATCH;
	return !stored[length] || stored[length + 1] == '@' ? EXACT : OLD_VERSION;
}

static enum match match_demangled(const char *stored, const char *name)
{
	RS_AUTO_FREE char *shown = rs_demangle(stored, RS_NAME_SHORT);
	// The short name of "f.cold" is f's own.
	if (shown && strcmp(shown, name) == 0)
		return strstr(stored, ".cold") ? PART : EXACT;
	if (!shown || !strstr(name, shown))
		return NO_MATCH;
	RS_AUTO_FREE char *full = rs_demangle(stored, RS_NAME_FULL);
	return full && strcmp(full, name) == 0 ? EXACT : NO_MATCH;
}

bool rs_symbols_named(const struct rs_symbols *symbols, const char *name, bool demangled,
		      struct rs_symbol *ret)
{
	unsigned best = 0;
	RS_VEC_EACH (range, &symbols->ranges) {
		if (!symbols->facts.items[range->value].is_code)
			continue;
		const char *stored = name_of(symbols, range);
		enum match match = (demangled ? match_demangled : match_stored)(stored, name);
		unsigned score = match * 2 * SIZED + merit(symbols, range);
		if (match != NO_MATCH && score > best) {
			best = score;
			*ret = (struct rs_symbol){ stored, range->start, range->end };
		}
	}
	return best;
}

const char *rs_symbols_nearest(const struct rs_symbols *symbols, const char *name)
{
	const char *nearest = nullptr;
	unsigned least = 3;
	RS_VEC_EACH (range, &symbols->ranges) {
		if (!symbols->facts.items[range->value].is_code)
			continue;
		const char *stored = name_of(symbols, range);
		RS_AUTO_FREE char *demangled = rs_demangle(stored, RS_NAME_SHORT);
		const char *shown = demangled ? demangled : stored;
		const char *scope_end = strrchr(shown, ':');
		unsigned distance = rs_edit_distance(name, shown);
		if (scope_end)
			distance = RS_MIN(distance, rs_edit_distance(name, scope_end + 1));
		if (distance < least) {
			least = distance;
			nearest = stored;
		}
	}
	return nearest;
}
