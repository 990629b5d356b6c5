#include <dwarf.h>
#include <string.h>

#include "base/common.h"
#include "binary/cfi.h"
#include "unwind/arch.h"

constexpr int MAX_PROLOGUE = 4096;
constexpr int LOADER_ENTRY_SIZE = 128;

static bool read_code(struct rs_binary *binary, uint64_t address, size_t size, void *into)
{
	RS_AUTO(rs_error) *error = rs_binary_read(binary, address, size, into);
	return !error;
}

const uint8_t *rs_code_read(struct rs_site site, struct rs_code *code)
{
	uint64_t start = site.address + !site.exact - RS_CODE_REACH;
	if (!read_code(site.binary, start, sizeof(code->bytes), code->bytes))
		for (size_t i = 0; i < sizeof(code->bytes); i++)
			if (!read_code(site.binary, start + i, 1, &code->bytes[i]))
				code->bytes[i] = 0;
	return code->bytes + RS_CODE_REACH;
}

static bool starts_with(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool rs_site_starts_thread(struct rs_site site)
{
	static const char *const names[] = { "runtime.goexit", "runtime.mstart", "runtime.rt0_go",
					     "runtime.clone" };
	struct rs_symbol symbol;
	if (!site.binary || rs_binary_kind(site.binary) != RS_BINARY_FILE ||
	    !rs_binary_symbol(site.binary, site.address, 0, &symbol))
		return false;
	for (size_t i = 0; i < RS_COUNT_OF(names); i++) {
		const char *rest = starts_with(symbol.name, names[i])
					   ? symbol.name + strlen(names[i])
					   : nullptr;
		if (rest && (!*rest || strcmp(rest, ".abi0") == 0))
			return true;
	}
	return false;
}

// makecontext() and its like make a function "return" to the start of another.
static bool is_planted(const struct rs_arch *arch, struct rs_site site)
{
	uint64_t start, end;
	struct rs_code code;
	return !site.exact && rs_cfi_bounds(site.binary, site.address + 1, &start, &end) &&
	       start == site.address + 1 && !arch->call_before(rs_code_read(site, &code)).found;
}

enum place { UNDEFINED, UNCHANGED, NEAR_CFA, ELSEWHERE };

static enum place place_of(Dwarf_Frame *frame, int number, int16_t *offset)
{
	Dwarf_Op room[3], *ops;
	size_t count;
	if (dwarf_frame_register(frame, number, room, &ops, &count) != 0)
		return ELSEWHERE;
	if (!count)
		return ops ? UNDEFINED : UNCHANGED;
	if (count != 2 || ops[0].atom != DW_OP_call_frame_cfa || ops[1].atom != DW_OP_plus_uconst)
		return ELSEWHERE;
	int64_t distance = (int64_t)ops[1].number;
	if (distance >= 0 || distance < INT16_MIN)
		return ELSEWHERE;
	*offset = (int16_t)distance;
	return NEAR_CFA;
}

// Tables give the stack pointer a rule of its own only in the likes of longjmp().
static bool sp_is_cfa(const struct rs_arch *arch, Dwarf_Frame *frame)
{
	Dwarf_Op room[3], *ops;
	size_t count;
	return dwarf_frame_register(frame, arch->sp, room, &ops, &count) == 0 &&
	       (!count || (count == 2 && ops[0].atom == DW_OP_call_frame_cfa &&
			   ops[1].atom == DW_OP_stack_value));
}

static struct rs_rule compress(const struct rs_arch *arch, Dwarf_Frame *frame, int return_column)
{
	struct rs_rule rule = { RS_RULE_GENERAL };
	enum place return_place = place_of(frame, return_column, &rule.return_offset);
	if (return_place == UNDEFINED)
		return (struct rs_rule){ RS_RULE_FIRST };

	Dwarf_Op *cfa;
	size_t count;
	if (return_place == ELSEWHERE ||
	    (return_place == UNCHANGED && return_column != arch->link) ||
	    place_of(frame, arch->fp, &rule.fp_offset) == ELSEWHERE || !sp_is_cfa(arch, frame) ||
	    dwarf_frame_cfa(frame, &cfa, &count) != 0 || count != 1 || cfa->atom != DW_OP_bregx ||
	    cfa->number2 > RS_RULE_MAX_CFA_OFFSET)
		return rule;
	rule.cfa_offset = cfa->number2;
	if (cfa->number == arch->sp)
		rule.kind = RS_RULE_FROM_SP;
	else if (cfa->number == arch->fp)
		rule.kind = RS_RULE_FROM_FP;
	return rule;
}

static bool from_table(const struct rs_arch *arch, struct rs_site site, struct rs_rule *ret)
{
	struct rs_cfi_row row;
	if (!rs_cfi_row_acquire(site.binary, site.address, &row))
		return false;
	Dwarf_Addr end = 0;
	bool signal = false;
	int return_column = dwarf_frame_info(row.frame, nullptr, &end, &signal);
	bool ends_row = end == row.linked + 1;
	*ret = signal ? (struct rs_rule){ RS_RULE_SIGNAL }
		      : compress(arch, row.frame, return_column);
	rs_cfi_row_release(&row);

	// The tests below read code and names, so they wait for a hint from the table.
	bool calls_without_frame =
		!site.exact && ret->kind == RS_RULE_FROM_SP && ret->cfa_offset <= 8;
	struct rs_code code;
	if (signal && arch->link != RS_NO_REGISTER && arch->is_sigreturn(rs_code_read(site, &code)))
		ret->kind = RS_RULE_SIGRETURN; // Its table, if any, gives only the frame record.
	else if (!signal && ends_row && is_planted(arch, site))
		ret->kind = RS_RULE_PLANTED;
	else if (calls_without_frame && rs_site_starts_thread(site))
		ret->kind = RS_RULE_FIRST;
	return true;
}

// The dynamic loader's entry has neither a table nor a symbol.
static bool is_loader_entry(struct rs_site site)
{
	uint64_t entry = rs_binary_entry(site.binary);
	return entry && site.address - entry < LOADER_ENTRY_SIZE &&
	       starts_with(rs_binary_name(site.binary), "ld-");
}

static struct rs_rule from_prologue(const struct rs_arch *arch, struct rs_site site)
{
	struct rs_symbol symbol;
	// V8's built-in functions borrow and build frames as its generated code does.
	if (!rs_binary_symbol(site.binary, site.address, 0, &symbol) ||
	    starts_with(symbol.name, "Builtins_"))
		return (struct rs_rule){ RS_RULE_OPAQUE };
	if (symbol.start == rs_binary_entry(site.binary))
		return (struct rs_rule){ RS_RULE_FIRST };
	uint8_t code[MAX_PROLOGUE];
	uint64_t passed = site.address - symbol.start;
	size_t size = RS_MIN(passed, sizeof(code));
	if (passed > RS_RULE_MAX_CFA_OFFSET || !read_code(site.binary, symbol.start, size, code))
		return (struct rs_rule){ RS_RULE_UNKNOWN };
	if (arch->sets_frame_pointer(code, size))
		return (struct rs_rule){ RS_RULE_FRAME_POINTER };
	// A part that the compiler split off runs in its function's frame.
	if (strstr(symbol.name, ".cold"))
		return (struct rs_rule){ RS_RULE_OPAQUE };
	return (struct rs_rule){ RS_RULE_FRAMELESS, passed };
}

static struct rs_rule from_instructions(const struct rs_arch *arch, struct rs_site site)
{
	struct rs_code code;
	const uint8_t *at = rs_code_read(site, &code);
	struct rs_rule rule;
	if (arch->is_sigreturn(at))
		return (struct rs_rule){ RS_RULE_SIGRETURN };
	if (is_planted(arch, site))
		return (struct rs_rule){ RS_RULE_PLANTED };
	if (is_loader_entry(site))
		return (struct rs_rule){ RS_RULE_FIRST };
	if (site.exact && arch->recognise(at, &rule))
		return rule;
	return from_prologue(arch, site);
}

struct rs_rule rs_rule_decode(const struct rs_arch *arch, struct rs_site site)
{
	if (rs_binary_machine(site.binary) != arch->machine) {
		bool keeps_frames = rs_binary_kind(site.binary) == RS_BINARY_VDSO;
		return (struct rs_rule){ keeps_frames ? RS_RULE_OPAQUE : RS_RULE_UNKNOWN };
	}
	struct rs_rule rule;
	return from_table(arch, site, &rule) ? rule : from_instructions(arch, site);
}
