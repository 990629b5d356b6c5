// Registers, branches and data sources, in perf's words.
#include <elf.h>
#include <inttypes.h>

#include "export/script/printer.h"

#define NAME_AT(names, index) ((index) < RS_COUNT_OF(names) ? (names)[index] : nullptr)

// Adds the names of the bits that are set, with " or " between them; false if there is none.
static bool print_bits(struct rs_buf *text, uint64_t bits, const char *const *names, size_t count)
{
	bool any = false;
	for (size_t i = 0; i < count; i++) {
		if (!(bits >> i & 1) || !names[i])
			continue;
		rs_buf_text(text, any ? " or " : "");
		rs_buf_text(text, names[i]);
		any = true;
	}
	return any;
}

#define PRINT_BITS(text, bits, ...)                                                                \
	print_bits(text, bits, (const char *const[]){ __VA_ARGS__ },                               \
		   RS_COUNT_OF(((const char *const[]){ __VA_ARGS__ })))

static const char *outcome(bool hit, bool miss)
{
	if (hit)
		return " hit";
	return miss ? " miss" : "";
}

static void print_level(struct rs_buf *text, union perf_mem_data_src source)
{
	static const char *const levels[] = { nullptr, "L1",        "L2",      "L3",       "L4",
					      nullptr, nullptr,     nullptr,   "Uncached", "CXL",
					      "I/O",   "Any cache", "LFB/MAB", "RAM",      "PMEM" };
	const char *level = NAME_AT(levels, source.mem_lvl_num);
	if (level) {
		rs_buf_text(text, source.mem_remote ? "Remote " : "");
		rs_buf_text(text, level);
	} else if (!PRINT_BITS(text, source.mem_lvl >> 3, "L1", "LFB/MAB", "L2", "L3", "Local RAM",
			       "Remote RAM (1 hop)", "Remote RAM (2 hops)", "Remote Cache (1 hop)",
			       "Remote Cache (2 hops)", "I/O", "Uncached")) {
		rs_buf_text(text, "N/A");
		return;
	}
	rs_buf_text(text,
		    outcome(source.mem_lvl & PERF_MEM_LVL_HIT, source.mem_lvl & PERF_MEM_LVL_MISS));
}

static void or_unknown(struct rs_buf *text, bool printed)
{
	if (!printed)
		rs_buf_text(text, "N/A");
}

void rs_print_data_source(struct rs_buf *text, uint64_t value)
{
	union perf_mem_data_src source = { .val = value };
	rs_buf_hex(text, value, 16, ' ');
	rs_buf_text(text, " |OP ");
	or_unknown(text,
		   PRINT_BITS(text, source.mem_op, nullptr, "LOAD", "STORE", "PFETCH", "EXEC"));
	rs_buf_text(text, "|LVL ");
	print_level(text, source);
	rs_buf_text(text, "|SNP ");
	or_unknown(text, PRINT_BITS(text, source.mem_snoop | (uint64_t)source.mem_snoopx << 5,
				    nullptr, "None", "Hit", "Miss", "HitM", "Fwd", "Peer"));
	rs_buf_text(text, "|TLB ");
	or_unknown(text, PRINT_BITS(text, source.mem_dtlb >> 3, "L1", "L2", "Walker", "Fault"));
	rs_buf_text(text, outcome(source.mem_dtlb & PERF_MEM_TLB_HIT,
				  source.mem_dtlb & PERF_MEM_TLB_MISS));
	rs_buf_text(text, "|LCK ");
	if (source.mem_lock & PERF_MEM_LOCK_NA)
		rs_buf_text(text, "N/A");
	else
		rs_buf_text(text, source.mem_lock & PERF_MEM_LOCK_LOCKED ? "Yes" : "No");
	rs_buf_text(text, "|BLK  ");
	or_unknown(text, PRINT_BITS(text, source.mem_blk, nullptr, "Data", "Addr"));
}

