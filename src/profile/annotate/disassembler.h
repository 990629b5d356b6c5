// Machine code to text, by Capstone, which is loaded on first use.
#pragma once

#include <ringside/base.h>

struct rs_disassembler;

struct rs_decoded {
	size_t size;
	uint64_t target; // Of a direct call or jump; else 0.
	char text[200];
};

// `machine` is an EM_ value.
RS_MUST_USE struct rs_error *rs_disassembler_open(unsigned machine, struct rs_disassembler **ret);
void rs_disassembler_close(struct rs_disassembler *disassembler);
RS_DEFINE_AUTO(rs_disassembler, rs_disassembler_close)

// Decodes the first instruction of `code`. False if neither it nor its size is known.
bool rs_disassemble(struct rs_disassembler *disassembler, const uint8_t *code, size_t size,
		    uint64_t address, struct rs_decoded *ret);
