#include <elf.h>
#include <string.h>

#include "unwind/arch.h"

enum { X0, FP = 29, LR, SP, PC };

constexpr int B = 0x05;
constexpr int BL = 0x25;
constexpr uint32_t RET = 0xd65f03c0;
constexpr uint32_t SVC = 0xd4000001;
constexpr uint32_t BR_X17 = 0xd61f0220;
constexpr uint32_t PUSH_X16_LR = 0xa9bf7bf0;
constexpr uint32_t SET_X8_TO_SIGRETURN = 0xd2801168;

static uint32_t instruction(const uint8_t *at, int index)
{
	uint32_t word;
	memcpy(&word, at + 4 * index, sizeof(word));
	return word;
}

static bool is_sigreturn(const uint8_t *at)
{
	return instruction(at, 0) == SET_X8_TO_SIGRETURN && instruction(at, 1) == SVC;
}

static int32_t branch_distance(uint32_t word)
{
	return (int32_t)(word << 6) >> 4;
}

static struct rs_call call_before(const uint8_t *at)
{
	uint32_t word = instruction(at, -1);
	if (word >> 26 == BL)
		return (struct rs_call){ true, true, branch_distance(word) - 4 };
	// blr, and its forms that authenticate.
	return (struct rs_call){ .found = (word & 0xfefff000) == 0xd63f0000 };
}

// A PLT entry is at most six instructions up to `br x17`. The first entry pushes two words.
static bool recognise(const uint8_t *at, struct rs_rule *ret)
{
	*ret = (struct rs_rule){ RS_RULE_FROM_SP };
	for (int ahead = 0; ahead < 6; ahead++) {
		uint32_t word = instruction(at, ahead);
		if (word == RET)
			return ahead == 0;
		if (word != BR_X17)
			continue;
		if (ahead < 4 && instruction(at, ahead - 4) == PUSH_X16_LR)
			ret->cfa_offset = 16;
		return true;
	}
	return false;
}

static bool sets_frame_pointer(const uint8_t *code, size_t size)
{
	for (size_t i = 0; i < size / 4; i++)
		if ((instruction(code, (int)i) & 0xffc003ff) == 0x910003fd) // add x29, sp, #N
			return true;
	return false;
}

// Adds up `add x29, sp, #N` and each `sub sp, sp, #N` after it.
static uint32_t locals_size(const uint8_t *code, size_t size)
{
	uint32_t bytes = 0;
	bool has_record = false;
	for (size_t at = 0; at + 4 <= size; at += 4) {
		uint32_t word;
		memcpy(&word, code + at, sizeof(word));
		bool sets = (word & 0xff8003ff) == 0x910003fd;
		has_record |= sets;
		if (sets || (has_record && (word & 0xff8003ff) == 0xd10003ff))
			bytes += (word >> 10 & 0xfff) << (word & 1 << 22 ? 12 : 0);
	}
	return bytes;
}

static bool jumps_to(const uint8_t *code, size_t size, int64_t distance)
{
	for (int i = 0; i < (int)(size / 4); i++) {
		uint32_t word = instruction(code, i);
		if (word >> 26 == B && 4 * i + branch_distance(word) == distance)
			return true;
	}
	return false;
}

// perf, the signal frame and DWARF all number the registers alike.
#define IN_ORDER                                                                                   \
	{ 0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16,                      \
	  17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, FP, LR, SP, PC }

const struct rs_arch rs_arch_aarch64 = {
	.machine = EM_AARCH64,
	.sp = SP,
	.fp = FP,
	.pc = PC,
	.link = LR,
	.result = X0,
	.callee_saved = 0x7ff << 19, // x19 to x29.
	.code_mask = (UINT64_C(1) << 48) - 1,
	.perf_mask = (UINT64_C(1) << (PC + 1)) - 1,
	.from_perf = IN_ORDER,
	.signal_offset = 128 + 176 + 8, // The siginfo, the ucontext's head, the fault address.
	.signal_order = (const uint8_t[])IN_ORDER,
	.is_sigreturn = is_sigreturn,
	.call_before = call_before,
	.recognise = recognise,
	.sets_frame_pointer = sets_frame_pointer,
	.locals_size = locals_size,
	.jumps_to = jumps_to,
};
