#include "profile/annotate/disassembler.h"

#include <capstone.h>
#include <elf.h>
#include <stdio.h>
#include <string.h>

#include "base/common.h"
#include "base/dynlib.h"
#include "base/error.h"

#define CAPSTONE_CALLS(X)                                                                          \
	X(cs_open)                                                                                 \
	X(cs_option) X(cs_malloc) X(cs_disasm_iter) X(cs_insn_group) X(cs_free) X(cs_close)
#define QUOTED(text) #text
#define WITH_VERSION(name, version) name QUOTED(version)

struct rs_disassembler {
	struct {
		CAPSTONE_CALLS(RS_DYNLIB_FIELD)
	} calls;
	csh handle;
	cs_insn *instruction;
	bool is_x86;
};

struct rs_error *rs_disassembler_open(unsigned machine, struct rs_disassembler **ret)
{
	if (machine != EM_X86_64 && machine != EM_386 && machine != EM_AARCH64)
		return rs_error_unsupported("ELF machine %u cannot be disassembled", machine);
	RS_AUTO(rs_disassembler) *made = calloc(1, sizeof(*made));
	RS_TRY_ALLOC(made);
	RS_TRY(rs_dynlib_load(WITH_VERSION("libcapstone.so.", CS_API_MAJOR),
			      WITH_VERSION("libcapstone", CS_API_MAJOR),
			      RS_DYNLIB_NAMES(CAPSTONE_CALLS), &made->calls));
	made->is_x86 = machine != EM_AARCH64;
	cs_mode x86_mode = machine == EM_386 ? CS_MODE_32 : CS_MODE_64;
	cs_err failure = made->is_x86
				 ? made->calls.cs_open(CS_ARCH_X86, x86_mode, &made->handle)
				 : made->calls.cs_open(CS_ARCH_ARM64, CS_MODE_ARM, &made->handle);
	if (!failure && made->is_x86)
		failure = made->calls.cs_option(made->handle, CS_OPT_SYNTAX, CS_OPT_SYNTAX_ATT);
	if (!failure)
		failure = made->calls.cs_option(made->handle, CS_OPT_DETAIL, CS_OPT_ON);
	if (failure)
		return rs_error_unsupported("Capstone failed to start, with error %d", failure);
	RS_TRY_ALLOC(made->instruction = made->calls.cs_malloc(made->handle));
	*ret = RS_MOVE(made);
	return nullptr;
}

void rs_disassembler_close(struct rs_disassembler *disassembler)
{
	if (disassembler && disassembler->instruction)
		disassembler->calls.cs_free(disassembler->instruction, 1);
	if (disassembler && disassembler->handle)
		disassembler->calls.cs_close(&disassembler->handle);
	free(disassembler);
}

static uint64_t target_of(const struct rs_disassembler *disassembler)
{
	const cs_insn *instruction = disassembler->instruction;
	if (!disassembler->calls.cs_insn_group(disassembler->handle, instruction,
					       CS_GRP_BRANCH_RELATIVE))
		return 0;
	const cs_arm64 *arm = &instruction->detail->arm64;
	if (disassembler->is_x86)
		return (uint64_t)instruction->detail->x86.operands[0].imm;
	// Capstone 4 also calls `blr` relative.
	const cs_arm64_op *last = arm->op_count ? &arm->operands[arm->op_count - 1] : nullptr;
	return last && last->type == ARM64_OP_IMM ? (uint64_t)last->imm : 0;
}

bool rs_disassemble(struct rs_disassembler *disassembler, const uint8_t *code, size_t size,
		    uint64_t address, struct rs_decoded *ret)
{
	cs_insn *instruction = disassembler->instruction;
	if (disassembler->calls.cs_disasm_iter(disassembler->handle, &code, &size, &address,
					       instruction)) {
		ret->size = instruction->size;
		ret->target = target_of(disassembler);
		snprintf(ret->text, sizeof(ret->text), *instruction->op_str ? "%-7s %s" : "%s%s",
			 instruction->mnemonic, instruction->op_str);
		return true;
	}
	if (disassembler->is_x86 || size < 4)
		return false;
	*ret = (struct rs_decoded){ .size = 4 };
	snprintf(ret->text, sizeof(ret->text), ".inst   0x%02x%02x%02x%02x", code[3], code[2],
		 code[1], code[0]);
	return true;
}
