#include "unwind/expression.h"

#include <dwarf.h>

#include "../check.h"

#define SP 7
#define PC 16
#define RUN(frame, ret, ...)                                                                       \
	run(frame, (const Dwarf_Op[]){ __VA_ARGS__ },                                              \
	    sizeof((const Dwarf_Op[]){ __VA_ARGS__ }) / sizeof(Dwarf_Op), ret)

static enum rs_step run(const struct rs_frame *frame, const Dwarf_Op *ops, size_t count,
			uint64_t *ret)
{
	static const uint64_t words[] = { 0x1122334455667788, 42 };
	struct rs_memory memory = { (const uint8_t *)words, 0x1000, sizeof(words) };
	return rs_expression_run((struct rs_expression){ ops, count }, frame, 0x1010, &memory, ret);
}

TEST(a_plt_entry_has_pushed_a_word_from_its_eleventh_byte)
{
	for (uint64_t pc = 0x400; pc < 0x410; pc++) {
		struct rs_frame frame = {};
		rs_frame_set(&frame, SP, 0x1000);
		rs_frame_set(&frame, PC, pc);
		uint64_t cfa = 0;
		assert_int_equal(RUN(&frame, &cfa, { DW_OP_breg7, 8 }, { DW_OP_breg16 },
				     { DW_OP_lit15 }, { DW_OP_and }, { DW_OP_lit11 }, { DW_OP_ge },
				     { DW_OP_lit3 }, { DW_OP_shl }, { DW_OP_plus }),
				 RS_STEP_MOVED);
		assert_int_equal(cfa, pc < 0x40b ? 0x1008 : 0x1010);
	}
}

TEST(each_failure_says_what_was_lacking)
{
	const struct rs_frame frame = {};
	uint64_t value = 0;
	assert_int_equal(RUN(&frame, &value, { DW_OP_call_frame_cfa }, { DW_OP_plus_uconst, -8 },
			     { DW_OP_deref }),
			 RS_STEP_MOVED);
	assert_int_equal(value, 42);
	assert_int_equal(RUN(&frame, &value, { DW_OP_const2u, 0x1009 }, { DW_OP_deref }),
			 RS_STEP_NEEDS_MEMORY);
	assert_int_equal(RUN(&frame, &value, { DW_OP_breg3 }, { DW_OP_deref }),
			 RS_STEP_NEEDS_REGISTER);
	assert_int_equal(RUN(&frame, &value, { DW_OP_lit1 }, { DW_OP_plus }), RS_STEP_LOST);
	assert_int_equal(RUN(&frame, &value, { DW_OP_skip, -3 }), RS_STEP_LOST);
	assert_int_equal(RUN(&frame, &value, { DW_OP_lit1 }, { DW_OP_skip, -4, .offset = 1 }),
			 RS_STEP_LOST);
}

// How many bytes the stub at `offset` has pushed, or -1.
static int pushed(const struct rs_arch *arch, const void *code, size_t size, size_t offset)
{
	uint8_t padded[4 * RS_CODE_REACH] = {};
	memcpy(padded + RS_CODE_REACH, code, size);
	struct rs_rule rule;
	if (!arch->recognise(padded + RS_CODE_REACH + offset, &rule))
		return -1;
	return rule.cfa_offset + rule.return_offset;
}

TEST(stubs_without_tables_are_known_at_each_instruction)
{
	static const char lld[] = "\xff\x35\0\0\0\0\xff\x25\0\0\0\0\x0f\x1f\x40\0"
				  "\xff\x25\0\0\0\0\x68\0\0\0\0\xe9\0\0\0\0";
	const int offsets[] = { 16, 22, 27, 0, 6, 12 }, bytes[] = { 0, 0, 8, 8, 16, -1 };
	for (size_t i = 0; i < RS_COUNT_OF(offsets); i++)
		assert_int_equal(pushed(&rs_arch_x86_64, lld, sizeof(lld), offsets[i]), bytes[i]);

	const uint32_t arm[] = { 0xa9bf7bf0, 0x90000110, 0xf9400211, 0x91000210,
				 0xd61f0220, 0xd503201f, 0xd503201f, 0xd503201f,
				 0x90000110, 0xf9400211, 0x91000210, 0xd61f0220 };
	for (size_t i = 0; i < RS_COUNT_OF(arm); i++)
		if (arm[i] != 0xd503201f)
			assert_int_equal(pushed(&rs_arch_aarch64, arm, sizeof(arm), 4 * i),
					 i >= 1 && i <= 4 ? 16 : 0);
}

TEST(calls_are_known_by_their_ends)
{
	const char *calls[] = {
		"\xff\xd0",         "\xff\x53\x08",         "\xff\x54\x24\x08",
		"\xff\x15\1\1\1\1", "\xff\x14\xc5\1\1\1\1", "\xe8\xf0\xff\xff\xff"
	};
	uint8_t code[RS_CODE_REACH], *end = code + sizeof(code);
	for (size_t i = 0; i < RS_COUNT_OF(calls); i++) {
		memset(code, 0x90, sizeof(code));
		assert_false(rs_arch_x86_64.call_before(end).found);
		memmove(end - strlen(calls[i]), calls[i], strlen(calls[i]));
		assert_true(rs_arch_x86_64.call_before(end).found);
	}
	assert_int_equal(rs_arch_x86_64.call_before(end).distance, -16);
	memcpy(end - 4, &(uint32_t){ 0x97fffffe }, 4); // bl .-8
	assert_int_equal(rs_arch_aarch64.call_before(end).distance, -12);
}

RUN_TESTS(cmocka_unit_test(a_plt_entry_has_pushed_a_word_from_its_eleventh_byte),
	  cmocka_unit_test(each_failure_says_what_was_lacking),
	  cmocka_unit_test(stubs_without_tables_are_known_at_each_instruction),
	  cmocka_unit_test(calls_are_known_by_their_ends))
