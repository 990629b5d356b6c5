#include <elf.h>

#include "../check.h"
#include "profile/annotate/disassembler.h"

static void expect(unsigned machine, const char *code, size_t size, const char *text,
		   uint64_t target)
{
	RS_AUTO(rs_disassembler) *disassembler = nullptr;
	assert_ok(rs_disassembler_open(machine, &disassembler));
	struct rs_decoded decoded;
	bool known = rs_disassemble(disassembler, (const uint8_t *)code, size, 0x1000, &decoded);
	assert_int_equal(known, text != nullptr);
	if (!text)
		return;
	assert_string_equal(decoded.text, text);
	assert_int_equal(decoded.size, size);
	assert_int_equal(decoded.target, target);
}

TEST(decodes_x86)
{
	expect(EM_X86_64, "\x48\x89\xe5", 3, "movq    %rsp, %rbp", 0);
	expect(EM_X86_64, "\xe8\xfb\x00\x00\x00", 5, "callq   0x1100", 0x1100);
	expect(EM_X86_64, "\x75\xfc", 2, "jne     0xffe", 0xffe);
	expect(EM_X86_64, "\xff\xd0", 2, "callq   *%rax", 0);
	expect(EM_X86_64, "\xe8\xfb", 2, nullptr, 0);
	expect(EM_X86_64, "\x06", 1, nullptr, 0);
	expect(EM_386, "\x06", 1, "pushl   %es", 0);
}

TEST(decodes_aarch64)
{
	expect(EM_AARCH64, "\x20\x00\x02\x8b", 4, "add     x0, x1, x2", 0);
	expect(EM_AARCH64, "\x40\x00\x00\x94", 4, "bl      #0x1100", 0x1100);
	expect(EM_AARCH64, "\x40\x00\x00\xb4", 4, "cbz     x0, #0x1008", 0x1008);
	expect(EM_AARCH64, "\x00\x00\x3f\xd6", 4, "blr     x0", 0);
	expect(EM_AARCH64, "\xff\xff\xff\xff", 4, ".inst   0xffffffff", 0);
	expect(EM_AARCH64, "\x20\x00", 2, nullptr, 0);
}

TEST(refuses_other_machines)
{
	struct rs_disassembler *disassembler;
	assert_fails(rs_disassembler_open(EM_SPARC, &disassembler), "cannot be disassembled");
}

RUN_TESTS(cmocka_unit_test(decodes_x86), cmocka_unit_test(decodes_aarch64),
	  cmocka_unit_test(refuses_other_machines))