static void name_register(char name[static 8], unsigned number, const char *architecture)
{
	static const char *const x86[] = { "AX", "BX",    "CX", "DX", "SI", "DI", "BP", "SP",
					   "IP", "FLAGS", "CS", "SS", "DS", "ES", "FS", "GS" };
	static const char *const arm64[] = { "lr", "sp", "pc" };
	enum { ARM64_FIRST_NAMED = 30, X86_R8 = RS_COUNT_OF(x86) };
	bool is_x86 = !*architecture || strstr(architecture, "86");
	bool is_arm64 = rs_unwind_machine(architecture) == EM_AARCH64;
	if (is_x86 && number < X86_R8)
		snprintf(name, 8, "%s", x86[number]);
	else if (is_arm64 && NAME_AT(arm64, number - ARM64_FIRST_NAMED))
		snprintf(name, 8, "%s", arm64[number - ARM64_FIRST_NAMED]);
	else if (is_x86)
		snprintf(name, 8, "R%u", (uint8_t)(number - X86_R8 + 8));
	else
		snprintf(name, 8, "%c%u", is_arm64 ? 'x' : 'r', (uint8_t)number);
}

void rs_print_registers(struct rs_buf *text, const struct rs_registers *registers,
			const char *architecture)
{
	if (!registers->abi)
		return;
	rs_buf_printf(text, " ABI:%" PRIu64 " ", registers->abi);
	const uint64_t *value = registers->values;
	for (uint64_t left = registers->mask; left; left &= left - 1) {
		char name[8];
		name_register(name, (unsigned)__builtin_ctzll(left), architecture);
		rs_buf_printf(text, "%5s:0x%" PRIx64 " ", name, *value++);
	}
}

static void print_branch_end(struct rs_printer *printer, uint64_t ip, uint32_t fields)
{
	struct rs_buf *text = &printer->text;
	struct rs_place place = {};
	if (!(fields & RS_FIELD_BRSTACK) || (fields & RS_FIELD_DSO))
		place = rs_printer_find(printer, rs_worker_guess_step(printer->worker, ip));
	if (fields & RS_FIELD_BRSTACKSYM && !(fields & RS_FIELD_BRSTACK)) {
		rs_print_symbol(text, &place, fields | RS_FIELD_SYMOFF);
		return;
	}
	rs_buf_text(text, "0x");
	rs_buf_hex(text, fields & RS_FIELD_BRSTACK || !place.site.binary ? ip : place.site.address,
		   0, '0');
	rs_print_binary(text, &place, fields);
}

static void print_branch_traits(struct rs_buf *text, const struct perf_branch_entry *branch)
{
	static const char *const types[16] = { "",       "COND",      "UNCOND",   "IND",
					       "CALL",   "IND_CALL",  "RET",      "SYSCALL",
					       "SYSRET", "COND_CALL", "COND_RET", "ERET",
					       "IRQ",    "SERROR",    "NO_TX",    "EXTENDED" };
	static const char *const speculation[4] = { "-", "SPEC_WRONG_PATH", "NON_SPEC_CORRECT_PATH",
						    "SPEC_CORRECT_PATH" };
	char prediction = branch->predicted ? 'P' : '-';
	const char flags[] = { '/', branch->mispred && !branch->predicted ? 'M' : prediction,
			       '/', branch->in_tx ? 'X' : '-',
			       '/', branch->abort ? 'A' : '-',
			       '/' };
	rs_buf_add(text, flags, sizeof(flags));
	rs_buf_decimal(text, branch->cycles, 0, ' ');
	rs_buf_char(text, '/');
	rs_buf_text(text, types[branch->type]);
	rs_buf_char(text, '/');
	rs_buf_text(text, speculation[branch->spec]);
	rs_buf_char(text, ' ');
}

void rs_print_branches(struct rs_printer *printer, const struct rs_sample *sample, uint32_t fields)
{
	for (uint32_t i = 0; i < sample->branch_count; i++) {
		if (fields & RS_FIELD_BRSTACK || !(fields & RS_FIELD_BRSTACKSYM))
			rs_buf_char(&printer->text, ' ');
		print_branch_end(printer, sample->branches[i].from, fields);
		rs_buf_char(&printer->text, '/');
		print_branch_end(printer, sample->branches[i].to, fields);
		print_branch_traits(&printer->text, &sample->branches[i]);
	}
}
