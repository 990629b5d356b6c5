#include <elf.h>
#include <string.h>

#include "unwind/arch.h"

enum { AX, DX, CX, BX, SI, DI, BP, SP, R8, R9, R10, R11, R12, R13, R14, R15, IP };
constexpr int NONE = RS_NO_REGISTER;

#define IS(at, text) (memcmp(at, text, sizeof(text) - 1) == 0)
#define ENDBR "\xf3\x0f\x1e\xfa"
#define PUSH_BP "\x55"
#define POP_BP "\x5d"
#define RET "\xc3"
#define JUMP "\xe9"
#define SHORT_JUMP "\xeb"
#define JUMP_VIA_GOT "\xff\x25"
#define PUSH_FROM_GOT "\xff\x35"
#define PUSH_NUMBER "\x68"
#define PUSH_R11 "\x41\x53"
#define SET_R11 "\x41\xbb"
#define LOWER_SP "\x48\x83\xec"
#define LOWER_SP_FAR "\x48\x81\xec"
#define SYSCALL "\x0f\x05"

static bool is_sigreturn(const uint8_t *at)
{
	return IS(at, "\x48\xc7\xc0\x0f\0\0\0" SYSCALL) || IS(at, "\xb8\x0f\0\0\0" SYSCALL);
}

// The length of `call *operand`, from its opcode on, or 0.
static int indirect_call_length(const uint8_t *at)
{
	unsigned mode = at[1] >> 6, operation = at[1] >> 3 & 7, base = at[1] & 7;
	if (at[0] != 0xff || operation != 2)
		return 0;
	if (mode == 3)
		return 2;
	bool indexed = base == 4;
	bool absolute = mode == 0 && (indexed ? at[2] & 7 : base) == 5;
	return 2 + indexed + (mode == 2 || absolute ? 4 : (int)mode);
}

static struct rs_call call_before(const uint8_t *at)
{
	if (at[-5] == 0xe8) {
		int32_t distance;
		memcpy(&distance, at - 4, sizeof(distance));
		return (struct rs_call){ true, true, distance };
	}
	for (int length = 2; length <= 7; length++)
		if (indirect_call_length(at - length) == length)
			return (struct rs_call){ .found = true };
	return (struct rs_call){};
}

// The two encodings of `mov %rsp,%rbp`.
static bool copies_sp_to_bp(const uint8_t *at)
{
	return IS(at, "\x48\x89\xe5") || IS(at, "\x48\x8b\xec");
}

// The words that a PLT has pushed above the return address, or -1 if this is none. lld and mold
// write no unwind table for theirs.
static int pushed_by_plt(const uint8_t *at)
{
	if (IS(at, JUMP_VIA_GOT))
		return IS(at - 6, PUSH_FROM_GOT) ? 2 : 0;
	if (IS(at, PUSH_FROM_GOT) && IS(at + 6, JUMP_VIA_GOT))
		return 1;
	if (IS(at, JUMP) && IS(at - 5, PUSH_NUMBER) && IS(at - 11, JUMP_VIA_GOT))
		return 1;
	if ((IS(at, PUSH_NUMBER) && IS(at - 6, JUMP_VIA_GOT)) || IS(at, PUSH_R11 PUSH_FROM_GOT) ||
	    (IS(at, SET_R11) && IS(at + 6, JUMP_VIA_GOT)))
		return 0;
	return -1;
}

// glibc's table for clone() stops before the system call, since two stacks leave it.
static bool is_in_clone(const uint8_t *at)
{
	for (const uint8_t *start = at - 9; start <= at; start++)
		if (IS(start, SYSCALL "\x48\x85\xc0\x7c") && IS(start + 7, "\x74\x01" RET))
			return true;
	return false;
}

static bool recognise(const uint8_t *at, struct rs_rule *ret)
{
	if (is_in_clone(at)) {
		*ret = (struct rs_rule){ RS_RULE_CLONE, 8, -8 };
		return true;
	}
	int pushed = pushed_by_plt(at);
	if (IS(at, RET) || IS(at, ENDBR) || (IS(at, PUSH_BP) && copies_sp_to_bp(at + 1)) ||
	    (IS(at - 1, POP_BP) && IS(at, JUMP)))
		pushed = 0;
	else if (IS(at - 1, PUSH_BP) && copies_sp_to_bp(at))
		pushed = 1;
	if (pushed >= 0)
		*ret = (struct rs_rule){ RS_RULE_FROM_SP, 8 + 8 * pushed, -8 };
	return pushed >= 0;
}

// Compilers may put other instructions between the push and the move.
static bool sets_frame_pointer(const uint8_t *code, size_t size)
{
	const uint8_t *push = memchr(code, PUSH_BP[0], size);
	for (const uint8_t *at = push; at && at + 3 <= code + size; at++)
		if (copies_sp_to_bp(at))
			return true;
	return false;
}

static uint32_t locals_size(const uint8_t *code, size_t size)
{
	for (size_t at = 0; at + 4 <= size; at++) {
		uint32_t bytes = code[at + 3];
		if (IS(code + at, LOWER_SP))
			return bytes;
		if (IS(code + at, LOWER_SP_FAR) && at + 7 <= size) {
			memcpy(&bytes, code + at + 3, sizeof(bytes));
			return bytes;
		}
	}
	return 0;
}

static bool jumps_to(const uint8_t *code, size_t size, int64_t distance)
{
	for (int64_t at = 0; at + 2 <= (int64_t)size; at++) {
		int32_t far;
		if (IS(code + at, SHORT_JUMP) && at + 2 + (int8_t)code[at + 1] == distance)
			return true;
		if (!IS(code + at, JUMP) || at + 5 > (int64_t)size)
			continue;
		memcpy(&far, code + at + 1, sizeof(far));
		if (at + 5 + far == distance)
			return true;
	}
	return false;
}

const struct rs_arch rs_arch_x86_64 = {
	.machine = EM_X86_64,
	.sp = SP,
	.fp = BP,
	.pc = IP,
	.link = NONE,
	.result = AX,
	.callee_saved = 1 << BX | 1 << BP | 1 << R12 | 1 << R13 | 1 << R14 | 1 << R15,
	.code_mask = UINT64_MAX,
	.perf_mask = 0xff01ff, // All but the flags and the segments.
	.from_perf = { AX,   BX,   CX,   DX,   SI, DI, BP,  SP,  IP,  NONE, NONE, NONE,
		       NONE, NONE, NONE, NONE, R8, R9, R10, R11, R12, R13,  R14,  R15 },
	.signal_offset = 40,
	.signal_order = (const uint8_t[]){ R8, R9, R10, R11, R12, R13, R14, R15, DI, SI, BP, BX, DX,
					   AX, CX, SP, IP },
	.is_sigreturn = is_sigreturn,
	.call_before = call_before,
	.recognise = recognise,
	.sets_frame_pointer = sets_frame_pointer,
	.locals_size = locals_size,
	.jumps_to = jumps_to,
};
