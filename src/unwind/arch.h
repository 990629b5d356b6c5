// What differs between architectures. Registers have their DWARF numbers.
#pragma once

#include "unwind/rule.h"

constexpr int RS_MAX_REGISTERS = 33;
constexpr int RS_NO_REGISTER = 0xff;

// The bytes around an instruction; zeros stand for what the file does not hold.
constexpr int RS_CODE_REACH = 32;
struct rs_code {
	uint8_t bytes[2 * RS_CODE_REACH];
};

struct rs_call {
	bool found, direct;
	int64_t distance; // From the return address to a direct call's target.
};

struct rs_arch {
	unsigned machine;
	uint8_t sp, fp, pc;
	uint8_t link;   // Where a call leaves the return address, or RS_NO_REGISTER for the stack.
	uint8_t result; // Of a system call.
	uint64_t callee_saved;
	uint64_t code_mask; // Strips a pointer's signature.

	uint64_t perf_mask;
	uint8_t from_perf[RS_MAX_REGISTERS];
	// Where the kernel saves registers for a signal handler: their offset from the stack
	// pointer at sigreturn, and their order.
	uint16_t signal_offset;
	const uint8_t *signal_order;

	// These take the middle of an rs_code.
	bool (*is_sigreturn)(const uint8_t *at);
	struct rs_call (*call_before)(const uint8_t *at);
	// Knows the instructions that show the frame's state: stubs, prologues and epilogues.
	bool (*recognise)(const uint8_t *at, struct rs_rule *ret);
	// Whether these first bytes of a function set up a frame pointer.
	bool (*sets_frame_pointer)(const uint8_t *code, size_t size);
	// How many bytes they reserve below the frame record and the saved registers.
	uint32_t (*locals_size)(const uint8_t *code, size_t size);
	// Whether a function's bytes hold a jump to `distance` from their start.
	bool (*jumps_to)(const uint8_t *code, size_t size, int64_t distance);
};

extern const struct rs_arch rs_arch_x86_64, rs_arch_aarch64;

// Fills `code` and returns its middle: the interrupted instruction, or the one after the call.
const uint8_t *rs_code_read(struct rs_site site, struct rs_code *code);
